"""The game as plain data for the page, with every total, payout and sentence worked out."""
