"""`blackjack indices`"""

import re

import pytest

from blackjack import Rules
from blackjack.analysis.counter_fit import count_study, indices_in_force
from blackjack.files.index_file import read_indices
from blackjack.strategy.counting import SYSTEMS, Counting

STRIP_LIKE = "6D S17 DAS LS"


def test_json(cli):
    found = cli("indices", "--count", "zen", "--top", 3, "--json").json
    assert found["betting_correlation"] == pytest.approx(0.96, abs=0.01)
    assert found["insurance_correlation"] == pytest.approx(0.85, abs=0.01)
    insurance, sixteen, _ = found["indices"]
    assert insurance.pop("gain") > sixteen.pop("gain") > 0
    assert insurance == {
        "hand": "insurance", "up": "A", "at_or_above": "insure", "below": "decline", "index": 5
    }  # fmt: skip
    assert sixteen == {
        "hand": "H16",
        "up": "10",
        "at_or_above": "stand",
        "below": "hit",
        "index": 0,
    }


def test_the_table_says_how_to_count(cli):
    out = cli("indices", "--count", "ko", "--top", 2).out
    assert "Count +1 for 2, 3, 4, 5, 6, 7; -1 for A, 10." in out
    assert "Start at -20, and go by the running count." in out
    assert re.search(r"2 +hard 16 v 10 +-\d +stand +hit +\d+\.\d\d", out)
    assert "hard 12" not in out


def test_the_chart_has_the_indices_in_its_cells(cli):
    out = cli("indices", "--rules", STRIP_LIKE, "--format", "chart").out
    assert re.search(r"^ +12 +S\+[34]h +S\+2h +S0h ", out, re.MULTILINE)
    assert re.search(r"\* hard 15 v 10: R0h, and failing that S\+\dh\.", out)
    assert re.search(r"^ +5,5 .* D\+4h +D\+4h", out, re.MULTILINE)  # as for any hard 10
    assert "Take insurance at +3 or more." in out


def test_a_surrender_with_no_index_is_still_shown_first(cli):
    out = cli("indices", "--rules", STRIP_LIKE, "--top", 2, "--format", "chart").out
    assert "* hard 16 v 10: R, and failing that S0h." in out


@pytest.mark.parametrize("name", ["mine.csv", "mine.txt", "mine", "mine.json"])
def test_the_file_reads_back_whole(cli, tmp_path, name):
    run = cli("indices", "--rules", STRIP_LIKE, "--out", tmp_path / name)
    assert (run.status, run.out) == (0, "") and name in run.err
    rules = Rules.parse(STRIP_LIKE)
    generated = tuple(each.index for each in count_study(rules, Counting()).indices)
    assert read_indices(tmp_path / name, rules) == generated


def test_the_card_is_one_page_with_every_index(cli, tmp_path):
    found = cli("indices", "--count", "ko", "--out", tmp_path / "card.html", "--json").json
    page = (tmp_path / "card.html").read_text(encoding="ascii")
    cells = "".join(re.findall(r'<td class="\w+ index">.*?</td>', page))
    assert len(re.findall(r"[HSDPR][-+]?\d+[hsdpr]", cells)) >= len(found["indices"]) - 1
    assert "Take insurance at" in page and "Start at -20" in page


@pytest.mark.parametrize("count", ["hi-lo", "ko"])
def test_the_set_in_force_is_shown_with_its_worth(cli, count):
    shown = cli("indices", "--count", count, "--deviations", "--json").json["indices"]
    in_force = indices_in_force(Rules(), Counting(SYSTEMS[count]))
    assert {(each["hand"], each["index"]) for each in shown} == {(i.row, i.count) for i in in_force}
    assert len(shown) == len(in_force)
    best = cli("indices", "--count", count, "--top", len(shown), "--json").json["indices"]
    assert 0 < sum(each["gain"] for each in shown) <= sum(each["gain"] for each in best)


def test_ones_own_bad_index_is_shown_to_lose(cli, tmp_path):
    path = tmp_path / "mine.csv"
    path.write_text("hand,up,at_or_above,index\nP10,6,P,-2\nH16,10,S,0\n")
    run = cli("indices", "--indices", path, "--json")
    assert run.err  # the moves below the indices were assumed, and that is said
    assert run.err.strip() in cli("simulate", "--indices", path, "--rounds", 100).err
    good, bad = run.json["indices"]
    assert (good["hand"], bad["hand"]) == ("H16", "P10") and good["gain"] > 0 > bad["gain"]
    assert "being read" in cli("indices", "--indices", path, "--out", path).err


@pytest.mark.parametrize(
    ("arguments", "cause"),
    [
        ("--count 0,0,0,0,0,0,0,0,0,0", "all 0"),
        ("--count 1,1,1,1,1,1,1,1,1,1", "all the same"),
        ("--count 9,9,9,9,9,9,9,9,9,-1", "smaller tags"),
        ("--count 1,2,3", "ten tags"),
        ("--count zenn", "Did you mean zen"),
        ("--rules CSM", "shuffles after every round"),
        ("--rules classic --deviations", "shuffles after every round"),
        ("--top 0", "--top"),
        ("--json --format chart", "Choose one"),
        ("--out card.pdf", ".html"),
        ("--out no/such/folder.csv", "cannot be written"),
        ("--indices nothing.csv", "does not exist"),
    ],
)
def test_bad_input(cli, arguments, cause):
    run = cli("indices", *arguments.split())
    assert (run.status, run.out) == (2, "") and cause in run.err
