"""Time the full-screen table in a pseudo-terminal, with no history and with a long one.

    python benchmarks/table.py [--rounds N]

A key is timed from being sent until the answer to it has been written to the terminal. That takes
in saving the move to disk. The cards are dealt at the instant pace, so that nothing else waits.
"""

import os
import re
import time
from collections.abc import Iterator
from contextlib import contextmanager, suppress
from decimal import Decimal
from statistics import median, quantiles

import pexpect
import psutil
from measuring import COMMAND, options_parser, report_command, scratch_home

from blackjack import Dealer, Player, Rules
from blackjack.game.record import RoundRecord, Stake
from blackjack.game.shoe import Layout
from blackjack.storage.database import Database
from blackjack.storage.players import enrol
from blackjack.storage.rounds import insert_round
from blackjack.storage.settings import write_setting

NAME, BET, KEYS, IDLE_SECONDS = "Ann", Decimal(5), 200, 5
QUESTION = re.compile(rb"Ann, (?:you have|insurance|take even)|Another round")
BETWEEN_ROUNDS = b"Another round"
ANSWERS = {b"Ann, you have": "s", BETWEEN_ROUNDS: "\r"}
ALONE = ["--rules", "casino", "--bet", str(BET), "--seat", NAME]
CROWDED = [*ALONE, "--coach", "--odds", *["--seat", "bot:basic"] * 6]


def save_history(rounds: int) -> None:
    """Real rounds, saved as the game saves them, though all in one transaction."""
    rules, player = Rules(), Player(NAME, 10**6)
    dealer = Dealer(rules, seed=1)
    with Database() as database:
        enrol(database, NAME, player.bankroll)
        write_setting(database, "pace", "instant")
        with database.writing() as sql:
            for _ in range(rounds):
                stakes, layout = (Stake(NAME, player.bankroll, BET),), Layout(tuple(dealer.shoe))
                current, actions = dealer.start_game(player), []
                while current.legal_actions:
                    actions.append(player.decide(current.view))
                    current.apply(actions[-1])
                dealer.dealers_turn()
                record = RoundRecord(rules, stakes, layout, tuple(actions))
                insert_round(sql, record, dealer.end_game(), [NAME])


@contextmanager
def terminal(arguments: list[str], columns: int = 80, rows: int = 24) -> Iterator[pexpect.spawn]:
    settings = {"TERM": "xterm-256color", "COLUMNS": str(columns), "LINES": str(rows)}
    game = pexpect.spawn(
        COMMAND[0],
        [*COMMAND[1:], *arguments],
        env=os.environ | settings,
        dimensions=(rows, columns),
        maxread=2**16,
    )
    game.delaybeforesend = game.delayafterread = None
    try:
        yield game
    finally:
        game.sendcontrol("c")
        game.read()
        game.close()


def question_on_show(game: pexpect.spawn) -> bytes:
    """Read to the end of the drawing, so that none of it is taken for the next answer."""
    drawn = game.after
    with suppress(pexpect.TIMEOUT):
        while True:
            game.expect(rb"(?s).+", timeout=0.05)
            drawn += game.after
    return QUESTION.findall(drawn)[-1]


def cpu_seconds(game: pexpect.spawn) -> float:
    return sum(psutil.Process(game.pid).cpu_times()[:2])


def first_screen() -> tuple[float, float]:
    """Seconds on the clock, and of the processor's."""
    start = time.perf_counter()
    with terminal([]) as game:
        game.expect_exact(b"Quit")
        return time.perf_counter() - start, cpu_seconds(game)


def report_keys(label: str, arguments: list[str], columns: int, rows: int) -> None:
    with terminal(arguments, columns, rows) as game:
        game.expect(QUESTION)
        times, before = [], cpu_seconds(game)
        while len(times) < KEYS or game.after != BETWEEN_ROUNDS:
            answer = ANSWERS.get(question_on_show(game), "n")
            start = time.perf_counter()
            game.send(answer)
            game.expect(QUESTION)
            times.append(1e3 * (time.perf_counter() - start))
        question_on_show(game)
        time.sleep(1)  # for any odds that are still being worked out
        after = cpu_seconds(game)
        time.sleep(IDLE_SECONDS)
        busy = cpu_seconds(game) - after
    print(
        f"  key, {label}: median {median(times):.0f} ms, "
        f"95% within {quantiles(times, n=20)[-1]:.0f} ms; "
        f"CPU {1e3 * (after - before) / len(times):.0f} ms; idle CPU {busy / IDLE_SECONDS:.1%}"
    )


def main() -> None:
    parser = options_parser(__doc__)
    parser.add_argument("--rounds", type=int, default=100_000, metavar="N")
    for rounds in (0, parser.parse_args().rounds):
        with scratch_home():
            save_history(rounds)
            print(f"With {rounds:,} saved rounds")
            clock, cpu = zip(*(first_screen() for _ in range(7)), strict=True)
            print(f"  first screen {median(clock):.2f} s; CPU {median(cpu):.2f} s")
            report_keys("one seat at 80x24", ALONE, 80, 24)
            report_keys("seven seats, coach and odds at 160x50", CROWDED, 160, 50)
            report_command("stats")


if __name__ == "__main__":
    main()
