import re
import runpy
from math import comb
from pathlib import Path

import pytest

from blackjack import Player
from blackjack.files.bot_file import BotFile
from blackjack.files.rule_file import load_rules
from blackjack.testing import stacked_dealer

EXAMPLES = Path(__file__).parent.parent / "examples"


def test_the_learner_approaches_basic_strategy(capsys):
    main = runpy.run_path(str(EXAMPLES / "learn_classic.py"))["main"]
    gaps = []
    for rounds in (1_000, 15_000):
        main(rounds)
        gaps.append(float(re.search(r"from the best: (.+)%", capsys.readouterr().out)[1]))
    assert 0 < gaps[1] < min(2, gaps[0] / 3)


@pytest.mark.parametrize(
    ("cards", "hands"),
    [
        ("8 6 8 K 3 9 K 5", [(20, 10), (18, 5)]),  # splits, and doubles the 11
        ("K 6 2 K 5", [(12, 5)]),
        ("K A 6 8 4", [(20, 5)]),
    ],
)
def test_the_careful_bot(cards, hands):
    bot = BotFile.read(f"{EXAMPLES / 'careful_bot.py'}:Careful").player("Ann", 1000)
    seat = stacked_dealer(cards, "casino").play(bot).seats[0]
    assert [(each.hand.score, each.bet) for each in seat.hands] == hands


class Hitter(Player):
    def wants_to_hit(self, view):
        return view.hand.score < 17


@pytest.mark.parametrize(
    ("game", "cards", "reason", "net"),
    [
        ("twenty_one_wins.py:TwentyOneWins", "7 9 4 2 K K", "twenty-one", 5),
        ("twenty_one_wins.py:TwentyOneWins", "A 9 K 2", "blackjack", 7.5),
        ("flush_wins.py:FlushWins", "2H K 3H K 4H 5H", "flush", 5),
        ("flush_wins.py:FlushWins", "2H K 3H K 4H 8D", "lower", -5),
        ("flush_wins.py:FlushWins", "2H K 6H K 7H 9H", "bust", -5),
    ],
)
def test_the_house_rules(game, cards, reason, net):
    (seat,) = stacked_dealer(cards, load_rules(str(EXAMPLES / game))).play(Hitter("Ann")).seats
    assert (seat.hands[0].reason, seat.net) == (reason, net)


def test_royal_match_has_the_edge_that_counting_by_hand_gives(cli):
    royal, suited, ways = 4 * 6 * 6, 4 * comb(78, 2), comb(312, 2)
    edge = 100 * (ways - suited - 25 * royal - 2.5 * (suited - royal)) / ways
    report = cli("edge", "--side-bet", EXAMPLES / "royal_match.py:RoyalMatch", "--json").json
    assert report["side_bets"][0]["house_edge_pct"] == pytest.approx(edge)
    assert round(edge, 2) == 6.67
