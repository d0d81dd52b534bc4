"""The kernel's shuffle is fair."""

from collections import Counter
from itertools import permutations

import numpy as np

from blackjack.simulation import compiled_engine
from blackjack.simulation.kernel.records import LANE, zeros
from blackjack.simulation.kernel.shuffling import shuffle_pile
from blackjack.simulation.python_engine import KernelShoe
from blackjack.simulation.sessions import Sessions
from blackjack.strategy.plan import Plan
from tests.simulation.engines import SPLITTER, scenario_of


def shuffled(size, sessions):
    lanes, rows = zeros(LANE, 1), []
    cards = lanes["cards"][0, :size]
    for session in range(sessions):
        cards[:] = range(size)
        shuffle_pile(lanes, np.uint64(7), session, 0, 0, size)
        rows.append(cards.copy())
    return np.array(rows)


def chi_square_z(counts):
    """How many SDs the counts' unevenness is from what chance gives."""
    counts = np.asarray(counts)
    chi_square, freedom = ((counts - counts.mean()) ** 2).sum() / counts.mean(), counts.size - 1
    return abs(chi_square - freedom) / np.sqrt(2 * freedom)


def test_every_order_of_six_cards_is_equally_likely():
    seen = Counter(map(tuple, shuffled(6, 20_000).tolist()))
    assert chi_square_z([seen[order] for order in permutations(range(6))]) < 4


def test_every_card_is_equally_likely_in_every_place_and_after_every_other():
    rows = shuffled(104, 10_000).astype(int)
    assert chi_square_z(np.bincount((np.arange(104) * 104 + rows).ravel())) < 4
    neighbours = np.bincount((rows[:, :-1] * 104 + rows[:, 1:]).ravel(), minlength=104**2)
    assert chi_square_z(neighbours.reshape(104, 104)[~np.eye(104, dtype=bool)]) < 4
    one_shoe_to_the_next = np.bincount((rows[:-1] * 104 + rows[1:]).ravel())
    assert chi_square_z(one_shoe_to_the_next) < 4


def test_a_shuffle_made_a_few_cards_at_a_time_is_the_whole_shuffle():
    scenario, lanes, most = scenario_of("8D CSM", Plan(SPLITTER)), zeros(LANE, 1), 0
    for session in range(140):
        shoe = session  # past two blocks of picks
        work = Sessions(key=7, numbers=range(session, session + 1), rounds=shoe + 1, shoes=1000)
        compiled_engine.play(scenario, work, lanes=lanes)
        dealt = lanes["cards"][0, : lanes["start"][0]].tolist()
        whole = [card.points - 1 for card in KernelShoe(scenario.rules, 7, session, shoe)]
        assert dealt == whole[: len(dealt)]
        most = max(most, len(dealt))
    assert most > 12  # more than are shuffled at first
