"""However crowded the table, nothing is hidden."""

import re
from collections import Counter
from decimal import Decimal
from functools import cache
from random import Random

import pytest
from hypothesis import given
from hypothesis import strategies as st
from rich.cells import cell_len

from blackjack.game.actions import Action
from blackjack.game.bets import Bet
from blackjack.game.events import Refilled
from blackjack.game.hand import Hand
from blackjack.game.player import Player
from blackjack.game.record import Frame
from blackjack.game.shoe import Shoe
from blackjack.game.side_bet import Wager
from blackjack.game.stacking import stack_shoe
from blackjack.table.watching import RoundWatcher
from blackjack.ui.app.art import cards, felt
from blackjack.ui.app.art.felt import Scene, paint_felt
from blackjack.ui.app.art.lettering import paint_lettering
from blackjack.ui.app.art.palette import PAPER, Finish
from blackjack.ui.present.felt import Plate, SideStake, Spot
from blackjack.ui.present.felt_tracker import FeltTracker, lettering_of
from blackjack.variants import Rules
from blackjack.variants.dealer import Dealer
from blackjack.variants.side_bets.kinds import SIDE_BETS
from blackjack.variants.side_bets.notation import read_side_bets

RULES = Rules.parse("8D DAS RSA HSA")
SMALLEST_FELTS = [(80, 15), (80, 17), (160, 35)]  # 80x24 with the coach and without, and 160x50


class Greedy(Player):
    """Takes as much room as it can."""

    def decide(self, view):
        wanted = (Action.INSURE, Action.SPLIT, *[Action.HIT] * (view.hand.score < 17), Action.STAND)
        return next(move for move in wanted if move in view.legal_actions)


def scenes(players, rules=RULES, seed=0, top="", bets=None):
    """The scene at each decision of one round, and then at its end."""
    shoe = Shoe.shuffled(rules, Random(seed))
    stack_shoe(shoe, top)
    tracker, watcher = FeltTracker(rules), RoundWatcher(rules)

    def show(*frame):
        for update in watcher.follow(Frame(*frame)):
            tracker.advance(update)

    dealer = Dealer(rules, shoe=shoe, watcher=show)
    played = dealer.start_game(*players, bets=bets)
    while played.legal_actions:
        show(Refilled(), played.table)  # it says whose turn it is
        yield Scene(tracker.felt())
        played.apply(played.player.decide(played.view))
    dealer.dealers_turn()
    dealer.end_game()
    yield Scene(tracker.felt())


def crowd(seats):
    return [Greedy("名" * (n * 9) + "abcdefg"[n]) for n in range(seats)]


@cache
def finished_round(seats, seed, top=""):
    return [*scenes(crowd(seats), seed=seed, top=top)][-1]


def text_of(picture):
    return "\n".join("".join(segment.text for segment in line) for line in picture.lines())


def felts(rules, top, side_bets=(), player=Greedy):
    """What one player sees at each decision and at the end, having bet 10, and 5 on the side."""
    side = tuple(Wager(each, Decimal(5)) for each in read_side_bets(side_bets))
    shown = scenes([player("Ann")], Rules.parse(rules), top=top, bets=[[Bet(Decimal(10), side)]])
    return [text_of(paint_felt(scene, 80, 17, Finish.COLOUR)) for scene in shown]


def ranks_on_show(lines):
    faces = (
        "".join(s.text if s.style.bgcolor and s.style.bgcolor.name == PAPER else " " for s in line)
        for line in lines
    )
    return Counter(re.findall("[A2-9TJQK]", " ".join(faces).replace("10", "T")))


@pytest.fixture
def one_rank_a_card(monkeypatch):
    """Rub out the lower corner, so that a card that shows twice cannot stand in for another."""
    whole = cards.card_picture.__wrapped__

    def upper_corner_only(card, size, *how):
        picture = whole(card, size, *how)
        if size.height > 1:
            picture.write(0, size.height - 1, " " * size.width, cards._EDGE)
        return picture

    monkeypatch.setattr(cards, "card_picture", upper_corner_only)
    monkeypatch.setattr(felt, "paint_spot", felt.paint_spot.__wrapped__)


@pytest.mark.parametrize("size", SMALLEST_FELTS)
@pytest.mark.parametrize("top", ["", "8 " * 24, "A " * 32, "A A 2 2 " * 12])
def test_every_card_and_result_shows(one_rank_a_card, size, top):
    for seed in range(7):
        scene = finished_round(seed + 1, seed, top)
        lines = paint_felt(scene, *size, Finish.COLOUR).lines()
        hands = [each for spot in scene.felt.spots for each in spot.hands]
        dealt = [*scene.felt.dealer.hand, *(card for each in hands for card in each.hand)]
        assert ranks_on_show(lines) == Counter(card.rank.value for card in dealt)
        badges = [s for line in lines[:-2] for s in line if s.style.bold and s.style.bgcolor]
        results = [s for s in badges if re.search(r"[-+]\d|PUSH", s.text)]
        assert len(results) == len(hands)


