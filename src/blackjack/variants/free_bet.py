"""Free Bet Blackjack: the house pays for the best doubles and splits, and a dealer's 22 pushes."""

from collections.abc import Mapping
from typing import ClassVar, Final

from blackjack.game.actions import Action
from blackjack.game.hand import Hand
from blackjack.game.hand_in_play import HandInPlay
from blackjack.game.moves import Move, Verb
from blackjack.variants.casino import Rules
from blackjack.variants.moves import DOUBLE, SPLIT


class FreeDouble(Move):
    def play(self, hand: HandInPlay) -> tuple[HandInPlay, ...]:
        return (hand.changed(free=hand.stake + 2 * hand.free, doubles=hand.doubles + 1),)


class FreeSplit(Move):
    def play(self, hand: HandInPlay) -> tuple[HandInPlay, ...]:
        kept, moved = SPLIT.play(hand)
        return kept, moved.changed(stake=0, free=moved.stake)


def _free(move: Move) -> Verb:
    return Verb(*(f"{form} free" for form in move.verb))


FREE_DOUBLE: Final = FreeDouble(Action.DOUBLE, _free(DOUBLE), takes_card=True, ends_hand=True)
FREE_SPLIT: Final = FreeSplit(Action.SPLIT, _free(SPLIT), adds_hand=True)


class FreeBet(Rules):
    name = "free-bet"
    title = "Free Bet"
    presets: ClassVar[Mapping[str, tuple[str, str]]] = {
        "free-bet": ("6D H17 DAS RSA P22", "Free doubles and splits, but 22 pushes")
    }
    sentences = (
        "Where you may double, two cards of hard 9, 10 or 11 double free: the house pays.",
        "Where you may split, every pair but tens splits free. The new hand gets the free bet.",
        "A free bet wins as much as your own, and costs you nothing if it loses.",
    )
    placard = ("Free double on hard 9 to 11", "Free split on pairs but tens")

    resplit_aces: bool = True
    push_on_22: bool = True

    def moves(self, hand: HandInPlay, dealer: Hand) -> tuple[Move, ...]:
        free: dict[Move, Move] = {}
        if hand.has_two_cards and not hand.is_soft and 9 <= hand.score <= 11:
            free[DOUBLE] = FREE_DOUBLE
        if hand.is_pair and hand.score != 20:
            free[SPLIT] = FREE_SPLIT
        return tuple(free.get(move, move) for move in super().moves(hand, dealer))
