"""A game as people play it, round after round, with no screen code. Every screen drives it."""
