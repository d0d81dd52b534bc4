"""Every figure in a reason is checked against a plain walk of the dealer's hand."""

import re
from collections import Counter, defaultdict
from functools import cache
from itertools import product

import pytest
from hypothesis import example, given, settings
from hypothesis import strategies as st

from blackjack import Action, Hand, Outcome, Rules
from blackjack.analysis.basic import basic_chart
from blackjack.analysis.live import view_odds
from blackjack.game.deck import VALUE_CARDS
from blackjack.training.advice import Grade, advise
from blackjack.training.reasons import chart_reason
from blackjack.variants import FreeBet
from tests.analysis.games import MustHit, TiesLose
from tests.strategies import every_rule
from tests.training import games
from tests.training.views import EARLY, INSURANCE, doubled, swap, view
from tests.variants.test_games import SUPER_FUN


def true_chances(spot):
    rules, hand, up = spot.rules, spot.hand, spot.dealer
    real = Counter(rules.deck() * rules.decks)
    real.subtract(spot.seen)
    shoe = Counter(card.points for card in rules.deck() * rules.decks)
    shoe.subtract(card.points for card in spot.seen)
    has_peeked = rules.peeks(spot.dealer) and not spot.offer

    def dealer_with(points):
        return Hand((*up, *(VALUE_CARDS[each - 1] for each in points)))

    def draws_after(points):
        left = shoe - Counter(points)
        return {value: copies / (shoe.total() - len(points)) for value, copies in left.items()}

    @cache
    def finals(points):
        dealer, found = dealer_with(points), defaultdict(float)
        if not rules.dealer_hits(dealer):
            outcome = rules.verdict(hand, dealer).outcome
            return {(outcome, dealer.score, rules.is_natural(dealer)): 1.0}
        for value, draw in draws_after(points).items():
            for ending, chance in finals(tuple(sorted((*points, value)))).items():
                found[ending] += chance * draw
        return found

    chances, draws = Counter(), Counter()
    holes = [
        (each,) for each in +shoe if not (has_peeked and rules.is_natural(dealer_with([each])))
    ]
    hidden = {hole: shoe[hole[0]] for hole in holes} if len(up) == 1 else {(): 1}
    for hole, copies in hidden.items():
        share = copies / sum(hidden.values())
        for (outcome, total, is_natural), chance in finals(hole).items():
            chances[outcome] += share * chance
            chances["natural"] += share * chance * is_natural
            chances["over 21"] += share * chance * (total > 21)
            chances["over 22"] += share * chance * (total > 22)
            chances["paid bust"] += share * chance * (total > 21 and outcome is Outcome.WIN)
            chances["tie won or pushed"] += chance * (total == hand.score and outcome != "lose")
        for value, draw in draws_after(hole).items():
            draws[value] += share * draw
    for card, copies in real.items():
        chance = draws[card.points] * copies / max(1, shoe[card.points])
        drawn = hand.plus(card)
        early = rules.early_verdict(drawn)
        pays = rules.verdict(drawn, Hand.parse("T 7")).winnings(1)
        chances["busts"] += chance * drawn.is_bust
        chances["strong"] += chance * (18 <= drawn.score <= 21)
        chances["beats"] += chance * (up.score < drawn.score <= 21)
        chances["at once"] += chance * bool(early and early.outcome is Outcome.WIN)
        chances["bonus"] += chance * (pays > 1)
        chances["pays", float(pays)] += chance
    return chances


CLAIMS = {
    r"wins only the (\d+)% of the time that the dealer busts,": ("win", "over 21"),
    r"wins only the (\d+)% of the time that the dealer busts past 22": ("win", "over 22"),
    r"wins only the (\d+)% of the time that the dealer busts and has": ("win", "paid bust"),
    r"wins (\d+)%": ("win",),
    r"loses (\d+)%": ("lose",),
    r"pushes (\d+)%": ("push",),
    r"dealer busts (\d+)%( of the time)?[,:]": ("over 21", "paid bust"),
    r"dealer busts (\d+)%( of the time)? \(not counting a 22": ("over 22", "paid bust"),
    r"dealer busts (\d+)%( of the time)? \(counting only": ("paid bust",),
    r"busts you (\d+)%": ("busts",),
    r"cannot bust you()": ("busts",),
    r"18 or better (\d+)%": ("strong",),
    r"at once \(.*\) (\d+)%": ("at once",),
    r"beats the dealer (\d+)%": ("beats",),
    r"a bonus hand (\d+)%": ("bonus",),
    r"blackjack, which comes (\d+)%": ("natural",),
}
HANDS = ["T 6", "T 2", "6 5", "8 8", "A 7", "T 7", "T 9", "A A", "2 3 4 5", "A 2 3 2", "2 3 6"]


