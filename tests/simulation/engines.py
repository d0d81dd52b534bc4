"""Random scenarios, and shoes of unusual cards, for the engines' tests."""

from contextlib import contextmanager
from decimal import Decimal
from unittest.mock import patch

from blackjack import Action, Rules
from blackjack.analysis import basic_chart
from blackjack.game.deck import FULL_DECK, VALUE_CARDS
from blackjack.simulation.kernel.tables import build_tables
from blackjack.simulation.scenario import Scenario
from blackjack.strategy.chart import CODES, PAIR_ROWS, ROWS, Chart, longer_row
from blackjack.strategy.counting import ESTIMATES, ROUNDINGS, SYSTEMS, Counting
from blackjack.strategy.indices import INSURANCE, Index
from blackjack.strategy.plan import Plan
from blackjack.strategy.ramp import Ramp

SPLITTER = Chart.build(lambda row, up: "P" if row in PAIR_ROWS else "H")
MIXES = {"usual": None, "pairs": [7, 7, 7, 7, 2, 9], "aces": [0, 0, 0, 9, 4], "low": [0, 1, 1, 2]}


def scenario_of(rules, player=None, **options):
    rules = Rules.parse(rules) if isinstance(rules, str) else rules
    player = player or Plan(basic_chart(rules))
    others = player.chart if isinstance(player, Plan) else basic_chart(Rules())
    usual = {"seats": 1, "unit": Decimal(5), "others": others}
    return Scenario(rules=rules, name="test", player=player, **usual | options)


def random_chart(rng, *, by_length=False):
    def code_at(row, up):
        codes = [code for code in CODES if row in PAIR_ROWS or Action.SPLIT not in CODES[code]]
        return rng.choice(codes + ["P"] * 8 * (row in PAIR_ROWS) + ["H"] * 3)

    totals = [row for row in ROWS if row not in PAIR_ROWS] if by_length else []
    return Chart.build(code_at, [longer_row(row, rng.randint(3, 6)) for row in totals])


def random_counter(rng, chart, ramp="-1:1.5,1:2,3:4"):
    moves = [Action.HIT, Action.STAND, Action.DOUBLE, Action.SURRENDER, Action.SPLIT]
    plays = (
        Index(rng.choice(ROWS), rng.randint(1, 10), *rng.sample(moves, 2), rng.randint(-4, 4))
        for _ in range(100)
    )
    system = rng.choice(list(SYSTEMS.values())).without_suits()
    return Plan(
        chart,
        Counting(system, rng.choice(ROUNDINGS), rng.choice(ESTIMATES)),
        (Index(INSURANCE, 1, Action.INSURE, Action.DECLINE, rng.randint(-3, 3)), *plays),
        Ramp.parse(ramp, sit_out_below=rng.choice([None, -2])),
    )


@contextmanager
def decks_of(mix):
    """Make the kernel shuffle these cards in the place of whole decks."""
    deck = [VALUE_CARDS[mix[place % len(mix)]] for place in range(52)] if mix else FULL_DECK
    build_tables.cache_clear()
    try:
        with patch("blackjack.simulation.kernel.tables.FULL_DECK", deck):
            yield
    finally:
        build_tables.cache_clear()
