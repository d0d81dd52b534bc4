"""Loading a user's bot, and reporting what goes wrong in it."""

import pickle
import re
import sys
import threading
from textwrap import dedent, indent

import pytest

from blackjack import Dealer, InputError
from blackjack.files.bot_file import BotFile
from blackjack.files.user_code import UserCode
from blackjack.testing import stacked_dealer

IMPORTS = "from blackjack import Action, Player\n"


def load_bot(spec, name, bankroll=1000):
    return BotFile.read(spec).player(name, bankroll)


@pytest.fixture(autouse=True)
def scratch(tmp_path, monkeypatch):
    monkeypatch.chdir(tmp_path)
    monkeypatch.setattr(sys, "path", list(sys.path))


@pytest.fixture
def play(tmp_path):
    """Play 10,6 against a 9 with a class whose body begins on line 3."""

    def play_one_round(body, cards="TS 9H 6D 8C 5S"):
        source = IMPORTS + "class Bot(Player):\n" + indent(dedent(body).strip(), "    ")
        (tmp_path / "bot.py").write_text(source)
        return stacked_dealer(cards, "casino").play(load_bot("bot.py:Bot", "Ann", 100)).seats[0]

    return play_one_round


@pytest.mark.parametrize(
    "body",
    [
        "pass",
        "def __init__(self): self.notes = []",
        "def __init__(self): super().__init__('Me', 5)",
        "def __init__(self, who, limit=3): super().__init__(who)",
        "def __init__(self, name, bankroll): super().__init__(name, bankroll)",
        "def __init__(self, *args, **options): super().__init__(*args, **options)",
        "def __init__(self, **options): super().__init__(**options)",
        "def decide(self, view): return 'hit' if self.score < 17 else 'stand'",
        "def take_card(self, card): self.bankroll += 1000",
        "def bet(self, view): return 5.0",
    ],
)
def test_bots_that_work(play, body):
    seat = play(body)
    assert (seat.name, seat.bankroll, seat.hands[0].hand.score) == ("Ann", 105, 21)


@pytest.mark.parametrize(
    ("body", "message"),
    [
        ("def decide(self, view):\n  x = 0\n  1 / x", r"line 5: .*ZeroDivisionError with 10♠ 6♦"),
        ("def decide(self, view):\n  raise SystemExit(0)", r"line 4: Bot raised SystemExit with"),
        (
            "def decide(self, view):\n  if view.bet:\n    return Action.SPLIT\n  return Action.HIT",
            r"line 5: Bot chose 'split' with 10♠ 6♦ \(16\) against 9♥.*hit, stand, double",
        ),
        ("def decide(self, view):\n  return [1]", r"line 4: Bot chose '\[1\]'"),
        ("def decide(self):\n  pass", r"line 2: Bot raised TypeError with 10♠"),
        ("def wants_to_hit(self):\n  pass", r"line 2: Bot raised TypeError with 10♠"),
        ("def bet(self, view):\n  return 2", r"line 4: .*limits"),
        ("def bet(self, view):\n  return 200", r"line 4: .*more than the bankroll"),
        ("def bet(self, view):\n  return None", r"line 4: .*must be a number"),
        ("def __init__(self):\n  raise KeyError(1)", r"line 4: Bot raised KeyError on being made"),
        ("def __init__(self, a, b, c):\n  pass", r"line 2: Bot raised TypeError on being made"),
        ("def decide(self, view)\n  pass", r"line 3: Bot raised SyntaxError"),
        ("import no_such_module", r"line 3: Bot raised ModuleNotFoundError"),
    ],
)
def test_faults_name_the_file_and_the_line(play, body, message):
    with pytest.raises(InputError, match="^bot.py, " + message):
        play(body)


def test_forgetting_insurance_is_explained(play):
    with pytest.raises(InputError, match=r"Insurance is on offer.*insure, decline"):
        play("def decide(self, view): return Action.STAND", "TS AH 6D 8C")


