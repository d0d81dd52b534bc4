"""Learn the classic game from its rewards alone, by Q-learning, and judge the result exactly.

Run it with `python examples/learn_classic.py [ROUNDS]`. It needs the gym extra.
"""

import random
import sys
from collections import Counter, defaultdict

import gymnasium

from blackjack import Rules
from blackjack.analysis import basic_chart
from blackjack.gym import Observation, evaluate

STAND, HIT = 0, 1
UP_CARDS = (2, 3, 4, 5, 6, 7, 8, 9, 10, 1)
EXPLORATION = 0.5

Values = defaultdict[tuple[int, ...], list[float]]


def state(observation: Observation) -> tuple[int, ...]:
    return observation.total, observation.up_card, observation.soft


def best_action(worth: list[float]) -> int:
    return HIT if worth[HIT] > worth[STAND] else STAND


def learn(rounds: int, seed: int = 1) -> Values:
    """What standing and hitting are worth in each state."""
    env = gymnasium.make("blackjack.gym:blackjack-lab/Blackjack-v0", rules="classic")
    env.reset(seed=seed)
    rng = random.Random(seed)
    values: Values = defaultdict(lambda: [0.0, 0.0])
    visits: Counter[tuple[tuple[int, ...], int]] = Counter()
    for _ in range(rounds):
        observation, _ = env.reset()
        done = False
        while not done:
            here = state(observation)
            explore = rng.random() < EXPLORATION
            action = rng.choice((STAND, HIT)) if explore else best_action(values[here])
            observation, reward, done, _, _ = env.step(action)
            target = float(reward) if done else max(values[state(observation)])
            visits[here, action] += 1
            values[here][action] += (target - values[here][action]) / visits[here, action]
    return values


def print_chart(values: Values) -> None:
    """The learned moves, in lower case where basic strategy disagrees."""
    basic = basic_chart(Rules.parse("classic"))
    print("         2 3 4 5 6 7 8 9 T A")
    for soft, kind, totals in ((0, "Hard", range(11, 19)), (1, "Soft", range(16, 21))):
        for total in totals:
            codes = {up: "SH"[best_action(values[total, up, soft])] for up in UP_CARDS}
            row = f"{kind[0]}{total}"
            marked = [c if c == basic.code(row, up) else c.lower() for up, c in codes.items()]
            print(f"{kind} {total} ", *marked)


def main(rounds: int) -> None:
    values = learn(rounds)
    print_chart(values)
    result = evaluate(lambda seen: best_action(values[state(seen)]), rules="classic")
    print(f"House edge after {rounds:,} rounds: {result.house_edge:.2%}")
    print(f"Basic strategy: {result.basic_edge:.2%}. Best play: {result.best_edge:.2%}.")
    print(f"Distance from the best: {result.gap:.2%}")


if __name__ == "__main__":
    main(int(float(sys.argv[1])) if len(sys.argv) > 1 else 300_000)
