"""Counting systems, ramps, index plays and the counter."""

import csv
from decimal import Decimal

import pytest
from hypothesis import given
from hypothesis import strategies as st

from blackjack import Action, BetView, Dealer, Hand, InputError, Rules
from blackjack.analysis import basic_chart
from blackjack.files.index_file import read_indices
from blackjack.game.actions import INSURANCE_ACTIONS
from blackjack.game.deck import FULL_DECK
from blackjack.game.rules.moves import legal_actions
from blackjack.strategy.chart import Chart
from blackjack.strategy.counter import Counter
from blackjack.strategy.counting import SYSTEMS, Counting, CountingSystem
from blackjack.strategy.indices import action_at_count, hi_lo_indices
from blackjack.strategy.ramp import Ramp
from blackjack.testing import stacked_dealer
from tests.strategies import any_rules

HEADING = "hand,up,at_or_above,below,index\n"


@pytest.mark.parametrize("system", SYSTEMS.values(), ids=SYSTEMS)
def test_a_whole_shoe_ends_on_the_final_count(system):
    assert system.running_count(FULL_DECK * 6, 6) == (4 if system.name == "KO" else 0)
    assert system.is_balanced == (system.name not in ("KO", "Red 7"))


def test_the_published_systems(outside_data):
    lines = (outside_data / "reference" / "counting_systems.csv").read_text().splitlines()
    for row in csv.DictReader(lines):
        system = CountingSystem.parse(row["system"])
        assert system.tags == tuple(float(row[card]) for card in ["A", *map(str, range(2, 11))])
        assert system.initial_count(6) == {"0": 0, "4-4*decks": -20, "-2*decks": -12}[row["irc"]]


def test_the_published_indices(outside_data):
    for text in ("6D S17 LS", "6D H17 LS"):
        rules = Rules.parse(text)
        path = outside_data / "reference" / "hilo_indices.csv"
        assert read_indices(path, rules) == hi_lo_indices(rules)


def test_own_tags():
    assert CountingSystem.parse("-1 +1 1 1 1 1 0 0 0 -1") is SYSTEMS["hi-lo"]
    aces_and_fives = CountingSystem.parse("-1,0,0,0,1.5,0,0,0,0,0")
    assert aces_and_fives.initial_count(2) == -4


@pytest.mark.parametrize("text", ["", "1,2", "0," * 10, "1," * 9 + "0.3", "1," * 9 + "99", "nope"])
def test_bad_systems_are_refused(text):
    with pytest.raises(InputError):
        CountingSystem.parse(text)


@pytest.mark.parametrize(
    ("counting", "running", "unseen", "count"),
    [
        (Counting(), 6, 156, 2),
        (Counting(), 6, 157, 1),
        (Counting(), -1, 300, -1),
        (Counting(rounding="truncate"), -1, 300, 0),
        (Counting(estimate="half-deck"), 6, 168, 2),
        (Counting(estimate="half-deck"), 2, 3, 4),
        (Counting(), 0, 0, 0),
        (Counting(SYSTEMS["ko"]), -7, 200, -7),
    ],
)
def test_true_count(counting, running, unseen, count):
    assert counting.convert(running, unseen) == count


def test_the_hole_card_is_not_counted_until_it_is_shown():
    dealer, player = (
        stacked_dealer("5 9 6 4 T T", "casino"),
        Counter("C", chart=Chart.hitting_under(17)),
    )
    assert Counting().running_count(dealer.start_game(player).view) == 2
    dealer.play_game()
    dealer.end_game()
    assert Counting().running_count(dealer.bet_view(player)) == 1


def test_a_ramp():
    ramp = Ramp.parse("3:8, +1 : 1.5,2:4", sit_out_below=-1)
    assert [ramp.units(count) for count in range(-2, 5)] == [0, 1, 1, 1.5, 4, 8, 8]
    assert str(ramp) == "1:1.5,2:4,3:8"
    rules = Rules(max_bet=30)
    bets = [ramp.bet(3, BetView(rules, Decimal(bankroll), ())) for bankroll in (100, 12, 4)]
    assert bets == [30, 12, 0]


@pytest.mark.parametrize("text", ["", "2", "1:", "1:0", "1:-2", "a:2", "1.5:2", "1:2,1:3", "1:2:3"])
def test_bad_ramps_are_refused(text):
    with pytest.raises(InputError, match="ramp"):
        Ramp.parse(text)


