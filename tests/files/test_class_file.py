import pickle
import re
import subprocess
import sys
from textwrap import indent

import pytest

from blackjack import Action, InputError, Player, Rules
from blackjack.files.rule_file import load_rules, load_side_bets
from blackjack.files.saved_tables import save_table
from blackjack.table.setup import Setup
from blackjack.testing import stacked_dealer
from blackjack.variants.compiler import nearest_modelled, why_unmodelled

HEAD = "from blackjack import *\nfrom blackjack.variants import *\nclass Mine({base}):\n"
EARLY = "def early_verdict(self, hand):\n    if hand.score == 16:\n        {}\n    return super().early_verdict(hand)"  # noqa: E501
SIDE = 'categories, usual_pays = ("a", "b"), (2, 1.5)\ndef fits(self, deal):\n    {}'
STANDS_ON_16 = "def dealer_hits(self, hand):\n    return hand.score < 16"


@pytest.fixture
def write(tmp_path):
    """Write a class whose body begins at line 4, and return its name for `--rules`."""

    def write_class(body, base="Rules", top=""):
        path = tmp_path / "my rules.py"
        path.write_text(top + HEAD.format(base=base) + indent(body, "    ") + "\n")
        return f"{path}:Mine"

    return write_class


def test_shorthand_and_changes_go_on_top_of_the_class(write):
    named = write(
        "bonus: int = 2\ndecks = 4\ndef dealer_hits(self, hand):\n    return self.bonus > 9"
    )
    rules = load_rules(f"{named} S17, bonus=3", ["min_bet=10"])
    assert (rules.name, rules.decks, rules.hit_soft_17) == ("Mine", 4, False)
    assert (rules.bonus, rules.min_bet) == (3, 10)
    assert str(load_rules(f"{named} strip")) == "Mine 6D S17 LS RSA"


def test_a_windows_path_is_a_path():
    with pytest.raises(InputError, match=r"'C:\\\\My Games\\\\rule.py' does not exist"):
        load_rules(r"C:\My Games\rule.py:Mine 2D")


def test_a_file_without_its_class_is_told_what_to_add(write):
    with pytest.raises(InputError, match=r"as in '.*my rules.py:Mine'"):
        load_rules(write("pass").removesuffix(":Mine"))


def test_the_version_follows_the_source_and_the_neighbours_that_it_imports(write, tmp_path):
    versions = []
    for body, limit in [("pass", 1), ("pass", 1), (STANDS_ON_16, 1), (STANDS_ON_16, 2)]:
        (tmp_path / "my_limits.py").write_text(f"LIMIT = {limit}")
        versions.append(load_rules(write(body, top="from my_limits import LIMIT\n")).version)
    assert versions[0] == versions[1]
    assert len(set(versions)) == 3


def test_rules_travel_to_a_process_that_lacks_the_file(write, tmp_path):
    rules = load_rules(write(STANDS_ON_16), ["decks=2"])
    (side_bet,) = load_side_bets([write(SIDE.format("return True, True"), "SideBet") + ":7/3"])
    (tmp_path / "my rules.py").unlink()
    assert pickle.loads(pickle.dumps((rules, side_bet))) == (rules, side_bet)
    script = (
        "import pickle, sys, blackjack; rules, bet = pickle.load(sys.stdin.buffer);"
        "print(rules, rules.version, rules.dealer_hits(blackjack.Hand.parse('K 6')), bet)"
    )
    data = pickle.dumps((rules, side_bet))
    done = subprocess.run(
        [sys.executable, "-c", script], input=data, capture_output=True, check=True
    )
    assert done.stdout.decode().split() == ["Mine", "2D", rules.version, "False", "Mine:7/3"]


@pytest.mark.parametrize(
    ("body", "base", "message"),
    [
        ("def moves(self)\n    pass", "Rules", "line 4: Mine raised SyntaxError"),
        ("decks = 99", "Rules", "line 3: Mine raised .*decks must be"),
        ("pass", "Player", "line 3: Mine is not a kind of Rules"),
        ("def dealer_hit(self, hand):\n    return True", "Rules", "line 4: .*mean `dealer_hits`"),
        ("hit_soft17: bool = False", "Rules", "line 4: .*mean `hit_soft_17`"),
        ("dealer_hits = False", "Rules", "define `dealer_hits` as a method"),
        ("def most_hands(self):\n    return 2", "Rules", "line 4: .*`@property`"),
        ("def __init__(self):\n    pass", "Rules", "line 4: .*no `__init__`"),
        ('placard = ("Fun")', "Rules", "`placard` as a tuple"),
        ("def early_verdict(self, hand):\n    pass", "Rules", r"line 4: .*return super\(\)"),
    ],
)
def test_a_mistake_is_found_on_loading(body, base, message, write):
    with pytest.raises(InputError, match=message):
        load_rules(write(body, base))


def test_a_member_that_nothing_uses_gets_a_note(write):
    notes = []
    helper = "def is_low(self, hand):\n    return hand.score < 16\n"
    used = "def dealer_hits(self, hand):\n    return self.is_low(hand)\n"
    load_rules(write(f"{helper}{used}def jackpot(self):\n    pass"), on_note=notes.append)
    assert [note.partition(", line ")[2][:21] for note in notes] == ["8: Mine has `jackpot`"]