@settings(max_examples=15)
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
    if len(spots[0].hand) == 2 and EARLY in rules.before_play(spots[0].dealer):
        spots.append(view(cards, up, rules, asked=EARLY))
    for spot in spots:
        check_every_reason(spot)


@pytest.mark.parametrize(
    "game",
    [
        *(games.InstantTwentyOne, TiesLose, games.LongTwentyOnePays, games.LongBustsPush),
        *(games.NoTenSpots, FreeBet),
    ],
)
def test_no_reason_is_false_in_another_game(game):
    for cards, up in zip(
        ["T 6", "6 5", "8 8", "T 7", "A 7", "2 3 6", "3 4 6"], "6T78T46", strict=True
    ):
        check_every_reason(view(cards, up, game))
        if game is FreeBet and cards != "A 7":
            check_every_reason(view(cards, up, game, free=True))


@pytest.mark.parametrize(
    "spot",
    [
        *(view(cards, "6", "spanish-21") for cards in ("6S 8S", "6H 8H", "6S 8H", "7S 7S")),
        *(
            view(cards, "A", "spanish-21")
            for cards in ("2S 3H 2D 4C", "2S 3H 6D", "2S 3H 2D 4C 5H")
        ),
        *(doubled(cards, "9", "spanish-21 redoubles=2") for cards in ("5S 4H 2D", "5S 6H 6D")),
        doubled("2S 3H 6D 3C", "A", "spanish-21 redoubles=2", times=2),
        *(view("9 9", up, "double-exposure LS") for up in ("T 8", "T 7", "A 8", "T 6", "A 6")),
        *(view("6 5", up, "double-exposure LS") for up in ("T 7", "T T", "2 4")),
        view("T 6", "6", "switch"),
        *(view(cards, "9", SUPER_FUN) for cards in ("2S 3H 2D 4C", "2S 3H 2D 4C 5H")),
        doubled("5S 6H 4D", "8", SUPER_FUN),
    ],
)
def test_no_reason_is_false_about_suits_doubled_hands_or_two_face_up_cards(spot):
    check_every_reason(spot)


def test_the_reason_for_a_swap_adds_up_the_charts_points():
    chart = basic_chart("switch")
    a, b, c, d = (int(chart.code(f"{row} points", 6)) for row in ("S21", "H16", "S17", "P10"))
    assert advise(swap("AS KH", "QD 6C", "6")).why.startswith(
        f"In the chart's points your blackjack and 16 count {a} + {b} = {a + b}, "
        f"and after a swap soft 17 and 10,10 count {c} + {d} = {c + d}"
    )
    made = chart.code("S21 swapped points", 6)
    assert f"swap 21 and 11 count {made} + " in advise(swap("AS 6H", "5D KC", "6")).why
    assert "this is an exception" in advise(swap("7S 8H", "8D 7C", "9")).why


def check_every_reason(spot):
    rules, odds, truth = spot.rules, view_odds(spot), true_chances(spot)
    for best, other in product(odds.ev, repeat=2):
        why = chart_reason(spot, odds, best, other)
        claims = [(m[1], k) for p, k in CLAIMS.items() if (m := re.search(p, why))]
        assert why.count("%") == sum(bool(figure) for figure, _ in claims), why
        for figure, keys in claims:
            for key in keys:
                assert int(figure or 0) == pytest.approx(100 * truth[key], abs=0.5), why
        if "would take a second bet" in why:
            assert not rules.original_bets_only
            assert not rules.peeks(spot.dealer)
        if "dealer busts" in why:
            assert bool(re.search("(past|a) 22", why)) == rules.push_on_22, why
        if paid := re.search(r"\(paid (.*?)\)", why):
            bonuses = {
                k[1] for k, chance in truth.items() if k[0] == "pays" and chance and k[1] > 1
            }
            assert {int(a) / int(b) for a, b in re.findall(r"(\d+):(\d+)", paid[1])} == bonuses, why
        if "A tie loses" in why:
            assert not truth["tie won or pushed"], why
        if known := re.search(r"dealer (stands on|must hit) ([\w ]+)\.", why):
            assert known[2] == spot.dealer.total
            assert (known[1] == "must hit") == rules.dealer_hits(spot.dealer)
        if result := re.search(r"(win|lose|push)e?s as it is", why):
            assert truth[result[1]] == 1, why
        if spot.hand.is_free:
            assert not re.search(r"loses \d+%|second bet", why), why