@given(st.integers(1, 7), st.integers(1, 200), st.integers(1, 60), st.sampled_from(Finish))
def test_any_window_gets_whole_lines(seats, width, height, finish):
    lines = paint_felt(finished_round(seats, width), width, height, finish).lines()
    assert len(lines) == height
    assert {cell_len("".join(s.text for s in line)) for line in lines} == {width}


@pytest.mark.parametrize("finish", Finish)
@pytest.mark.parametrize("size", cards.SIZES)
def test_no_overlap_turns_a_ten_into_a_one(size, finish):
    for width in range(4, 60):
        drawn = text_of(cards.fan(Hand.parse("TS TH TD").cards, size, width, finish))
        assert set(re.findall(r"\d+", drawn)) <= {"10"}


@pytest.mark.parametrize("size", SMALLEST_FELTS[:2])
@pytest.mark.parametrize("top", ["", "8 " * 24, "2 3 " * 16])
def test_the_hand_in_play_has_real_cards(size, top):
    """The rest of the table gives way, so its cards are boxes and never just letters."""
    for seed in range(2):
        for scene in scenes(crowd(7 - 2 * seed), seed=seed, top=top):
            for spot in scene.felt.spots:
                if spot.active_hand is not None:
                    drawn = text_of(paint_felt(scene, *size, Finish.OUTLINE)).split("\n")
                    y = next(y for y, line in enumerate(drawn) if "►" in line)
                    x = drawn[y].index("►")
                    assert set(drawn[y - 1][x : x + 4]) & set("╰─╯"), "\n".join(drawn)


@pytest.mark.parametrize("rules", ["casino", "uk"])
def test_insurance_is_shown_as_lost_as_soon_as_it_is(rules):
    _, at_the_move, at_the_end = felts(rules, "T A 9 7")
    assert ("insurance ● 5" in at_the_move) == (rules == "uk")  # where the dealer has not looked
    assert ("insurance -5" in at_the_move) == (rules == "casino")
    assert "insurance -5" in at_the_end
    assert "insurance ● 5" not in at_the_end


def test_a_side_bet_is_shown_as_soon_as_it_is_decided_and_outlasts_a_split():
    shown = felts("casino", "8S 6H 8C T T T T", ["perfect-pairs", "21+3"])
    assert len(shown) == 4
    for each in shown:
        assert "same colour +60" in each
        assert "21+3: -5" in each


def test_a_side_bet_tells_nothing_of_the_hole_card():
    class Stands(Player):
        def decide(self, view):
            return Action.STAND

    rules = "casino hole_card=no-peek"
    natural, other = (felts(rules, f"QH TS QH {hole}", ["lucky-ladies"], Stands) for hole in "A9")
    assert natural[0] == other[0]
    assert "lucky-ladies ● 5" in natural[0]
    assert "+5,000" in natural[1]
    assert "+625" in other[1]


@pytest.mark.parametrize(
    ("rules", "top", "words"),
    [
        ("casino", "A 9 K 7", ["★ Blackjack ★", "BLACKJACK +15"]),
        ("casino", "7 9 4 8 T", ["★ 21 ★"]),
        ("casino 5CC", "2 9 3 T 2 3 2", ["★ Charlie, 12 ★", "WIN +10"]),
        ("casino P22", "T 6 9 T 6", ["Dealer: 22 pushes", "PUSH"]),
        ("free-bet", "8 9 8 8 T T", ["● 10  WIN +10", "○ 10 free  WIN +10"]),
        ("free-bet", "8 T 8 T T T", ["● 10  LOSE -10", "○ 10 free  LOSE "]),
        ("casino OBO", "8 T 8 T T A", ["LOSE -10", "RETURNED"]),
    ],
)
def test_results_say_why(rules, top, words):
    at_the_end = felts(rules, top)[-1]
    assert all(each in at_the_end for each in words), at_the_end


@pytest.mark.parametrize("finish", [Finish.COLOUR, Finish.OUTLINE])
def test_the_felt_is_lettered_with_every_unusual_rule(finish):
    rules = Rules.parse("S17 7:5 ES10 OBO 6CC P22 D8 DAN")
    lettering = text_of(paint_lettering(lettering_of(rules), 80, 9, finish)).replace(" ", "")
    for words in ("7TO5", "22pushes", "6-cardCharlie", "Originalbets", "notvace", "8to11,even"):
        assert words in lettering


@pytest.mark.parametrize("size", SMALLEST_FELTS)
@pytest.mark.parametrize("side_bets", range(6))
def test_bets_never_cover_the_lettering(size, side_bets):
    rules = Rules.parse("ES OBO 6CC P22 D8 DAN")
    side = tuple(SideStake(name, name, Decimal(5)) for name in SIDE_BETS)[:side_bets]
    spots = (Spot(Plate("Ann"), n + 1, side_stakes=side, next_bet=Decimal(10)) for n in range(4))
    scene = Scene(FeltTracker(rules).felt()._replace(spots=tuple(spots)))
    lines = text_of(paint_felt(scene, *size, Finish.OUTLINE)).split("\n")
    assert not [line for line in lines if "●" in line and re.search("[A-Z]", line)]
    assert sum(line.count("● 10") for line in lines) == 4
