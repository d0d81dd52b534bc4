import json
import re

import pytest

from blackjack import Rules
from blackjack.analysis import basic_chart, house_edge
from blackjack.analysis.chart_costs import compare_with_basic
from blackjack.strategy.chart import Chart
from blackjack.ui.reports.chart_notes import advice
from tests.training.games import GoodInsurance

CASINO = Rules.parse("casino")
BASIC = basic_chart(CASINO)
CHANGES = {("H16", 10): "S", ("H16", 7): "S", ("P8", 1): "H", ("H15", 10): "Rh"}


def basic_but(changes):
    return Chart.build(lambda row, up: changes.get((row, up), BASIC.code(row, up)))


@pytest.fixture
def mine(tmp_path):
    path = tmp_path / "mine.csv"
    path.write_text(basic_but(CHANGES).to_csv().replace("H9,H,Dh", "H9,H,D"))
    return path


def test_the_chart_names_its_rules_and_explains_its_codes(cli, monkeypatch):
    monkeypatch.setenv("COLUMNS", "80")
    out = cli("chart", "--rules", "strip").out
    assert "strip (6D S17 DAS LS RSA)" in out
    assert re.search(r"16 +S  S  S  S  S  H  H  Rh Rh Rh", out)
    assert "Rh Surrender if allowed, else hit" in out
    assert out.isascii()
    assert max(map(len, out.splitlines())) <= 80


def test_colour_only_where_it_is_wanted(cli, monkeypatch):
    monkeypatch.setenv("FORCE_COLOR", "1")
    monkeypatch.setenv("TERM", "xterm-256color")
    assert "48;" in cli("chart").out
    monkeypatch.setenv("NO_COLOR", "1")
    assert "48;" not in cli("chart").out


@pytest.mark.parametrize(
    ("form", "columns"),
    [("text", "40"), ("text", "80"), ("text", "130"), ("csv", "40"), ("json", "40")],
)
def test_what_it_prints_reads_back(cli, tmp_path, monkeypatch, form, columns):
    monkeypatch.setenv("COLUMNS", columns)
    path = tmp_path / "saved"
    path.write_text(cli("chart", "--format", form).out)
    again = cli("chart", "--strategy", path, "--format", "csv")
    assert again.out == BASIC.to_csv()
    assert "Missing" not in again.err


def test_csv_leaves_the_notes_to_stderr(cli, mine):
    run = cli("chart", "--strategy", mine, "--format", "csv")
    assert run.out == basic_but(CHANGES).to_csv()
    assert "A bare D falls back to hit: hard 9 v 3." in run.err
    assert "differs from basic strategy in 3 cells" in run.err


def test_each_difference_is_priced_as_if_it_were_the_only_one(cli, mine):
    report = cli("chart", "--strategy", mine, "--json").json
    usual = house_edge(CASINO, strategy=BASIC)
    found = {(each["hand"], each["dealer"]): each["cost_pct"] for each in report["differences"]}
    assert list(found) == [("H16", "7"), ("H16", "10"), ("P8", "A")]  # Rh is H without surrender
    assert list(found.values()) == sorted(found.values(), reverse=True)
    alone = house_edge(CASINO, strategy=basic_but({("H16", 7): "S"}))
    assert found["H16", "7"] == pytest.approx(100 * (alone - usual), abs=1e-10)
    edge = house_edge(CASINO, strategy=basic_but(CHANGES))
    assert report["house_edge_pct"] == pytest.approx(100 * edge, abs=1e-10)
    assert report["cost_pct"] == pytest.approx(100 * (edge - usual), abs=1e-10)


def test_differences_are_marked_without_colour(cli, mine):
    assert re.search(r"16 +S  S  S  S  S \*S  H  H \*S  H", cli("chart", "--strategy", mine).out)


def test_the_card_stands_alone_and_keeps_a_name_as_text(cli, tmp_path):
    source = tmp_path / "a&b é.csv"
    source.write_text(basic_but({("H16", 10): "S"}).to_csv())
    run = cli("chart", "--strategy", source, "--out", tmp_path / "card.html")
    page = (tmp_path / "card.html").read_text(encoding="ascii")
    assert (run.status, run.out) == (0, "")
    assert "a&amp;b &#233;.csv" in page
    assert "casino (6D H17 DAS)" in page
    assert (page.count("<td"), page.count('differs"')) == (360, 1)
    assert not re.search(r"src=|href=|url\(|<script", page)