@pytest.mark.parametrize(
    ("rules", "cards", "up", "count", "move"),
    [
        ("casino", "5 4", 2, 1, "double"),
        ("casino", "5 4", 2, 0, "hit"),
        ("casino", "2 3 4", 2, 1, "hit"),
        ("casino", "T 6", 10, 0, "stand"),
        ("casino", "T 6", 10, -1, "hit"),
        ("casino", "A 5", 10, 3, "hit"),
        ("casino", "8 8", 10, 3, "split"),
        ("casino", "5 5", 10, 4, "double"),
        ("casino", "K T", 6, 4, "split"),
        ("casino", "K T", 6, 3, "stand"),
        ("casino", "6 6", 4, -3, "split"),
        ("casino", "T 5", 10, 4, "stand"),
        ("casino", "6 5", 1, -1, "double"),
        ("casino", "6 5", 1, -2, "hit"),
        ("strip", "T 5", 9, 2, "surrender"),
        ("strip", "T 5", 9, 1, "hit"),
        ("strip", "T 5", 10, -1, "hit"),
        ("strip", "T 5", 10, 4, "surrender"),
        ("strip", "T 2 3", 10, 4, "stand"),
        ("strip", "T 6", 10, 2, "surrender"),
        ("strip", "T 6", 10, -2, "surrender"),
        ("strip", "T 4 2", 10, 0, "stand"),
        ("european", "6 5", 1, 5, "hit"),
    ],
)
def test_index_plays(rules, cards, up, count, move):
    rules, hand = Rules.parse(rules), Hand.parse(cards)
    legal = legal_actions(rules, hand)
    assert action_at_count(hi_lo_indices(rules), basic_chart(rules), hand, up, legal, count) == move


def test_insurance_is_taken_from_plus_three():
    indices, chart, hand = hi_lo_indices(Rules()), basic_chart(Rules()), Hand.parse("6 5")
    moves = [action_at_count(indices, chart, hand, 1, INSURANCE_ACTIONS, n) for n in (2, 3)]
    assert moves == [Action.DECLINE, Action.INSURE]


@given(any_rules(), st.integers(5, 200))
def test_the_counter_never_bets_or_plays_what_it_cannot(rules, bankroll):
    dealer = Dealer(rules, seed=bankroll, betting=True)
    counter = Counter("C", bankroll, chart=basic_chart(Rules.parse("strip")))
    for _ in range(15):
        dealer.play(counter)
        assert counter.bankroll >= 0


def indices_in(text, tmp_path):
    (tmp_path / "indices.csv").write_text(text, encoding="utf-8")
    return [str(index) for index in read_indices(tmp_path / "indices.csv", Rules())]


@pytest.mark.parametrize(
    "text",
    [
        HEADING + "H16,10,S,H,0\nS19,6,D,S,-1\ninsurance,A,insure,decline,3",
        "My indices\n\nIndex;Hand;Dealer;At or above;Below;Note\n0;16;K;Stand;Hit;first\n"
        "−1;A,8;6;Double;Stand;\n\n# the best one\n+3,0;Insurance;;yes;no;\nLast changed in May",
        "hand\tup\tat_or_above\tbelow\tindex_s17\tindex_h17\n"
        "hard 16\tT\ts\th\t1\t0\nsoft 19\t6\td\ts\t1\t-1\ninsurance\tace\ty\tn\t3\t3",
    ],
)
def test_index_files(text, tmp_path):
    assert indices_in(text, tmp_path) == [
        "H16 v 10: stand at +0 or more, else hit",
        "S19 v 6: double at -1 or more, else stand",
        "insurance: insure at +3 or more, else decline",
    ]


@pytest.mark.parametrize(
    ("text", "message"),
    [
        ("H16,10,S,H,0", "no heading"),
        (HEADING, "no indices"),
        ("hand,up,at_or_above,below,index_s17\nH16,10,S,H,0", "index_h17"),
        (HEADING + "H26,10,S,H,0", "line 2: 'H26' is not a hand"),
        (HEADING + "H16,12,S,H,0", "line 2: The up card"),
        (HEADING + "H16,10,X,H,0", "line 2: 'X' is not a move"),
        (HEADING + "H16,10,S,S,0", "line 2: Both moves"),
        (HEADING + "H16,10,P,H,0", "line 2: 'H16' is no pair"),
        (HEADING + "H16,10,S,H,1.5", "line 2: The index must be a whole number"),
        (HEADING + "H16,10,S,H,1,5", "line 2: It has more cells"),
        (HEADING + "H16,10,S,H", "line 2: The index"),
        (HEADING + "H16,10,S,H,0\nH16,T,S,H,1", "line 3: Line 2 has another"),
    ],
)
def test_bad_index_files_name_the_line(text, message, tmp_path):
    with pytest.raises(InputError, match=message):
        indices_in(text, tmp_path)
