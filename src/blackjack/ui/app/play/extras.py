"""Side bets and insurance on the felt: each is settled once the cards in view decide it."""

from blackjack.game.cards import Card
from blackjack.game.events import Peeked, PlayerDealt
from blackjack.game.record import Frame
from blackjack.game.results import SeatResult, SideBetResult
from blackjack.game.side_bet import Deal, Wager
from blackjack.game.view import SeatView
from blackjack.ui.app.art.scene import Extra
from blackjack.variants import Rules
from blackjack.variants.legacy import INSURANCE, insurance_cost, side_result


class Extras:
    """Follows the frames of one round."""

    def __init__(self, rules: Rules) -> None:
        self._rules = rules
        self._first_cards: dict[int, list[Card]] = {}  # a split would part them
        self._up: Card | None = None
        self._has_natural: bool | None = None  # the dealer; None while nobody knows

    def follow(self, frame: Frame) -> None:
        event, dealer = frame.event, frame.table.dealer
        if isinstance(event, PlayerDealt):
            self._first_cards.setdefault(event.seat, []).append(event.card)
        elif isinstance(event, Peeked):
            self._has_natural = event.natural
        if len(dealer) == 1:
            self._up = dealer.cards[0]
        elif dealer:
            self._has_natural = self._rules.is_natural(dealer)

    def of(self, index: int, seat: SeatView, result: SeatResult | None) -> tuple[Extra, ...]:
        if result:
            paid = [Extra(INSURANCE.name, insurance_cost(result.bet), result.insurance_net)]
            return (*map(_settled, result.side_bets), *paid * seat.insured)
        extras = [self._side_bet(index, wager) for wager in seat.side_bets]
        if seat.insured:
            first = seat.hands[0]
            stake = insurance_cost(first.bet / 2 if first.doubled else first.bet)
            extras.append(
                Extra(INSURANCE.name, stake, -stake if self._has_natural is False else None)
            )
        return tuple(extras)

    def _side_bet(self, index: int, wager: Wager) -> Extra:
        cards, up = self._first_cards.get(index, []), self._up
        if len(cards) >= 2 and up:
            first, second = cards[:2]
            is_unknown = self._has_natural is None and self._rules.could_be_natural(up.points)
            if not (is_unknown and wager.side_bet.turns_on_natural(first, second, up)):
                return _settled(
                    side_result(wager, Deal(first, second, up, bool(self._has_natural)))
                )
        return Extra(wager.side_bet.name, wager.stake)


def _settled(result: SideBetResult) -> Extra:
    return Extra(result.name, result.bet, result.net, " + ".join(result.categories))
