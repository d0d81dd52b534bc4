"""`compare`, as it is typed."""

import pytest

COMMON = ["--rounds", "5e5", "--seed", 1, "--json"]


def test_compare_pairs_the_shoes(cli):
    arguments = ["basic", "basic", "basic --deviations", "mimic-dealer", "--raw"]
    report = cli("compare", *arguments, *COMMON).json
    same, close, worse = report["differences"]
    first = report["strategies"][0]
    assert (
        first | {"interrupted": False}
        == {"best_ramp": None} | cli("simulate", "--raw", *COMMON).json
    )
    assert (same["difference"], same["std_error"]) == (0, 0)
    assert 0 < close["std_error"] < first["std_error"]
    assert worse["difference"] == pytest.approx(-0.053, abs=0.008)
    assert worse["sign_is_known"]


def test_each_may_have_its_own_table(cli):
    own = [
        "basic --rules '6D S17 DAS'",
        "basic --rules 2D H17 DAS --spots 2",
        "basic --set decks=8",
    ]
    report = cli("compare", "basic", *own, "--set", "min_bet=10", *COMMON).json
    tables = [(each["rules"].split()[:2], each["spots"]) for each in report["strategies"]]
    assert tables[1:] == [(["6D", "S17"], 1), (["2D", "H17"], 2), (["8D", "H17"], 1)]
    assert {each["unit"] for each in report["strategies"]} == {10}
    gain = report["differences"][0]  # Wizard of Odds has edges of 0.639% and 0.426%
    assert gain["difference"] == pytest.approx(0.00213, abs=0.0001 + 3 * gain["std_error"])
    assert gain["sign_is_known"]


def test_short_shoes_and_progressions_get_about_as_many_rounds_as_the_first(cli):
    others = ["basic --rules CSM", "basic --progression paroli", "basic --seats 7"]
    for first, *rest in (["basic", *others], [*others, "basic"]):
        report = cli("compare", first, *rest, "--rounds", "1e5", "--raw", "--json").json
        assert all(7e4 < each["rounds"] < 1.4e5 for each in report["strategies"])


def test_a_difference_is_in_each_tables_own_units(cli):
    report = cli("compare", "basic", "basic --set min_bet=20", *COMMON).json
    assert report["differences"][0]["difference"] == pytest.approx(0, abs=1e-6)


def test_score_rises_with_penetration(cli):
    depths = ["--penetrations", "65%,75%,85%"]
    report = cli("compare", "basic --ramp 1:2,2:6,3:12 --deviations", *depths, *COMMON).json
    scores = [each["score"] for each in report["strategies"]]
    assert scores == sorted(scores)


def test_a_counter_fits_its_bets_and_indices_to_its_count_and_says_so(cli):
    contestants = ["counter", "counter --count ko", "counter --count zen"]
    hi_lo, ko, zen = cli("compare", *contestants, *COMMON).json["strategies"]
    for other in (ko, zen):
        assert other["plan"]["ramp"] != hi_lo["plan"]["ramp"]
        assert other["plan"]["indices"] > 15
        assert other["score"] > 0.6 * hi_lo["score"]
    best = [each["best_ramp"]["score"] for each in (hi_lo, ko, zen)]
    assert hi_lo["score"] < best[0] < best[2]
    assert best[1] == pytest.approx(best[0], rel=0.25)  # published tables have them about level
    out = cli("compare", *contestants, "--rounds", "1e4").out
    assert f"KO, ramp {ko['plan']['ramp']}" in out
    assert out.count("SCORE") == 3


def test_a_precision_holds_for_every_difference(cli):
    report = cli("compare", "basic", "under-19", "--precision", "0.05%", "--json").json
    figures = report["strategies"] + report["differences"]
    assert max(1.9599 * each["std_error"] for each in figures) <= 0.0005


def test_generated_indices_do_at_least_as_well_as_the_published_ones(cli, tmp_path):
    path = tmp_path / "all.csv"
    assert cli("indices", "--count", "hi-lo", "--out", path).status == 0
    arguments = ["counter", f"counter --indices {path}", "--rounds", "2e6", "--seed", 1, "--json"]
    assert cli("compare", *arguments).json["differences"][0]["interval"][0] > 0
