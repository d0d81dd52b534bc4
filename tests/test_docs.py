"""The manual's examples run, and the names and links in it exist."""

import dataclasses
import doctest
import importlib
import json
import re
import runpy
import shlex
from pathlib import Path

import pytest

import blackjack
from blackjack.game.cards import FaceDownCard
from blackjack.game.moves import Move
from blackjack.game.seat import Seat
from blackjack.game.shoe import Shoe
from blackjack.variants import FreeBet
from blackjack.variants.side_bets.kinds import SIDE_BETS

ROOT = Path(__file__).parent.parent
PAGES = [ROOT / "README.md", *sorted((ROOT / "docs").glob("*.md"))]
BLOCK = re.compile(r"(?:<!-- file: (\S+) -->\n)?```(\w+)\n(.*?)```", re.DOTALL)
CLASSES = {name: getattr(blackjack, name) for name in blackjack.__all__} | {
    "Shoe": Shoe,
    "Seat": Seat,
    "Move": Move,
    "FreeBet": FreeBet,
    "FaceDownCard": FaceDownCard,
}
each_page = pytest.mark.parametrize("page", PAGES, ids=lambda page: page.name)


def read(name):
    return (ROOT / "docs" / name).read_text(encoding="utf-8")


def has_member(owner, name):
    """Whether the class has it, or each of its objects does."""
    if dataclasses.is_dataclass(owner) and name in {f.name for f in dataclasses.fields(owner)}:
        return True
    dealer = blackjack.Dealer()
    player = blackjack.Player()
    current = dealer.start_game(player)
    samples = [dealer, dealer.shoe, player, current, *vars(current)["_seats"]]
    return any(hasattr(each, name) for each in [owner, *(s for s in samples if type(s) is owner)])


@each_page
def test_the_examples_run(page, cli, tmp_path, monkeypatch):
    """A block of JSON is what the command before it prints. Text blocks are not run."""
    monkeypatch.chdir(tmp_path)
    monkeypatch.syspath_prepend(tmp_path)
    names, last = {}, None
    for file, language, text in BLOCK.findall(page.read_text(encoding="utf-8")):
        if file:
            Path(file).write_text(text, encoding="utf-8")
        elif language == "sh":
            for line in text.splitlines():
                program, *arguments = shlex.split(line, comments=True)
                last = cli(*arguments)
                assert (program, last.status) == ("blackjack", 0), f"{line}\n{last.err}"
        elif language == "json":
            assert last.json == json.loads(text)
        elif language == "python":
            exec(text, names)
        elif language == "pycon":
            test, report = doctest.DocTestParser().get_doctest(text, names, page.name, "", 0), []
            failed, _ = doctest.DocTestRunner().run(test, out=report.append, clear_globs=False)
            assert not failed, "".join(report)
            names = test.globs
        else:
            assert language in ("text", "mermaid")


@each_page
def test_the_links_lead_somewhere(page):
    for path, anchor in re.findall(r"\]\(([^)#]*)#?([^)]*)\)", page.read_text(encoding="utf-8")):
        target = page.parent / path if path else page
        assert target.exists()
        if anchor:
            headings = re.findall("^#+ (.+)", target.read_text(encoding="utf-8"), re.MULTILINE)
            assert anchor in [heading.lower().replace(" ", "-") for heading in headings]


def test_the_class_diagram_has_real_names():
    classes = dict(re.findall(r"class (\w+) \{(.*?)\}", read("design.md"), re.DOTALL))
    assert classes.keys() >= {"Card", "Deck", "Hand", "Player", "Dealer", "Round", "Seat", "Rules"}
    for name, members in classes.items():
        assert [m for m in re.findall(r"\w+", members) if not has_member(CLASSES[name], m)] == []
    links = re.findall(r'^ +(\w+) \S*(?:--|\.\.)\S* (?:".*" )?(\w+)', read("design.md"), re.M)
    assert {name for link in links for name in link} == classes.keys()


def test_the_sequence_diagram_has_real_calls():
    calls = re.findall(r"\w->>(\w+): (\w+)\(\)", read("design.md"))
    assert len(calls) == len(re.findall(r"\w->>", read("design.md"))) > 0
    assert [call for call in calls if not hasattr(CLASSES[call[0]], call[1])] == []


def test_the_api_page_lists_exactly_what_is_exported():
    _, *sections = read("api.md").split("\n### ")
    assert sections
    for section in sections:
        module, listed = importlib.import_module(section.split("`")[1]), set()
        for names, members in re.findall(r"^\| (`.+?) \| (.+) \|$", section, re.MULTILINE):
            names = re.findall(r"`(\w+)[^`]*`", names)
            listed.update(names)
            owner = getattr(module, names[0])
            if len(names) == 1 and isinstance(owner, type) and members.startswith("`"):
                words = re.findall(r"`(\w+)`", members.partition(". ")[0])
                assert [word for word in words if not has_member(owner, word)] == []
        assert listed == set(module.__all__)


def test_the_rules_page_has_the_tables_that_its_script_makes():
    script = runpy.run_path(str(ROOT / "scripts" / "make_rules_tables.py"))
    assert script["presets"]() in read("rules.md")
    assert script["options"]() in read("rules.md")


def test_the_rules_page_has_the_real_side_bets():
    rows = re.findall(r"^\| `([\w+-]+)` \|.+\| ([\d/]+) \|$", read("rules.md"), re.MULTILINE)
    assert [f"{name}:{pays}" for name, pays in rows] == [str(k()) for k in SIDE_BETS.values()]
