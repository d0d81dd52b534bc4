"""Bets beside the main one. All are settled with the round, so none tells of the hole card."""
