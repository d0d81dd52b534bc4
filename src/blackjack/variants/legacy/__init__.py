"""The closed set of rules, for code that does not yet ask a `Variant` or its graph."""

from decimal import Decimal
from enum import StrEnum

from blackjack.game import events, view
from blackjack.game.actions import Action
from blackjack.game.hand import Hand
from blackjack.game.hand_in_play import HandInPlay
from blackjack.game.moves import HIT, STAND
from blackjack.game.options import Options
from blackjack.game.side_bet import SideBet
from blackjack.variants import Rules, notation
from blackjack.variants import moves as new


class Decision(StrEnum):
    PLAY = "play"
    INSURANCE = "insurance"
    EARLY_SURRENDER = "early surrender"


INSURANCE_ACTIONS = (Action.INSURE, Action.DECLINE)
EARLY_SURRENDER_ACTIONS = (Action.SURRENDER, Action.DECLINE)


class Insurance(SideBet):
    name = "insurance"
    categories = ("a dealer's blackjack",)
    usual_pays = (2,)

    def fits(self, deal):
        return (deal.dealer_has_natural,)


INSURANCE = Insurance()
INSURANCE_STAKE = new.INSURANCE.stake
insurance_cost = new.INSURANCE.cost
_ROWS = Rules.options
CHOICES = {
    k: r.values[: 5 if k == "double" else 9] for k, r in _ROWS.items() if type(r.default) is str
}
COUNTS = {key: row.values for key, row in _ROWS.items() if type(row.default) is int}
SWITCHES = tuple(key for key, row in _ROWS.items() if type(row.default) is bool)
LIMITS = ("min_bet", "max_bet")
KEYS = tuple(_ROWS)
WORDS = Rules.shorthand()
read_settings = Rules.read_settings


def insurance_winnings(dealer_has_natural):
    return INSURANCE_STAKE * (2 if dealer_has_natural else -1)


def read_shorthand(text):
    return notation.read_shorthand(text, Rules)[1]


def write_shorthand(settings, _defaults):
    return Rules.write(settings)


def side_result(wager, deal):
    return wager.result(deal)


def _decision(self):
    if self.offer is None:
        return Decision.PLAY
    return Decision.INSURANCE if self.offer.stake else Decision.EARLY_SURRENDER


def _natural_payout(self):
    paid, _, staked = self.natural_pays.partition(":")
    return Decimal(paid) / Decimal(staked) if staked else Decimal(1)


view.View.decision = events.Acted.decision = property(_decision)
events.Acted.action = property(lambda self: self.move.action)
view.StakedHand.doubled = property(lambda self: self.hand.doubles > 0)
view.StakedHand.surrendered = property(lambda self: self.hand.is_surrendered)
view.SeatView.insured = property(lambda self: any(each.stake for each in self.offers_taken))
Options.natural_payout = property(_natural_payout)
Options.could_be_natural = lambda self, up: self.has_naturals and up in (1, 10)
Options.peeks_under = lambda self, up: self.hole_card == "peek" and self.could_be_natural(up)


def old_view(rules, bankroll, seen, hand, up, legal, bet, hands=1, decision=Decision.PLAY):
    offers = {Decision.INSURANCE: new.INSURANCE, Decision.EARLY_SURRENDER: new.EARLY_SURRENDER}
    hand = HandInPlay(hand)
    if hands > 1:
        hand = hand.changed(is_split=True, is_split_ace=hand.cards[0].points == 1)
    if offer := offers.get(decision):
        offer, open_ = offer.made_to(rules, hand), (offer.yes, offer.no)
    else:
        known = {m.action: m for m in (HIT, STAND, new.DOUBLE, new.SPLIT, new.SURRENDER)}
        open_ = tuple(known[action] for action in legal)
    return view.View(rules, bankroll, seen, hand, Hand([up]), open_, bet, hands, offer)