def test_under_charlie_every_form_goes_by_the_number_of_cards(cli, monkeypatch):
    monkeypatch.setenv("COLUMNS", "80")
    text, csv, html = (
        cli("chart", "--rules", "5CC", "--format", f).out for f in ("text", "csv", "html")
    )
    as_json = cli("chart", "--rules", "5CC", "--json").json["chart"]

    assert re.search(r"17 +(S  ){9}S .*\n +17 4\+ +(S  ){7}H  H  H", text)
    assert "A row marked 4+ takes over once your hand has 4 cards." in text
    assert max(map(len, text.splitlines())) <= 80
    assert "H17 4+ cards,S,S,S,S,S,S,S,H,H,H\n" in csv
    assert "17 <small>4+ cards</small>" in html
    assert html.count("<td") == 10 * len(as_json) == 10 * len(basic_chart("5CC").rows)
    assert (as_json["H17"]["10"], as_json["H17 4+ cards"]["10"]) == ("S", "H")


def test_a_chart_that_ignores_the_charlie_is_told_what_that_costs():
    rules = Rules.parse("5CC SP1")
    basic = basic_chart(rules)
    plain = Chart.build(basic.code, [row for row in basic.rows if not row.startswith("H17")])

    costs = compare_with_basic(plain, rules)

    assert {(each.row, each.up) for each in costs.differences} == {
        ("H17 4+ cards", up) for up in (9, 10, 1)
    }
    assert costs.cost == pytest.approx(sum(each.cost for each in costs.differences))
    assert costs.cost > 0


@pytest.mark.parametrize(
    ("rules", "sentence", "is_said"),
    [
        ("ES SP1", "before the dealer peeks", True),
        ("macau", "before the dealer peeks", False),
        ("DAN SP1", "Double after hitting", True),
        ("casino", "Double after hitting", False),
    ],
)
def test_the_chart_says_how_a_rule_changes_its_use(cli, rules, sentence, is_said):
    assert (sentence in cli("chart", "--rules", rules).out) == is_said


def test_the_name_of_the_file_chooses_the_format(cli, tmp_path):
    for name in ("chart.csv", "chart.json", "chart.txt"):
        assert cli("chart", "--out", tmp_path / name).status == 0
    assert (tmp_path / "chart.csv").read_text() == BASIC.to_csv()
    assert json.loads((tmp_path / "chart.json").read_text())["chart"]["S18"]["2"] == "Ds"
    assert (tmp_path / "chart.txt").read_text().startswith("Basic strategy\n")


def test_refusals_change_nothing(cli, mine, tmp_path):
    before = mine.read_text()
    (tmp_path / "big.csv").write_text(before + " " * 1_000_000)
    (tmp_path / "bad.csv").write_text(before.replace("H5,H", "H5,?"))
    for arguments, message in [
        (["--strategy", mine, "--out", mine], "new name"),
        (["--strategy", tmp_path / "big.csv", "--out", mine], "larger than 1 MB"),
        (["--strategy", tmp_path / "bad.csv", "--out", mine], "bad.csv', row 2, column 2"),
        (["--strategy", "basik"], "Did you mean basic?"),
        (["--strategy", "x" * 300], "no strategy or chart file"),
        (["--out", tmp_path / "card.pdf"], ".html"),
        (["--out", tmp_path / "no" / "card.html"], "cannot be written"),
        (["--json", "--format", "csv"], "Choose one"),
    ]:
        run = cli("chart", *arguments)
        assert (run.status, run.out) == (2, "")
        assert message in run.err
    assert mine.read_text() == before


@pytest.mark.parametrize("form", ["text", "html"])
def test_a_chart_with_free_hands_has_a_part_for_them_and_says_which_moves_are_free(cli, form):
    out = " ".join(cli("chart", "--rules", "free-bet", "--format", form).out.split())
    assert out.index("Hands with your own money") < out.index("Free hands") < out.index("plays for")
    assert "Doubling is free on two cards of hard 9 to 11; otherwise you pay." in out
    assert "Splitting is free on 2,2 to 9,9 and A,A; otherwise you pay." in out
    narrow = " ".join(cli("chart", "--rules", "free-bet D10 SP1", "--format", form).out.split())
    assert "Doubling is free on two cards of hard 10 to 11." in narrow
    assert "Free hands" not in narrow and "Splitting is free" not in narrow


def test_the_note_on_insurance_goes_by_what_it_pays():
    assert advice(BASIC, CASINO)[-1] == "Never take insurance."
    assert "here insurance pays" in advice(BASIC, GoodInsurance())[-1]
