"""The cards and chips on the felt. It is drawn from a `TableView`, which has no hole card."""

from collections.abc import Sequence
from decimal import Decimal
from functools import lru_cache
from typing import Final

from blackjack.game.bets import Bet
from blackjack.game.hand import Hand
from blackjack.game.hand_in_play import HandInPlay
from blackjack.game.money import ZERO, format_money
from blackjack.game.results import HandResult, RoundResult, SeatResult
from blackjack.game.side_bet import Wager
from blackjack.game.verdict import Outcome
from blackjack.game.view import SeatView, StakedHand, TableView
from blackjack.table.round_flow import SHORTEST_STREAK
from blackjack.table.snapshot import ParticipantView
from blackjack.ui.cards import Look, hand_text
from blackjack.ui.present.felt import felt_phrases
from blackjack.ui.web.views.text import Data, net_tone, sentence_case, toned, toned_net
from blackjack.variants import Rules
from blackjack.variants.legacy import INSURANCE

_BEST: Final = 21
_LONGEST_LINE: Final = 52
_OUTCOME_TONES: Final = {Outcome.WIN: "good", Outcome.BLACKJACK: "gold", Outcome.PUSH: "even"}
_SHORT_NAMES: Final = {
    "perfect-pairs": "Pairs",
    "lucky-ladies": "Ladies",
    "lucky-lucky": "Lucky",
    "match-the-dealer": "Match",
}
_NO_CARDS: Final = Hand()


def lettering(rules: Rules) -> list[str]:
    """The two lines that are printed on the cloth."""
    motto, line, *others = felt_phrases(rules)
    for phrase in others:
        if len(longer := f"{line} · {phrase}") <= _LONGEST_LINE:
            line = longer
    return [motto, line]


def short_name(side_bet: str) -> str:
    return _SHORT_NAMES.get(side_bet) or sentence_case(side_bet)


def hand_view(hand: Hand, *, has_hole: bool = False) -> Data:
    cards = [card.code for card in hand]
    spoken = _in_words(hand)
    return {
        "cards": [*cards, None] if has_hole else cards,
        "total": hand.total if len(hand) > 1 and hand.score < _BEST else str(hand.score or ""),
        "spoken": spoken + ", and a card face down" * has_hole,
        "is_21": hand.score == _BEST,
    }


