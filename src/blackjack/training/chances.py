"""The chances that a reason quotes. Who wins is asked of the game, and never restated."""

from collections.abc import Callable
from dataclasses import dataclass

from blackjack.analysis.results import Odds
from blackjack.analysis.shoes import count_cards, full_shoe
from blackjack.game.deck import VALUE_CARDS
from blackjack.game.hand import Hand
from blackjack.game.view import View
from blackjack.variants.legacy import insurance_winnings
from blackjack.variants.legacy.settlement import DealerEnding, ending_of, loss_limit, winnings


def insurance_break_even() -> float:
    """The chance of a dealer's natural at which insurance neither wins nor loses."""
    won, lost = insurance_winnings(True), insurance_winnings(False)
    return float(lost / (lost - won))


@dataclass(frozen=True)
class Prospects:
    """What may become of the hand in `view`, whose `odds` are given."""

    view: View
    odds: Odds

    @property
    def wins(self) -> float:
        """For a player who stands. What is neither won nor lost is a push."""
        return self._dealer(lambda dealer: self._standing(dealer) > 0)

    @property
    def loses(self) -> float:
        return self._dealer(lambda dealer: self._standing(dealer) < 0)

    @property
    def natural(self) -> float:
        """That the dealer has one. It is 0 after a peek."""
        return self._dealer(lambda dealer: dealer.is_natural)

    @property
    def paying_busts(self) -> float:
        return self._dealer(lambda dealer: dealer.total > 21 and self._standing(dealer) > 0)

    @property
    def some_busts_do_not_pay(self) -> bool:
        return self.paying_busts < self._dealer(lambda dealer: dealer.total > 21)

    @property
    def wins_only_by_bust(self) -> bool:
        return self.view.hand.score < 17 and self.wins == self.paying_busts

    @property
    def second_bet_at_risk(self) -> bool:
        """Whether a natural that nobody has looked for would take a double or a split."""
        has_no_limit = loss_limit(self.view.rules, DealerEnding(21, is_natural=True)) is None
        return bool(self.natural) and has_no_limit

    @property
    def busts(self) -> float:
        """With one more card, as are the next two."""
        return self._next_card(lambda drawn: drawn.is_bust)

    @property
    def strong(self) -> float:
        return self._next_card(lambda drawn: 18 <= drawn.score <= 21)

    @property
    def charlie(self) -> float:
        return self._next_card(self.view.rules.is_charlie)

    def _standing(self, dealer: DealerEnding) -> float:
        view = self.view
        ending = ending_of(view.rules, view.hand, was_split=view.hand_count > 1)
        return float(winnings(view.rules, ending, dealer))

    def _dealer(self, happens: Callable[[DealerEnding], bool]) -> float:
        return sum(chance for dealer, chance in self.odds.endings.items() if happens(dealer))

    def _next_card(self, happens: Callable[[Hand], bool]) -> float:
        """After a peek the hole card is known not to make a natural, which tells a little."""
        view, up = self.view, self.view.up_card.points
        shoe, seen = full_shoe(view.rules.decks), count_cards(view.seen)
        left = {card: float(shoe[card.points - 1] - seen[card.points - 1]) for card in VALUE_CARDS}
        if view.rules.peeks_under(up) and not view.is_early_surrender:
            holes = {card: count for card, count in left.items() if card.points + up != 11}
            left |= {card: count * (1 - 1 / sum(holes.values())) for card, count in holes.items()}
        cards = sum(count for card, count in left.items() if happens(view.hand.plus(card)))
        return cards / sum(left.values())
