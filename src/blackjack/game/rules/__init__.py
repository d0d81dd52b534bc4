"""A table's rules: its options, the moves that they allow, and who wins what."""

from blackjack.game.rules.options import MAX_SEATS, Rules, as_rules

__all__ = ["MAX_SEATS", "Rules", "as_rules"]
