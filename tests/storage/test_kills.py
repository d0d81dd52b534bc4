"""A real game, killed without warning again and again."""

import json
import random
import signal
import subprocess
import sys
from pathlib import Path
from subprocess import PIPE

import pytest

from blackjack.storage import history
from blackjack.storage.database import Database
from blackjack.storage.players import get_player
from blackjack.storage.rounds import load_open_round

KILLS, BANKROLL = 40, 100_000
GAME = ["--rules", "strip", "--bet", "7.50", "--bankroll", str(BANKROLL), "--json"]
GAME += ["--seat", "Ann", "--seat", "bot:basic", "--seat", "Bob"]
GAME += ["--spots", "2", "--side-bet", "21+3", "--side-stake", "1"]


@pytest.fixture
def play_until_killed(tmp_path):
    """It gives the rounds whose results were printed."""
    answers = tmp_path / "answers"
    command = [sys.executable, Path(__file__).with_name("killer.py"), answers, *GAME]

    def play(rng):
        answers.write_text("\n".join(rng.choices("hssdprny", k=5_000)))
        print(rng.random(), file=killer.stdin, flush=True)
        ended = json.loads(killer.stdout.readline())
        assert ended["status"] == -signal.SIGKILL, "the game ended before it was killed"
        return [json.loads(line) for line in ended["lines"] if line.endswith("\n")]

    with subprocess.Popen(command, stdin=PIPE, stdout=PIPE, text=True) as killer:
        yield play


def check_books(database, name):
    player = get_player(database, name)
    rounds, bankroll = list(history.all_rounds(database, player)), BANKROLL
    for past in rounds:
        bankroll += past.net
        assert past.bankroll == bankroll
    assert (player.bankroll, player.all_rounds.rounds) == (bankroll, len(rounds))
    assert player.all_rounds.wins == sum(past.net > 0 for past in rounds)
    return player, rounds


def test_money_and_history_are_consistent_after_every_kill(play_until_killed):
    rng, known, unfinished, resumed = random.Random(1), 0, None, 0
    for _ in range(KILLS):
        shown = play_until_killed(rng)
        with Database() as database:
            database.check()
            (ann, rounds), (bob, bobs) = (check_books(database, name) for name in ("Ann", "Bob"))
            assert [past.id for past in rounds] == [past.id for past in bobs]
            assert ann.open_round == bob.open_round

            new, known = rounds[known:], len(rounds)
            assert len(new) - len(shown) in (0, 1)  # a round is saved before it is shown
            for past, line in zip(new, shown, strict=False):
                assert [card.code for card in past.dealer] == line["dealer"]["cards"]
                assert float(past.bankroll) == line["seats"][0]["bankroll"]
                first, second, *_ = history.replay(database, past.id)[-1].event.result.seats
                assert first.net + second.net == past.net

            if unfinished:
                finished, resumed = history.load_round(database, new[0].id), resumed + 1
                dealt = finished.layout.cards
                assert dealt == unfinished.layout.cards[: len(dealt)]
                assert finished.actions[: len(unfinished.actions)] == unfinished.actions
            unfinished = ann.open_round and load_open_round(database, ann.open_round).record
    assert resumed > 0
