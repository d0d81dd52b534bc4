"""Time a full six-deck analysis with resplits on one core, alone or beside another analyser.

    python benchmarks/analysis.py [--shoes N] [--peer COMMAND]

Each shoe is six decks less a few random cards, and is new to all. The casino game, Free Bet and
any peer take turns, after one warm-up shoe each. The peer must agree on every casino edge.

The peer stays running. For each line of ten counts (A, 2 to 9, tens) on its standard input, it
prints a line with the house edge in percent: H17, DAS, four hands, no resplit aces, 3:2, CDZ-.
"""

import random
import sys
import time
from collections.abc import Callable
from contextlib import ExitStack
from statistics import median

from measuring import one_core, options_parser, peer, report_command

from blackjack import Rules
from blackjack.analysis import house_edge
from blackjack.analysis.shoes import Counts, full_shoe

Analyser = Callable[[Counts], float]

RULES = Rules.parse("6D H17 DAS")
FREE_BET = Rules.parse("free-bet")
AGREEMENT = 1e-8  # in percent
COMMANDS = (
    "odds 8,8 --dealer T",
    "edge",
    "edge --changes",
    "edge --side-bet 21+3",
    "chart",
    "chart --rules 4D",
    "chart --rules 5CC",
    "odds 8,8 --dealer T --rules free-bet",
    "edge --rules free-bet",
    "chart --rules 'free-bet 4D'",
)


def fresh_shoes(count: int) -> list[Counts]:
    rng, full = random.Random(1), full_shoe(RULES)
    shoes: dict[Counts, None] = {}
    while len(shoes) < count:
        gone = rng.sample(range(10), counts=full, k=12)
        shoes[tuple(held - gone.count(value) for value, held in enumerate(full))] = None
    return list(shoes)


def race(analysers: dict[str, Analyser], shoes: list[Counts]) -> dict[str, list[float]]:
    """Return the seconds that each analyser takes for each shoe."""
    seconds: dict[str, list[float]] = {name: [] for name in analysers}
    for shoe in shoes:
        edges = {}
        for name, analyse in analysers.items():
            start = time.perf_counter()
            edges[name] = analyse(shoe)
            seconds[name].append(time.perf_counter() - start)
        if "peer" in edges and not abs(edges["casino"] - edges["peer"]) <= AGREEMENT:
            sys.exit(f"The analysers disagree on the shoe {shoe}: {edges}")
    return seconds


def main() -> None:
    parser = options_parser(__doc__)
    parser.add_argument("--shoes", type=int, default=30, metavar="N")
    parser.add_argument("--peer", metavar="COMMAND")
    options = parser.parse_args()
    for command in COMMANDS:
        report_command(command)

    with one_core(), ExitStack() as stack:  # before NumPy loads and counts the cores
        analysers: dict[str, Analyser] = {
            "casino": lambda shoe: 100 * house_edge(RULES, shoe),
            "free-bet": lambda shoe: 100 * house_edge(FREE_BET, shoe),
        }
        if options.peer:
            ask = stack.enter_context(peer(options.peer))
            analysers["peer"] = lambda shoe: ask(*shoe)[0]
        seconds = race(analysers, fresh_shoes(options.shoes + 1))
    warm = {name: median(times[1:]) for name, times in seconds.items()}
    for name, (first, *rest) in seconds.items():
        print(
            f"{name:<10} median {warm[name] * 1e3:6.1f} ms, fastest {min(rest) * 1e3:6.1f} ms, "
            f"warm-up {first * 1e3:4.0f} ms"
        )
    for name in list(warm)[1:]:
        print(f"{name} takes {warm[name] / warm['casino']:.1f} times as long as casino")


if __name__ == "__main__":
    main()