@pytest.mark.parametrize(
    ("spec", "message"),
    [
        ("bots.py", "FILE.py:Class"),
        ("other.py:Careful", "does not exist"),
        ("bots.py:Carefull", "Did you mean Careful?"),
        ("bots.py:Stranger", "not a kind of Player"),
    ],
)
def test_a_class_that_is_not_there(tmp_path, spec, message):
    (tmp_path / "bots.py").write_text(IMPORTS + "class Careful(Player): ...\nclass Stranger: ...")
    with pytest.raises(InputError, match=message):
        load_bot(spec, "Ann")


def test_a_file_can_import_its_neighbour_and_its_main_block_is_not_run(tmp_path):
    (tmp_path / "folder").mkdir()
    (tmp_path / "folder" / "bot_neighbour.py").write_text("LIMIT = 12")
    (tmp_path / "folder" / "bot.py").write_text(
        IMPORTS + "from bot_neighbour import LIMIT\nclass Bot(Player):\n"
        "    def wants_to_hit(self, view): return self.score < LIMIT\n"
        "if __name__ == '__main__': raise SystemExit"
    )
    result = stacked_dealer("TS 9H 3D 8C").play(load_bot("folder/bot.py:Bot", "Ann"))
    assert result.seats[0].hands[0].hand.score == 13


def write_bot(tmp_path, body):
    source = IMPORTS + "class Bot(Player):\n" + indent(dedent(body).strip(), "    ")
    (tmp_path / "bot.py").write_text(source)
    return BotFile.read("bot.py:Bot")


@pytest.mark.filterwarnings("error")
def test_a_missing_return_is_one_plain_note(tmp_path):
    file, notes = write_bot(tmp_path, "limit = 17\ndef wants_to_hit(self, view): self.limit"), []
    dealer, bot = Dealer("casino", seed=1), file.player("Ann", 1000, on_note=notes.append)
    for _ in range(10):
        dealer.play(bot)
    assert len(notes) == 1
    assert notes[0].startswith("bot.py, line 4: Bot.wants_to_hit returned None")


@pytest.mark.filterwarnings("error")
def test_a_near_miss_name_is_told_once_and_not_again_by_a_worker(tmp_path):
    notes = []
    file = write_bot(tmp_path, "def want_to_hit(self, view): return True").checked(notes.append)
    pickle.loads(pickle.dumps(file)).player("Ann", 1000, on_note=notes.append)
    assert len(notes) == 1
    assert re.fullmatch(r"bot.py, line 3: Bot.want_to_hit .* Did you mean wants_to_hit\?", notes[0])


def test_an_illegal_move_from_wants_to_hit_names_its_line(play):
    with pytest.raises(InputError, match=r"^bot.py, line 5: Bot chose 'split'"):
        play("def wants_to_hit(self, view):\n  move = Action.SPLIT\n  return move")


@pytest.mark.parametrize(
    ("move", "outcome"), [("STAND", "win"), ("HIT", "bust"), ("SURRENDER", "surrender")]
)
def test_a_playing_move_declines_early_surrender(tmp_path, move, outcome):
    bot = write_bot(tmp_path, f"def decide(self, view): return Action.{move}").player("Ann", 100)
    seat = stacked_dealer("T T 6 6 T", "6D ES").play(bot).seats[0]
    assert seat.hands[0].outcome == outcome


def test_nonsense_at_early_surrender_is_explained(tmp_path):
    bot = write_bot(tmp_path, "def decide(self, view): pass").player("Ann", 100)
    with pytest.raises(InputError, match=r"Early surrender is on offer.*surrender, decline"):
        stacked_dealer("T T 6 6 T", "6D ES").play(bot)


def test_a_bot_that_is_thinking_does_not_take_another_threads_output(capsys):
    source = UserCode("bot.py", "Bot", "", ".")
    stdout, thinking, released = sys.stdout, threading.Event(), threading.Event()

    def think():
        thinking.set()
        released.wait()
        print("slow bot")

    thread = threading.Thread(target=source.run, args=(think, str))
    thread.start()
    thinking.wait()
    source.run(lambda: print("quick bot"), str)
    print("the table")
    released.set()
    thread.join()
    assert capsys.readouterr() == ("the table\n", "quick bot\nslow bot\n")
    assert sys.stdout is stdout
