"""The coach asks for no bet that the table would refuse."""

import pytest

from blackjack.strategy.ramp import Ramp
from blackjack.table.updates import Graded
from blackjack.training.options import CoachOptions
from blackjack.ui.present.coach import hint_for

SIDE_STAKE = {"side_bets": ["21+3"], "side_stake": 10, "seed": 1}


def counter(ramp):
    return CoachOptions(counting=True, indices=(), ramp=Ramp.parse(ramp))


@pytest.mark.parametrize(
    ("options", "bankroll", "best"),
    [(CoachOptions(), 1000, 10), (counter("5:8"), 1000, 10), (counter("0:8"), 35, 25)],
)
def test_the_right_bet_allows_for_a_fixed_side_stake(sit, options, bankroll, best):
    game = sit("Ann", options=options, bankroll=bankroll, **SIDE_STAKE)
    hint = hint_for(game.table.view_for("Ann"), game.table.known("Ann"))
    assert hint.plain.startswith(f"Hint: bet {best}.")
    game.bet(best)
    assert [each.grade.is_right for each in game.of(Graded)] == [True] * options.counting
