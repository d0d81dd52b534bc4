"""`compare FOLDER`, on a folder as a teacher has it."""

import csv
import json
import sys

import pytest
from bs4 import BeautifulSoup

from blackjack.analysis import basic_chart, house_edge
from blackjack.simulation import compare
from blackjack.simulation.workers import Pool

ODD_NAME = "=1+1 & $a$"
RICH, MEAN = (f"{ODD_NAME}.py:{name}" for name in ("Rich", "Mean"))


def bot(body, method="wants_to_hit", before=""):
    """The body is on line 5."""
    return (
        f"from blackjack import Player\n{before}\nclass Bot(Player):\n"
        f"    def {method}(self, view):\n        {body}\n"
    )


HELPED = bot("return view.hand.score < helpers.LIMIT", before="import helpers")
FILES = {
    "Ann Lee/bot.py": HELPED,
    "Ann Lee/helpers.py": "LIMIT = 17",
    "Zoë/bot.py": HELPED,
    "Zoë/helpers.py": "LIMIT = int(open('limit.txt').read()); open('limit.txt', 'w').write('5')",
    "Zoë/limit.txt": "20",
    f"{ODD_NAME}.py": "from shy import Bot as Shy\n"
    "class _Base(Shy):\n    def wants_to_hit(self, view): return view.hand.score < 17\n"
    "class Rich(_Base):\n    def bet(self, view): return 100\n"
    "class Mean(_Base):\n    def bet(self, view): print(view.bankroll); return 5\n",
    "shy.py": bot("return 0", "bet"),
    "chart.csv": basic_chart("casino").to_csv().replace("Dh", "H"),
    "notes.txt": "Due on Friday",
    "__pycache__/old.py": bot("return True"),
    "prose.py": "To do: all of it!",
    "unloaded.py": bot("return True", before="import no_such_module"),
}
FAULTS = {
    "raises": ("raise KeyError('<script>')", "raised KeyError"),
    "exits": ("exit()", "raised SystemExit"),
    "vanishes": ("__import__('os')._exit(0)", "ended its process"),
    "loops": ("while True: pass", "took more than 1 s"),
    "floods": ("while True: print('x' * 1000)", "flooded its output"),
} | ({"eats": ("bytes(600 * 2**20)", "ran out of memory")} if sys.platform == "linux" else {})


@pytest.fixture(scope="module")
def folder(tmp_path_factory):
    top = tmp_path_factory.mktemp("homework")
    faulty = {f"{name}.py": bot(body) for name, (body, _) in FAULTS.items()}
    for name, text in (FILES | faulty).items():
        (top / name).parent.mkdir(exist_ok=True)
        (top / name).write_text(text, encoding="utf-8")
    return top


@pytest.fixture(scope="module")
def result(folder):
    return compare(folder, rounds=1500, seed=1, time_limit=1, workers=2, out=folder / "out.csv")


def test_equals_share_a_rank_whatever_their_stakes(result):
    ranks = {each["strategy"]: each["rank"] for each in result.report["ranking"]}
    equals = ["Ann Lee/bot.py:Bot", RICH, MEAN]
    assert ranks == {"chart.csv": 1, **dict.fromkeys(equals, 2), "Zoë/bot.py:Bot": 5}
    assert (result.report["unranked"], result.report["skipped"]) == (["shy.py:Bot"], ["notes.txt"])


def test_each_failure_has_its_file_line_and_hand(result):
    errors = {each["strategy"]: each["error"] for each in result.report["failed"]}
    for name, (_, words) in FAULTS.items():
        error = errors.pop(f"{name}.py:Bot")
        assert error.startswith(f"{name}.py, line 5: Bot {words} with ") and "against" in error
    assert errors.pop("prose.py").startswith("prose.py, line 1")
    assert errors.pop("unloaded.py:Bot").startswith("unloaded.py, line 2")
    assert not errors


def test_a_bot_does_as_it_would_alone_and_leaves_the_folder_as_it_was(result, folder):
    alone = compare("basic", f"{folder}/{RICH}", rounds=1500, seed=1, workers=1).report
    (ours,) = (each for each in result.report["differences"] if each["strategy"] == RICH)
    assert ours == alone["differences"][0] | {"strategy": RICH}
    assert (folder / "Zoë" / "limit.txt").read_text() == "20"


def test_the_price_of_a_kind_of_decision_is_what_it_adds_to_the_edge(result):
    worst = {each["strategy"]: each.get("mistakes") for each in result.report["strategies"]}
    basic = basic_chart("casino")
    hits_11 = basic.build(lambda row, up: "H" if row == "H11" else basic.code(row, up))
    exact = 100 * (house_edge("casino", strategy=hits_11) - house_edge("casino", strategy=basic))
    assert worst["chart.csv"][0]["cost_pct"] == pytest.approx(exact)
    (eleven,) = (each for each in worst[RICH] if each["situation"].startswith("hard 11"))
    assert (eleven["played"], eleven["better"]) == ("hit", "double")
    assert eleven["cost_pct"] == pytest.approx(exact, rel=0.3)  # it is met about 70 times


def test_names_stay_text(result, folder):
    with (folder / "out.csv").open(encoding="utf-8-sig") as file:
        rows = {row["strategy"]: row for row in csv.DictReader(file)}
    assert rows[f"'{RICH}"]["rank"] == "2"
    assert float(rows["basic"]["ev_per_round"]) < 0
    assert "KeyError" in rows["raises.py:Bot"]["error"]
    page = BeautifulSoup(result._repr_html_(), "html.parser")
    assert ODD_NAME in page.text and "<script>" in page.text and not page.script


def test_ctrl_c_ranks_those_that_have_finished(cli, tmp_path, monkeypatch):
    def stop_after_one(pool, task, entries):
        yield 0, task(entries[0])
        raise KeyboardInterrupt

    monkeypatch.setattr(Pool, "as_finished", stop_after_one)
    monkeypatch.setattr(Pool, "can_receive", lambda pool, value: True)
    for name in "ab":
        (tmp_path / f"{name}.csv").write_text(basic_chart("casino").to_csv())
    run = cli("compare", tmp_path, "--rounds", 1000, "--out", tmp_path / "page.html")
    assert run.status == 130 and "1     a.csv" in run.out and "was stopped before" in run.out
    assert "<td" in (tmp_path / "page.html").read_text(encoding="utf-8")
    report = json.loads(cli("compare", tmp_path, "--rounds", 1000, "--json").out)
    assert report["interrupted"] and report["failed"][0]["strategy"] == "b.csv"


@pytest.mark.parametrize(
    ("options", "words"),
    [
        (["--precision", "1%"], "cannot go with a folder"),
        (["--deviations"], "their own bets"),
        (["--time-limit", "0"], "The time limit"),
        (["--out", "marks.pdf"], ".csv or .html"),
        (["--out", "nowhere/marks.csv"], "cannot be written"),
        (["basic --rules strip"], "one table"),
    ],
)
def test_bad_input_is_refused_before_any_bot_runs(cli, folder, options, words):
    run = cli("compare", folder, *options)
    assert run.status == 2 and words in run.err


def test_a_folder_without_bots_says_what_one_is(cli, tmp_path):
    assert "subclass of Player" in cli("compare", tmp_path).err
