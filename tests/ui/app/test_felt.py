"""However crowded the table, nothing is hidden."""

import re
from collections import Counter
from decimal import Decimal
from random import Random

import pytest
from hypothesis import given
from hypothesis import strategies as st
from rich.cells import cell_len

from blackjack.game.actions import Action
from blackjack.game.dealer import Dealer
from blackjack.game.player import Player
from blackjack.game.record import Frame
from blackjack.game.rules import Rules
from blackjack.game.shoe import Shoe
from blackjack.game.stacking import stack_shoe
from blackjack.ui.app.art import cards
from blackjack.ui.app.art.felt import paint_felt
from blackjack.ui.app.art.palette import PAPER, Finish
from blackjack.ui.app.play.stage import Stage

RULES = Rules.parse("8D DAS RSA HSA")
SMALLEST_FELTS = [(80, 15), (80, 17), (160, 35)]  # 80x24 with the coach and without, and 160x50


class Greedy(Player):
    """Takes as much room as it can."""

    def decide(self, view):
        wanted = (Action.INSURE, Action.SPLIT, *[Action.HIT] * (view.hand.score < 17), Action.STAND)
        return next(move for move in wanted if move in view.legal_actions)


def finished_round(seats, seed, top=""):
    shoe = Shoe.shuffled(RULES, Random(seed))
    stack_shoe(shoe, top)
    players = [Greedy("名" * (n * 9) + "abcdefg"[n]) for n in range(seats)]
    stage = Stage(RULES, {player.name: Decimal(0) for player in players}, [])
    Dealer(RULES, shoe=shoe, watcher=lambda *frame: stage.advance(Frame(*frame))).play(*players)
    return stage.scene()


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

    def upper_corner_only(card, size, finish):
        picture = whole(card, size, finish)
        if size.height > 1:
            picture.write(0, size.height - 1, " " * size.width, cards._EDGE)
        return picture

    monkeypatch.setattr(cards, "card_picture", upper_corner_only)


@pytest.mark.parametrize("size", SMALLEST_FELTS)
@pytest.mark.parametrize("top", ["", "8 " * 24, "A " * 32, "A A 2 2 " * 12])
def test_every_card_and_result_shows(one_rank_a_card, size, top):
    for seed in range(14):
        scene = finished_round(seed % 7 + 1, seed, top)
        lines = paint_felt(scene, *size, Finish.COLOUR).lines()
        hands = [each for place in scene.places for each in place.result.hands]
        dealt = [*scene.table.dealer, *(card for each in hands for card in each.hand)]
        assert ranks_on_show(lines) == Counter(card.rank.value for card in dealt)
        badges = [s for line in lines[:-2] for s in line if s.style.bold and s.style.bgcolor]
        results = [s for s in badges if re.search(r"[-+]\d|PUSH", s.text)]
        assert len(results) == len(hands)


@given(st.integers(1, 7), st.integers(1, 200), st.integers(1, 60), st.sampled_from(Finish))
def test_any_window_gets_whole_lines(seats, width, height, finish):
    lines = paint_felt(finished_round(seats, width), width, height, finish).lines()
    assert len(lines) == height
    assert {cell_len("".join(s.text for s in line)) for line in lines} == {width}
