"""The compiled progressions against plain Python, on the same cards."""

import math
from decimal import Decimal
from itertools import count

import pytest

from blackjack import Dealer, Rules
from blackjack.game.bets import Bet
from blackjack.simulation import compiled_engine
from blackjack.simulation.python_engine import KernelShoe
from blackjack.simulation.sessions import UNRECORDED, Sessions
from blackjack.strategy.bots import PlanPlayer
from tests.simulation.engines import scenario_of

UNIT, LIMIT, ROUNDS = 500, 4500, 150  # cents
RULES = Rules.parse("2D LS", max_bet=LIMIT // 100)


def martingale(history, spots):
    bet, net = history[-1]
    return UNIT if net > 0 else 2 * bet


def paroli(history, spots):
    wins = next((n for n, (_, net) in enumerate(reversed(history)) if net < 0), len(history))
    return 2 * history[-1][0] if wins % 3 else UNIT


def dalembert(history, spots):
    bet, net = history[-1]
    return bet - UNIT if net > 0 else bet + UNIT


def oscar(history, spots):
    series = 0
    for _, net in history:
        series += net
        if is_over := series >= UNIT:
            series = 0
    bet, net = history[-1]
    return (
        UNIT if is_over else min(bet + UNIT, math.ceil((UNIT - series) / spots)) if net > 0 else bet
    )


def rounds_in_python(scenario, system, key, bankroll):
    """Each round's bet on a spot, its stake and its net. A system sees no pushes."""
    player, history = PlanPlayer("Ann", Decimal(bankroll) / 100, plan=scenario.player), []
    for number in count():
        shoe = KernelShoe(RULES, key, 0, number)
        dealer = Dealer(RULES, shoe=shoe)
        while not shoe.is_spent:
            if (money := int(100 * player.bankroll)) < UNIT:
                return
            wanted = min(max(system(history, scenario.spots), UNIT), LIMIT) if history else UNIT
            bet, spots = min(wanted, money), min(scenario.spots, max(1, money // wanted))
            dealer.start_game(player, bets=[[Bet(Decimal(bet) / 100)] * spots])
            dealer.play_game()
            net = int(100 * sum(seat.net for seat in dealer.end_game().seats))
            history += [(bet, net)] * (net != 0)
            yield bet, bet * spots, net


@pytest.mark.parametrize("system", [martingale, paroli, dalembert, oscar])
@pytest.mark.parametrize("spots", [1, 2])
def test_a_progression_bets_as_described_within_the_limit_and_the_bankroll(system, spots):
    scenario, bets, ruined = scenario_of(RULES, spots=spots, progression=system.__name__), set(), 0
    for key, bankroll in enumerate([10**6, 4000, 4000, 2000, 2000]):
        rounds = [
            r
            for _, r in zip(
                range(ROUNDS), rounds_in_python(scenario, system, key, bankroll), strict=False
            )
        ]
        work = Sessions(
            key=key, numbers=range(1), rounds=ROUNDS, shoes=ROUNDS, bankroll=bankroll, points=ROUNDS
        )
        played = compiled_engine.play(scenario, work)
        path = [sum(net for _, _, net in rounds[: n + 1]) for n in range(len(rounds))]
        assert played.paths[0].tolist() == path + [UNRECORDED] * (ROUNDS - len(rounds))
        assert played.sessions[:, 0].tolist() == [len(rounds), path[-1], sum(r[1] for r in rounds)]
        bets |= {bet for bet, _, _ in rounds}
        ruined += len(rounds) < ROUNDS
    top = 4 * UNIT if system is paroli else LIMIT
    assert ruined and (max(bets) == top or (system is oscar and spots == 2))


def test_a_progression_starts_afresh_with_each_session():
    scenario = scenario_of(RULES, spots=1, progression="oscar")
    together, alone = (
        compiled_engine.play(scenario, Sessions(key=1, numbers=numbers, rounds=50, shoes=50))
        for numbers in (range(40), range(39, 40))
    )
    assert (together.sessions[:, -1] == alone.sessions[:, 0]).all()
