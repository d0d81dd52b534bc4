"""The rules of a table, as one frozen value."""

from __future__ import annotations

from dataclasses import dataclass, fields
from decimal import Decimal
from functools import partial
from typing import Any, Final, Literal

from blackjack.game.errors import InputError, quoted
from blackjack.game.hand import Hand
from blackjack.game.money import Amount, format_money, money
from blackjack.game.rules.notation import read_shorthand, write_shorthand
from blackjack.game.rules.values import read_rule, read_settings, read_totals

MAX_SEATS: Final = 7


class _Hashed:
    """Room for a hash that is worked out once, as rules are the key of many caches."""

    __slots__ = ("_hash",)
    _hash: int


@dataclass(frozen=True, kw_only=True, slots=True)
class Rules(_Hashed):
    """What a table allows and pays. The defaults are the `casino` preset.

    >>> Rules.parse("2d, s17, 6:5") == Rules(decks=2, hit_soft_17=False, natural_pays="6:5")
    True
    """

    decks: int = 6
    hit_soft_17: bool = True
    natural_pays: Literal["none", "1:1", "6:5", "7:5", "3:2", "2:1"] = "3:2"
    hole_card: Literal["peek", "no-peek", "none"] = "peek"
    double: str = "any"  # or "none", or a range of hard totals such as "9-11"
    double_after_split: bool = True
    double_any_cards: bool = False
    max_hands: int = 4
    resplit_aces: bool = False
    hit_split_aces: bool = False
    surrender: Literal["none", "late", "early", "early-ten"] = "none"
    original_bets_only: bool = False
    charlie: int = 0  # the number of cards that wins by itself, or 0
    push_on_22: bool = False
    insurance: bool = True
    stand_on_21: bool = True
    penetration: float = 0.75
    min_bet: Decimal = Decimal(5)
    max_bet: Decimal = Decimal(500)

    def __post_init__(self) -> None:
        for key, value in self.settings().items():
            object.__setattr__(self, key, read_rule(key, value))
        self._refuse_contradictions()
        object.__setattr__(self, "_hash", hash(tuple(self.settings().values())))

    @classmethod
    def parse(cls, text: str, /, **changes: object) -> Rules:
        """Read a preset's name or shorthand such as `6D H17 DAS`, with any `changes` on top."""
        return cls(**read_shorthand(text) | read_settings(changes.items()))

    def settings(self) -> dict[str, Any]:
        """Every key with its value."""
        return {field.name: getattr(self, field.name) for field in fields(self)}

    @property
    def needs_bets(self) -> bool:
        """False for plain hit-or-stand rules, where a tally of wins says it all."""
        has_stakes = self.double != "none" or self.max_hands > 1 or self.surrender != "none"
        return has_stakes or self.natural_pays != "none"

    @property
    def double_totals(self) -> range:
        """The hard totals that may be doubled, where `double` names some."""
        return read_totals(self.double)

    @property
    def natural_payout(self) -> Decimal:
        """What a winning natural pays on a bet of 1."""
        paid, _, staked = self.natural_pays.partition(":")
        return Decimal(paid) / Decimal(staked) if staked else Decimal(1)

    def is_natural(self, hand: Hand) -> bool:
        """Whether an unsplit hand is a two-card 21 that these rules honour."""
        return hand.score == 21 and len(hand) == 2 and self.natural_pays != "none"

    def could_be_natural(self, up: int) -> bool:
        """Whether a dealer who shows a card of these points may have a natural."""
        return self.natural_pays != "none" and up in (1, 10)

    def peeks_under(self, up: int) -> bool:
        return self.hole_card == "peek" and self.could_be_natural(up)

    def is_charlie(self, hand: Hand) -> bool:
        return self.charlie > 0 and len(hand) >= self.charlie and not hand.is_bust

    def dealer_hits(self, hand: Hand) -> bool:
        return hand.score < (18 if self.hit_soft_17 and hand.is_soft else 17)

    def check_bet(self, value: Amount, bankroll: Decimal | None = None) -> Decimal:
        """The bet as money, if the table's limits and the bankroll allow it."""
        bet = self.min_bet if value is self.min_bet else money(value, "A bet")
        if not self.min_bet <= bet <= self.max_bet:
            raise InputError(
                f"A bet of {format_money(bet)} is outside this table's limits. "
                f"Bet from {format_money(self.min_bet)} to {format_money(self.max_bet)}."
            )
        if bankroll is not None and bet > bankroll:
            raise InputError(
                f"A bet of {format_money(bet)} is more than the bankroll of "
                f"{format_money(bankroll)}. Bet less or bring more."
            )
        return bet

    def _refuse_contradictions(self) -> None:
        if self.surrender == "late" and self.hole_card != "peek":
            raise InputError(
                "Late surrender comes after the dealer's peek, so it cannot go with "
                f"hole_card={self.hole_card}. Set hole_card=peek, or surrender=early or none."
            )
        if self.natural_pays == "none" and self.hole_card == "peek":
            raise InputError(
                "With natural_pays=none there is no natural to peek for. "
                "Set hole_card=no-peek and insurance=false, or natural_pays=3:2."
            )
        if self.natural_pays == "none" and self.insurance:
            raise InputError(
                "With natural_pays=none there is no natural to insure against. "
                "Set insurance=false or natural_pays=3:2."
            )
        if self.min_bet > self.max_bet:
            raise InputError(
                f"min_bet ({format_money(self.min_bet)}) is above max_bet "
                f"({format_money(self.max_bet)}). Lower the one or raise the other."
            )

    def __hash__(self) -> int:
        return self._hash

    def __reduce__(self) -> tuple[Any, ...]:
        return partial(type(self), **self.settings()), ()  # another process hashes text otherwise

    def __str__(self) -> str:
        """Shorthand that `parse` reads back to equal rules."""
        return write_shorthand(self.settings(), Rules().settings())


def as_rules(rules: Rules | str) -> Rules:
    """Wherever the public functions take rules, a preset's name or shorthand will do."""
    if isinstance(rules, Rules):
        return rules
    if not isinstance(rules, str):
        raise InputError(
            'Rules are a Rules value, a preset or shorthand such as "6D H17", '
            f"not the {type(rules).__name__} {quoted(rules)}."
        )
    return Rules.parse(rules)
