"""The side bets that come with the package, and the way in which they are named."""