class FeltPainter:
    """`guests` give the seats their order, and a place to those who hold no cards."""

    def __init__(
        self, rules: Rules, guests: Sequence[ParticipantView] = (), *, betting: bool
    ) -> None:
        self.is_insurance_lost = False  # as it is once a peek has found nothing
        self._rules = rules
        self._guests = guests
        self._betting = betting

    def paint(self, table: TableView | None, result: RoundResult | None = None) -> Data:
        """With a `result`, the round is over, and a new bet takes the place of its cards."""
        dealt = self._dealt_seats(table, result) if table else {}
        is_between = table is None or result is not None
        by_name = {}
        for guest in self._guests:
            has_cards = guest.name in dealt and not (is_between and guest.placed is not None)
            if has_cards or not guest.has_left:
                own = dealt[guest.name] if has_cards else self._bare_seats(guest, is_between)
                self._add_standing(own[0], guest, is_between)
                by_name[guest.name] = own
        by_name |= {name: own for name, own in dealt.items() if name not in by_name}
        for name, own in by_name.items():
            for spot, seat in enumerate(own, start=1):
                label = f"{name} ({spot})" if len(own) > 1 else name
                purse = seat["purse"] if spot == 1 else ""
                seat.update(key=f"{spot} {name}", name=name, label=label, purse=purse)
        seats = [seat for own in by_name.values() for seat in own]
        return {"dealer": self._dealer(table), "seats": seats}

    def _add_standing(self, seat: Data, guest: ParticipantView, is_between: bool) -> None:
        if not self._betting:
            seat["purse"] = f"{guest.tally.wins:,} won" * bool(guest.tally.rounds)
        elif is_between:
            staked = sum(bet.total for bet in guest.placed or ())
            seat["purse"] = format_money(guest.bankroll - staked)
        if guest.is_away or guest.has_left:
            seat["tags"].append(toned("Left" if guest.has_left else "Away", "dim"))
        elif is_between and guest.streak >= SHORTEST_STREAK:
            seat["tags"].append(toned(f"{guest.streak} in a row", "gold"))

    def _dealer(self, table: TableView | None) -> Data:
        hand = table.dealer if table else _NO_CARDS
        view = hand_view(hand, has_hole=bool(table and table.hole_card_down))
        view["spoken"] = f"Dealer: {view['spoken']}"
        if hand.is_bust:
            view["outcome"] = toned("Bust", "even")
        elif self._rules.is_natural(hand):
            view["outcome"] = toned("Blackjack", "gold")
        return view

    def _dealt_seats(self, table: TableView, result: RoundResult | None) -> dict[str, list[Data]]:
        dealt: dict[str, list[Data]] = {}
        for place, seat in enumerate(table.seats):
            paid = result.seats[place] if result else None
            turn = table.active[1] if table.active and table.active[0] == place else None
            hands = [
                self._hand(each, paid.hands[index] if paid else None) | {"is_active": index == turn}
                for index, each in enumerate(seat.hands)
            ]
            view = {
                "hands": hands,
                "tags": _paid_tags(paid) if paid else _live_tags(seat, self.is_insurance_lost),
                "purse": format_money(paid.bankroll if paid else seat.bankroll) * self._betting,
                "is_active": turn is not None,
                "net": toned_net(paid.net) if paid and paid.bet else None,
            }
            dealt.setdefault(seat.name, []).append(view)
        return dealt

    def _bare_seats(self, guest: ParticipantView, is_between: bool) -> list[Data]:
        """Betting circles, with any chips that are down for the next round."""
        is_out = guest.placed == () or not is_between
        return [
            {
                "hands": [self._hand(StakedHand(HandInPlay(), bet.amount, ZERO, None), None)],
                "tags": [*map(_wager_tag, bet.side)]
                + [toned("Sitting out", "dim")] * (is_out and not guest.is_away),
                "purse": format_money(guest.bankroll),
                "is_idle": is_out or guest.is_away,
            }
            for bet in guest.placed or (Bet(Decimal(0)),)
        ]

    def _hand(self, staked: StakedHand, paid: HandResult | None) -> Data:
        view: Data = hand_view(staked.hand) | {
            "bet": float(staked.bet),
            "is_doubled": staked.doubled,
        }
        if staked.bet:
            view["stake"] = format_money(staked.bet)
            view["spoken"] += f"; bet {view['stake']}"
        if outcome := paid.outcome if paid else _known_outcome(staked):
            is_charlie = outcome is Outcome.WIN and self._rules.is_charlie(staked.hand)
            word = "Charlie" if is_charlie else outcome.capitalize()
            view["outcome"] = toned(word, _OUTCOME_TONES.get(outcome, "bad"))
            view["spoken"] += f"; {word}"
        return view


@lru_cache(maxsize=128)  # each frame paints every hand again
def _in_words(hand: Hand) -> str:
    return hand_text(hand, Look.WORDS).plain if len(hand) else "no cards"


def _known_outcome(staked: StakedHand) -> Outcome | None:
    """What is plain before the dealer plays."""
    if staked.surrendered:
        return Outcome.SURRENDER
    return Outcome.BUST if staked.hand.is_bust else None


def _wager_tag(wager: Wager) -> Data:
    return toned(f"{short_name(wager.side_bet.name)}: {format_money(wager.stake)}")


def _live_tags(seat: SeatView, is_insurance_lost: bool) -> list[Data]:
    insurance = toned("Insurance lost", "bad") if is_insurance_lost else toned("Insured", "info")
    return [*map(_wager_tag, seat.side_bets), *[insurance] * seat.insured]


def _paid_tags(paid: SeatResult) -> list[Data]:
    nets = [(short_name(each.name), each.net) for each in paid.side_bets]
    nets += [(short_name(INSURANCE.name), paid.insurance_net)] * bool(paid.insurance_net)
    tags = [toned(f"{name}: {format_money(net, signed=True)}", net_tone(net)) for name, net in nets]
    if returned := sum(each.returned for each in paid.hands):
        tags.append(toned(f"{format_money(returned)} returned", "info"))
    return tags
