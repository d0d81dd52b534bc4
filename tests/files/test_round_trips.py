"""Whatever the commands write, they read."""

from dataclasses import replace

import pytest

from blackjack import Rules
from blackjack.analysis import basic_chart
from blackjack.analysis.counter_fit import count_study
from blackjack.files.chart_reader import read_chart
from blackjack.files.index_file import read_indices
from blackjack.files.sheets.labels import total_of
from blackjack.strategy.counting import Counting


@pytest.mark.parametrize(
    ("form", "columns"),
    [("text", 40), ("text", 80), ("text", 130), ("csv", 80), ("json", 80), ("html", 80)],
)
def test_a_chart_by_the_number_of_cards(cli, tmp_path, monkeypatch, form, columns):
    monkeypatch.setenv("COLUMNS", str(columns))
    path, rules = tmp_path / "saved", Rules.parse("5CC DAN ES")
    path.write_text(cli("chart", "--rules", "5CC DAN ES", "--format", form).out, encoding="utf-8")
    reading = read_chart(path, rules, basic=pytest.fail)
    assert reading.chart == basic_chart(rules) and reading.chart.most_cards == 4
    assert all(note.startswith("Taken as titles") for note in reading.notes)


@pytest.mark.parametrize("name", ["mine.csv", "mine.json", "mine.html"])
def test_indices(cli, tmp_path, name):
    rules = Rules.parse("6D S17 DAS LS")
    assert cli("indices", "--rules", "6D S17 DAS LS", "--out", tmp_path / name).status == 0
    written = {each.index for each in count_study(rules, Counting()).indices}
    found = set(read_indices(tmp_path / name, rules))
    assert found >= written
    for index in found - written:  # the card repeats a total's index in the row of its pair
        assert name == "mine.html"
        assert replace(index, row="{}{}".format(*total_of(index.row))) in written


@pytest.mark.parametrize(
    ("form", "columns"),
    [("text", 40), ("text", 80), ("text", 130), ("csv", 80), ("json", 80), ("html", 80)],
)
def test_a_chart_with_free_hands(cli, tmp_path, monkeypatch, form, columns):
    monkeypatch.setenv("COLUMNS", str(columns))
    path, rules = tmp_path / "saved", Rules.parse("free-bet")
    path.write_text(cli("chart", "--rules", "free-bet", "--format", form).out, encoding="utf-8")
    reading = read_chart(path, rules, basic=pytest.fail)
    assert reading.chart == basic_chart(rules) and "H17 free" in reading.chart.rows
    assert all(note.startswith("Taken as titles") for note in reading.notes)