def test_a_tie_is_neither_a_win_nor_a_loss():
    spot = view("T 8", "8")
    dealer, why = view_odds(spot).dealer, Grade("Ann", spot, Action.HIT).why
    wins = dealer["bust"] + dealer["17"]
    assert dealer["18"] > 0.3
    assert f"wins {wins:.0%} of the time and loses {1 - wins - dealer['18']:.0%}" in why


def test_the_reason_about_insurance_follows_what_the_game_pays():
    assert "33.3% of the time to break even" in advise(view("9 8", "A", asked=INSURANCE)).why
    rules = games.GoodInsurance()
    offer, _ = rules.before_play(Hand.parse("A"))
    assert "here it pays" in advise(view("9 8", "A", rules, asked=offer)).why


@pytest.mark.parametrize(
    ("spot", "played", "words"),
    [
        (view("6 5", "T", "uk"), Action.DOUBLE, "would take a second bet"),
        (view("T 6", "A", "ES", asked=EARLY), Action.DECLINE, "even from a dealer blackjack"),
        (view("T 9", "A", "ES", asked=EARLY), Action.SURRENDER, "playing on loses"),
        (view("A 2 3 2", "6", "5CC"), Action.STAND, "wins at once (Charlie) 100%"),
        (view("2 4 6", "4", "5CC"), Action.STAND, "Two more cards without a bust win at once"),
        (view("A 2 3 2", "T", "5CC ENHC"), Action.STAND, "barring a dealer blackjack"),
        (view("T 6", "6", "P22"), Action.HIT, "(not counting a 22)"),
        (view("5 4", "9", FreeBet), Action.HIT, "A free double risks nothing more"),
        (view("3 3", "T", FreeBet), Action.HIT, "A free split risks nothing more"),
        (view("7 T", "8", FreeBet, free=True), Action.STAND, "a push is no better than a loss"),
        (view("7 A", "6", FreeBet, free=True), Action.STAND, "a bet of your own"),
        (view("3 4 5", "4", games.LongTwentyOnePays), Action.STAND, "makes a bonus hand"),
        (view("T 6", "6", games.LongBustsPush), Action.HIT, "only busts that pay"),
        (view("6S 8S", "6", "spanish-21"), Action.STAND, "(paid 3:2 or 3:1)"),
        (view("2S 3H 2D 4C", "9", "spanish-21"), Action.DOUBLE, "a double gives that up"),
        (doubled("5S 6H 6D", "9", "spanish-21"), Action.SURRENDER, "Rescue saves half the doubled"),
        (view("T 8", "T 8", "double-exposure"), Action.STAND, "stands on 18. A tie loses."),
        (view("2 3 4", "6", MustHit), Action.HIT, "the only move"),
        (view("T 6", "9", games.CheapSurrender), Action.HIT, "75% of the bet is more"),
    ],
)
def test_a_reason_names_the_rule_that_decides(spot, played, words):
    assert words in Grade("Ann", spot, played).why


@pytest.mark.parametrize(
    ("cards", "up", "rival"),
    [
        ("K 9", "6", "hitting"),
        ("K 7", "T", "hitting"),
        ("3 2", "T", "standing"),
        ("K 6", "8", "standing"),
        ("5 5", "6", "splitting"),
        ("6 5", "T", "hitting"),
        ("8 8", "T", "surrendering"),
    ],
)
def test_a_hint_argues_against_the_move_that_tempts(cards, up, rival):
    assert f" and {rival} " in advise(view(cards, up, "strip")).why.partition("per 100 bet")[2]
