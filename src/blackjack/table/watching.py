"""What an onlooker can tell from a round's frames, beyond the cards themselves."""

from collections import defaultdict
from collections.abc import Iterable, Iterator
from itertools import filterfalse
from typing import Final

from blackjack.game.cards import Card
from blackjack.game.deck import VALUE_CARDS
from blackjack.game.events import DealerDealt, HoleShown, Peeked, PlayerDealt
from blackjack.game.hand import Hand
from blackjack.game.offers import Offer
from blackjack.game.record import Frame
from blackjack.game.results import SideBetResult
from blackjack.game.side_bet import Deal, Wager
from blackjack.game.variant import Facing, Variant
from blackjack.game.view import SeatView, StakedHand, TableView
from blackjack.table.updates import DealEnded, HandMarked, SideBetDecided, Update

_BEST: Final = 21


class RoundWatcher:
    """Follows one round. It knows only what the frames show, so it cannot tell the hole card."""

    def __init__(self, rules: Variant) -> None:
        self._rules = rules
        self._cards_dealt = 0
        self._dealers_cards = sum(facing is not Facing.LATER for facing in rules.deal())
        self._dealt: dict[int, list[Card]] = defaultdict(list)  # by seat, as a split parts them
        self._has_natural: bool | None = None  # the dealer; None while nobody knows
        self._decided: set[tuple[int, str]] = set()

    def follow(self, frame: Frame) -> Iterator[Update]:
        """Yield the frame, and then whatever it has made plain."""
        yield frame
        event, table = frame
        if isinstance(event, PlayerDealt):
            self._dealt[event.seat].append(event.card)
            seat = table.seats[event.seat]
            if label := mark_of(seat.hands[event.hand]):
                yield HandMarked(seat.name, seat.spot, label)
        elif isinstance(event, Peeked):
            self._has_natural = event.natural
        elif not isinstance(event, DealerDealt | HoleShown):
            return
        elif len(table.dealer) > 1:
            self._has_natural = self._rules.is_natural(table.dealer)
        yield from self._newly_decided(table)
        if isinstance(event, PlayerDealt | DealerDealt):
            self._cards_dealt += 1
            if self._cards_dealt == 2 * len(table.seats) + self._dealers_cards:
                yield DealEnded()

    def _newly_decided(self, table: TableView) -> Iterator[SideBetDecided]:
        for index, seat in enumerate(table.seats):
            for result in self._results(index, seat, table.dealer):
                self._decided.add((index, result.name))
                yield SideBetDecided(index, result)

    def _results(self, index: int, seat: SeatView, dealer: Hand) -> Iterator[SideBetResult]:
        for wager in seat.side_bets:
            is_open = (index, wager.side_bet.name) not in self._decided
            if is_open and (deal := self._deal_for(wager, self._dealt[index], dealer)):
                yield wager.result(deal)
        for offer in seat.offers_taken:
            if (index, offer.name) not in self._decided and self._is_lost(offer, dealer):
                yield SideBetResult(offer.name, offer.cost(seat.bet), -offer.cost(seat.bet))

    def _is_lost(self, offer: Offer, dealer: Hand) -> bool:
        """Return whether the stake is lost to every second card that the dealer may have."""
        if not offer.stake or self._has_natural is not False:
            return False
        hands = (Hand([dealer.cards[0], card]) for card in VALUE_CARDS)
        possible = filterfalse(self._rules.is_natural, hands)
        return all(offer.winnings(self._rules, hand) == -offer.stake for hand in possible)

    def _deal_for(self, wager: Wager, cards: list[Card], dealer: Hand) -> Deal | None:
        """Return the deal once the cards in view decide this wager."""
        if len(cards) < 2 or not dealer:
            return None
        first, second, up = *cards[:2], dealer.cards[0]
        if self._has_natural is None and wager.side_bet.turns_on_natural(first, second, up):
            hands = (dealer.plus(card) for card in self._rules.deck())
            if any(map(self._rules.is_natural, hands)):
                return None
        return Deal(first, second, up, bool(self._has_natural))


def watch(rules: Variant, frames: Iterable[Frame]) -> list[Update]:
    """Return a saved round's frames with the updates that a table would add to them."""
    watcher = RoundWatcher(rules)
    return [update for frame in frames for update in watcher.follow(frame)]


def mark_of(staked: StakedHand) -> str:
    """Return what to call a hand that deserves a star: one that wins at once, or any 21."""
    if staked.verdict:
        return staked.verdict.label if staked.verdict.winnings(1) > 0 else ""
    return str(_BEST) if staked.hand.score == _BEST else ""
