import re
import runpy
from pathlib import Path

import pytest

from blackjack.files.bot_file import BotFile
from blackjack.testing import stacked_dealer

EXAMPLES = Path(__file__).parent.parent / "examples"


def test_the_learner_approaches_basic_strategy(capsys):
    main = runpy.run_path(str(EXAMPLES / "learn_classic.py"))["main"]
    gaps = []
    for rounds in (1_000, 30_000):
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