IN_PLAY = [
    (EARLY.format("1 / 0"), "line 6: Mine raised ZeroDivisionError"),
    (EARLY.format("exit()"), "line 6: Mine raised SystemExit"),
    (EARLY.format("return hand.scor"), "line 6: Mine raised AttributeError"),
    (EARLY.format("return True"), "line 6: Mine returned True .* a Verdict"),
    (EARLY.format("return Outcome.WIN"), "line 6: Mine returned .*WIN.* a Verdict"),
    (EARLY.format('return Verdict("win", "a", "b")'), "line 6: .* a Verdict"),
    (EARLY.format('return Verdict(Outcome.WIN, "a", "b", "3:2")'), "line 6: .*`pays`"),
    (EARLY.format('return Verdict(Outcome.LOSE, "a", "b", 1)'), "line 6: .*from -1 to 0"),
    (EARLY.format('return Verdict(Outcome.LOSE, "a", "b", -2)'), "line 6: .*from -1 to 0"),
    ("def may_double(self, hand):\n    hand.score == 11", "line 5: .*is a return missing"),
    ("def may_split(self):\n    return True", "line 4: Mine raised TypeError"),
    ("def moves(self, hand, dealer):\n    return [Action.HIT]", "line 5: .*tuple of moves"),
    ("def showdown(self, hand, dealer):\n    pass", "line 5: .*is a return missing"),
]


class Stander(Player):
    def decide(self, view):
        return Action.STAND


@pytest.mark.parametrize(("body", "message"), IN_PLAY)
def test_a_mistake_in_play_names_the_line_and_the_hand_and_costs_nothing(body, message, write):
    rules, ann = load_rules(write(body)), Stander("Ann")
    with pytest.raises(InputError, match=f"my rules.py, {message}") as caught:
        stacked_dealer("KS 9H 6D 9C", rules).play(ann)
    assert "K♠ 6♦ (16)" in str(caught.value)
    assert ann.bankroll == 1000
    with pytest.raises(InputError, match=f"my rules.py, {message}") as caught:
        why_unmodelled(rules)
    assert "♠" in str(caught.value)


def test_the_guard_lets_the_compiler_find_out_what_a_rule_looks_at(write):
    assert not why_unmodelled(load_rules(write(EARLY.format("len(hand), hand.points"))))
    suited = load_rules(write(EARLY.format("hand.cards[0].suit")))
    assert "no suits" in why_unmodelled(suited)
    assert nearest_modelled(suited) == Rules()


def test_a_users_own_move_is_guarded_too(write):
    top = "from blackjack.game.moves import *\nclass Odd(Move):\n    def play(self, hand):\n        1 / 0\n"  # noqa: E501
    body = "def moves(self, hand, dealer):\n    return HIT, Odd(STAND.action, STAND.verb)"
    with pytest.raises(InputError, match="line 4: Odd raised ZeroDivisionError in `play` with K♠"):
        stacked_dealer("KS 9H 6D 9C", load_rules(write(body, top=top))).play(Stander("Ann"))


def test_rules_may_refuse_their_own_options(write):
    named = write(
        "def check(self):\n    if self.decks < 2:\n        raise InputError('Two decks.')"
    )
    with pytest.raises(InputError, match=r"^Two decks"):
        load_rules(f"{named} 1D")


def test_what_the_file_prints_goes_to_standard_error(write, cli):
    named = write(EARLY.format("print('sixteen')"), top="print('loading')\n")
    game = ("--cards", "K 9 6 9", "--bet", 5, "--rounds", 1, "--json")
    done = cli("play", "--rules", named, *game, answers=["s"])
    assert done.json["seats"][0]["net"] == -5
    assert "loading" in done.err
    assert "sixteen" in done.err


@pytest.mark.parametrize(
    ("body", "message"),
    [
        (SIDE.format("return True"), "line 6: .*True in `fits` with K♠ 6♦ .16. against 9♥.* 2 cat"),
        (SIDE.format("return (True,)"), "line 6: .* 2 categories"),
        (SIDE.format("return deal.third"), "line 6: Mine raised AttributeError .* K♠ 6♦"),
        (SIDE.format("pass").replace("fits", "fit"), "line 5: .*mean `fits`"),
        (SIDE.format("pass").replace("1.5", "'3:2'"), "line 3: Mine cannot pay '3:2'"),
        (SIDE.format("pass").replace(", 1.5", ""), "line 3: Mine needs `usual_pays`"),
        ("pass", "line 3: Mine needs a method `fits"),
    ],
)
def test_a_mistake_in_a_side_bet(body, message, write, cli):
    game = ("--cards", "KS 9H 6D 9C", "--bet", 5, "--side-stake", 1, "--rounds", 1)
    done = cli("play", "--side-bet", write(body, "SideBet"), *game, answers=["s"])
    assert done.status == 2
    assert re.search(message, done.err)


def test_stored_text_never_runs_a_file(write, tmp_path):
    mark = tmp_path / "ran"
    named = write("pass", top=f"open({str(mark)!r}, 'w').close()\n")
    rule_file = tmp_path / "table.toml"
    rule_file.write_text(f"game = '{named}'")
    stored = Setup(rules=Rules()).to_stored()
    for read in (
        lambda: load_rules(str(rule_file)),
        lambda: Rules.parse(named),
        lambda: Setup.from_stored(stored | {"rules": named}),
        lambda: Setup.from_stored(stored | {"side_bets": [named]}),
    ):
        with pytest.raises(InputError):
            read()
    assert not mark.exists()
    with pytest.raises(InputError, match=r"cannot be kept .* code"):
        save_table("mine", load_rules(named))
    assert mark.exists()


def test_a_side_bet_may_build_on_another_and_give_its_pays_by_that_name(write):
    top = "from blackjack.variants.side_bets.kinds import PerfectPairs\n"
    (side_bet,) = load_side_bets([write("pays = 30, 10, 4.5", "PerfectPairs", top)])
    assert str(side_bet) == "Mine:30/10/4.5"
