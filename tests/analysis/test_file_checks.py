"""The analyser chooses among the readings of a file, or warns of the one that there is."""

import json

import pytest

from blackjack import InputError, Rules
from blackjack.analysis import basic_chart, counter_fit, house_edge
from blackjack.analysis.counter_fit import count_study, indices_in_force
from blackjack.analysis.counts.results import turn_key
from blackjack.analysis.named_strategies import load_strategy
from blackjack.files.doubts import Doubt
from blackjack.strategy.chart_rows import ROWS
from blackjack.strategy.counting import SYSTEMS, Counting

RULES = Rules.parse("6D S17 DAS LS")
BASIC = basic_chart(RULES)
UPS = [*map(str, range(2, 11)), "A"]
CELLS = dict(zip(ROWS, BASIC.cells, strict=True))


@pytest.fixture
def read(tmp_path):
    def read(text, load):
        (tmp_path / "mine.csv").write_text(text)
        notes = []
        found = load(str(tmp_path / "mine.csv"), notes.append)
        return found, " ".join(note for note in notes if isinstance(note, Doubt))

    return read


def chart(path, on_note):
    return load_strategy(path, RULES, on_note=on_note)


def indices(path, on_note):
    return [str(each) for each in indices_in_force(RULES, Counting(), path, on_note)]


def grid(kinds="HSP", label=str, code=str):
    rows = ([label(row), *map(code, CELLS[row])] for row in ROWS if row[0] in kinds)
    return "".join(",".join(line) + "\n" for line in (["hand", *UPS], *rows))


def bare(row):
    return row[1:]


TURNED = {up: {bare(row): CELLS[row][at] for row in ROWS[-10:]} for at, up in enumerate(UPS)}
GUESSED = {
    "as soft hands, since only that fits good play: rows 2-10.": grid("S", bare) + grid("P"),
    "as pairs, since only that fits good play: rows 28-37.": grid(label=bare),
    "by the other card": grid("HP") + "Soft\n" + grid("S", lambda row: str(int(row[1:]) - 11)),
    "S as split": grid(code=lambda code: {"S": "ST", "P": "S"}.get(code, code)),
    "the dealer's card first": json.dumps({"pairs": TURNED}),
}


@pytest.mark.parametrize("note", GUESSED)
def test_the_reading_of_a_chart_that_fits_is_taken(read, note):
    found, doubts = read(GUESSED[note], chart)
    assert found == BASIC and note in doubts and "house edge" not in doubts


def test_a_bad_chart_keeps_its_meaning_and_its_dearest_rows_are_named(read, tmp_path):
    always_hit = "".join(f"{total}{',H' * 10}\n" for total in range(13, 18))
    found, doubts = read(grid("P") + always_hit, chart)
    assert found.code("H17", 6) == "H" and found.code("S17", 6) == "Dh"
    assert "The dearest rows are: hard 17 (" in doubts
    with pytest.warns(RuntimeWarning, match="adds [0-9.]+ points") as caught:
        edge = house_edge(RULES, strategy=tmp_path / "mine.csv")
    assert f"adds {100 * (edge - house_edge(RULES, strategy=BASIC)):.2f}" in str(caught[0].message)


def test_a_chart_for_another_table_is_not_doubted(read):
    assert read(basic_chart("1D H17 NDAS").to_csv(), chart)[1] == ""


def test_a_fault_that_no_reading_mends_is_refused(read):
    with pytest.raises(InputError, match="'Q' is not a move"):
        read(grid("S", bare).replace("Ds", "Q"), chart)


def test_the_reading_of_indices_that_fits_is_taken(read):
    found, doubts = read("hand,up,index,move\n19,6,1,D\n10,6,4,P\n10,10,4,D", indices)
    assert [each.split(":")[0] for each in found] == ["S19 v 6", "P10 v 6", "H10 v 10"]
    assert "soft hands, since only that fits good play: row 2." in doubts
    found, doubts = read("Play,Index\n15 v 10,4\nFab 4\n14 v 10,3\n15 v 10,0", indices)
    assert [each.split()[3] for each in found] == ["stand", "surrender", "surrender"]
    assert doubts == "Read as surrenders, since only that fits good play: rows 4-5."


def test_indices_that_are_far_off_are_kept_and_named(read):
    found, doubts = read("Play,Index\n16 v 9,-5\n8 v 5,4\n17 v 5,2", indices)
    assert found[0] == "H16 v 9: stand at -5 or more, else hit"
    assert doubts.endswith(
        ": hard 16 v 9, stand from -5 (computed: +5); "
        "hard 17 v 5, stand from +2 (computed: always)."
    )


def test_published_indices_need_no_analysis(read, monkeypatch):
    monkeypatch.setattr(counter_fit, "count_study", pytest.fail)
    assert read("Play,Index\nInsurance,3\n16 v 10,0\n12 v 2,4", indices)[1] == ""


@pytest.mark.parametrize(("rules", "count"), [(RULES, "hi-lo"), (Rules(), "ko")], ids=str)
def test_the_check_agrees_with_the_search(rules, count):
    study = count_study(rules, Counting(SYSTEMS[count]))
    best = [each.index for each in study.indices[:22]]
    assert all(abs(study.turns[turn_key(index)] - index.count) <= 1 for index in best)
