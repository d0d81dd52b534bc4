"""The game as a real process, on terminals and pipes."""

import os
import re
import subprocess
import sys

import pexpect
import pytest

from tests.cli.commands import spawn
from tests.patience import PATIENCE

COMMAND = [sys.executable, "-m", "blackjack"]


def ending(game):
    game.expect(pexpect.EOF)
    game.close()
    return game.exitstatus, game.before


def test_a_whole_game_on_a_terminal():
    game = spawn("--plain", "--rules", "casino", "--seat", "Ann", "--cards", "8 6 8 T 3 9 T K")
    for question, answer in [
        ("Enter for 5", "20"),
        ("you have 16", "p"),
        ("you have 11", "d"),
        ("you have 18", "s"),
        ("Enter for 20", "q"),
    ]:
        game.expect_exact(question)
        game.sendline(answer)
    status, said = ending(game)
    assert status == 0
    assert "net +60, bankroll 1,060" in said


@pytest.mark.parametrize("key", ["c", "d"])
def test_control_keys_leave_cleanly(key):
    game = spawn("--plain", "--seed", "1")
    game.expect_exact("(s)tand")
    game.sendline("s")
    game.expect_exact("another round")
    game.sendcontrol(key)
    status, said = ending(game)
    assert status == 0
    assert "After 1 round" in said
    assert "Traceback" not in said


def test_a_ctrl_c_that_just_misses_the_read_is_not_lost():
    """`interrupt_main` does what such a signal does: it leaves a flag, and wakes nothing."""
    script = (
        "import _thread, signal, threading\n"
        "from blackjack.ui.line.prompts import _read_line\n"
        "signal.signal(signal.SIGINT, signal.default_int_handler)\n"
        "threading.Timer(0.1, _thread.interrupt_main).start()\n"
        "_read_line()"
    )
    _, said = ending(
        pexpect.spawn(sys.executable, ["-c", script], encoding="utf-8", timeout=PATIENCE)
    )
    assert "KeyboardInterrupt" in said


def test_ctrl_c_leaves_a_bot_that_never_answers_and_ignores_it(tmp_path):
    bot = tmp_path / "stuck.py"
    bot.write_text(
        "import time\nfrom blackjack import Player\nclass Stuck(Player):\n"
        "    def decide(self, view):\n        while True:\n"
        "            try: time.sleep(9)\n            except BaseException: pass\n"
    )
    game = spawn("--plain", "--seat", f"bot:{bot}:Stuck", "--cards", "2 9 3 8")
    game.expect_exact("Waiting for Stuck")
    game.sendcontrol("c")
    status, said = ending(game)
    assert (status, "Traceback" in said) == (0, False)


@pytest.mark.parametrize(("environment", "coloured"), [({}, True), ({"NO_COLOR": "1"}, False)])
def test_colour(environment, coloured):
    _, said = ending(spawn("--plain", "--seat", "bot:under-19", "--rounds", "1", **environment))
    assert bool(re.search(r"\x1b\[(\d+;)*[34]\d[;m]", said)) is coloured


def test_an_ascii_terminal_and_bytes_that_are_not_text():
    done = subprocess.run(
        [*COMMAND, "--seat", "Zoë", "--cards", "KH 9S QD 8C"],
        input=b"\xff\xfe\ns\n",
        capture_output=True,
        env={**os.environ, "PYTHONIOENCODING": "ascii"},
    )
    assert (done.returncode, done.stderr) == (0, b"")
    assert done.stdout.isascii()
    assert b"|  H  |" in done.stdout
    assert b"wins with 20" in done.stdout


@pytest.mark.parametrize("options", [[], ["--json"]])
def test_a_closed_pipe_ends_the_game_quietly(options, tmp_path):
    command = [*COMMAND, "--seat", "bot:under-19", "--rounds", "1000000", *options]
    with (
        (tmp_path / "errors").open("wb") as errors,
        subprocess.Popen(command, stdout=subprocess.PIPE, stderr=errors) as game,
    ):
        game.stdout.readline()
        game.stdout.close()
    assert game.returncode == 0
    assert b"Error" not in (tmp_path / "errors").read_bytes()
