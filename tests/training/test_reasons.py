"""Every figure in a reason is checked against a plain walk of the dealer's hand."""

import re
from collections import Counter
from functools import cache

import pytest
from hypothesis import example, given, settings
from hypothesis import strategies as st

from blackjack import Action, Hand, Outcome, Rules
from blackjack.analysis.live import view_odds
from blackjack.game.deck import VALUE_CARDS
from blackjack.training.advice import Grade, advise
from blackjack.training.reasons import chart_reason
from blackjack.variants import legacy as wagers
from blackjack.variants.legacy.moves import offers
from blackjack.variants.legacy.settlement import dealer_ending_of, ending_of, judge
from tests.strategies import every_rule
from tests.training.views import EARLY, INSURANCE, view


def true_chances(spot):
    rules, hand, up = spot.rules, spot.hand, spot.up_card
    shoe = Counter({card: (16 if card.points == 10 else 4) * rules.decks for card in VALUE_CARDS})
    shoe.subtract(VALUE_CARDS[card.points - 1] for card in spot.seen)
    has_peeked = rules.peeks_under(up.points) and not spot.is_early_surrender
    holes = Counter(
        {c: n for c, n in shoe.items() if not (has_peeked and rules.is_natural(Hand((up, c))))}
    )

    @cache
    def finals(points):
        drawn = [VALUE_CARDS[each - 1] for each in points]
        dealer = Hand((up, *drawn))
        if not rules.dealer_hits(dealer):
            return {dealer_ending_of(rules, dealer): 1.0}
        left, found = shoe - Counter(drawn), Counter()
        for card, copies in left.items():
            for ending, chance in finals(tuple(sorted((*points, card.points)))).items():
                found[ending] += chance * copies / left.total()
        return found

    chances = Counter()
    for hole, copies in (+holes).items():
        share = copies / holes.total()
        for dealer, chance in finals((hole.points,)).items():
            outcome = judge(rules, ending_of(rules, hand), dealer)
            chances["wins"] += share * chance * (outcome is Outcome.WIN)
            chances["loses"] += share * chance * (outcome is Outcome.LOSE)
            chances["natural"] += share * chance * dealer.is_natural
            chances["over 21"] += share * chance * (dealer.total > 21)
            chances["over 22"] += share * chance * (dealer.total > 22)
        left = shoe - Counter([hole])
        for card, others in left.items():
            drawn, chance = hand.plus(card), share * others / left.total()
            chances["busts"] += chance * drawn.is_bust
            chances["strong"] += chance * (18 <= drawn.score <= 21)
            chances["charlie"] += chance * rules.is_charlie(drawn)
    return chances


CLAIMS = {
    r"wins only the (\d+)% of the time that the dealer busts,": ("wins", "over 21"),
    r"wins only the (\d+)% of the time that the dealer busts past 22": ("wins", "over 22"),
    r"wins (\d+)%": ("wins",),
    r"loses (\d+)%": ("loses",),
    r"dealer busts (\d+)%": ("over 21",),
    r"dealer busts past 22 (\d+)%": ("over 22",),
    r"busts you (\d+)%": ("busts",),
    r"cannot bust you()": ("busts",),
    r"18 or better (\d+)%": ("strong",),
    r"Charlie (\d+)%": ("charlie",),
    r"blackjack, which comes (\d+)%": ("natural",),
}
HANDS = ["T 6", "T 2", "6 5", "8 8", "A 7", "T 7", "T 9", "A A", "2 3 4 5", "A 2 3 2", "2 3 6"]


@settings(max_examples=30)
@given(every_rule(), st.sampled_from(HANDS), st.sampled_from("TA6274"))
@example(Rules.parse("P22"), "T 6", "6")
@example(Rules.parse("P22"), "T 2", "9")
@example(Rules.parse("P22"), "T 9", "6")
@example(Rules.parse("5CC DAN"), "A 2 3 2", "6")
@example(Rules.parse("5CC"), "2 3 4 5", "4")
@example(Rules.parse("1D ES"), "T 6", "A")
@example(Rules.parse("uk"), "6 5", "T")
@example(Rules.parse("australia"), "6 5", "A")
@example(Rules.parse("macau"), "T 6", "T")
def test_no_reason_states_a_false_figure(rules, cards, up):
    spots = [view(cards, up, rules)]
    if len(spots[0].hand) == 2 and EARLY in offers(rules, spots[0].up_card.points):
        spots.append(view(cards, up, rules, asked=EARLY))
    for spot in spots:
        odds, truth = view_odds(spot), true_chances(spot)
        for best in odds.ev:
            for other in odds.ev:
                why = chart_reason(spot, odds, best, other)
                claims = [(m[1], k) for p, k in CLAIMS.items() if (m := re.search(p, why))]
                assert why.count("%") == sum(bool(figure) for figure, _ in claims), why
                for figure, keys in claims:
                    for key in keys:
                        assert int(figure or 0) == pytest.approx(100 * truth[key], abs=0.5), why
                if "would take a second bet" in why:
                    assert not rules.original_bets_only
                    assert not rules.peeks_under(spot.up_card.points)
                if "dealer busts" in why:
                    assert ("past 22" in why) == rules.push_on_22, why


def test_a_tie_is_neither_a_win_nor_a_loss():
    spot = view("T 8", "8")
    dealer, why = view_odds(spot).dealer, Grade("Ann", spot, Action.HIT).why
    wins = dealer["bust"] + dealer["17"]
    assert dealer["18"] > 0.3
    assert f"wins {wins:.0%} of the time and loses {1 - wins - dealer['18']:.0%}" in why


def test_the_break_even_of_insurance_follows_what_the_game_pays(monkeypatch):
    spot = view("9 8", "A", asked=INSURANCE)
    odds = view_odds(spot)
    assert "33.3% of the time to break even" in advise(spot).why
    monkeypatch.setattr(wagers, "INSURANCE", wagers.Insurance((3,)))
    assert "25.0% of the time" in chart_reason(spot, odds, Action.DECLINE, Action.INSURE)


@pytest.mark.parametrize(
    ("spot", "played", "words"),
    [
        (view("6 5", "T", "uk"), Action.DOUBLE, "would take a second bet"),
        (view("T 6", "A", "ES", asked=EARLY), Action.DECLINE, "even from a dealer blackjack"),
        (view("T 9", "A", "ES", asked=EARLY), Action.SURRENDER, "playing on loses"),
        (view("A 2 3 2", "6", "5CC"), Action.STAND, "makes a Charlie 100%"),
        (view("2 4 6", "4", "5CC"), Action.STAND, "A Charlie is two cards away"),
        (view("T 6", "6", "P22"), Action.HIT, "busts past 22"),
    ],
)
def test_a_reason_names_the_rule_that_decides(spot, played, words):
    assert words in Grade("Ann", spot, played).why
