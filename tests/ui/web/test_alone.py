"""Charts, drills, statistics and kept tables."""

import pytest

from blackjack import Action, Hand, Rules
from blackjack.analysis.basic import basic_chart, basic_edge
from blackjack.strategy.counting import SYSTEMS
from tests.ui.web.visitors import Refused, words


def cell(blocks, title, label, up):
    grids = next(block for block in blocks if block["kind"] == "grids")["parts"][0]["grids"]
    grid = next(each for each in grids if each["title"] == title)
    row = next(each for each in grid["rows"] if each["label"] == label)
    return row["cells"][grid["head"].index(up) - 1]["text"]


def test_the_chart_and_the_indices_are_the_tables_own(serve):
    guest = serve().guest()
    casino, strip = (guest.ask("chart", rules=rules) for rules in ("casino", "6d s17 das ls rsa"))
    assert (cell(casino, "Hard", "11", "A"), cell(strip, "Hard", "11", "A")) == ("Dh", "H")
    assert cell(strip, "Hard", "16", "10") == "Rh"
    assert f"{basic_edge(Rules()):.2%}" in words(casino)
    indices = guest.ask("indices", rules="casino", system="hi-lo")
    assert cell(indices, "Hard", "16", "10") == "S0h"
    assert "Take insurance at +3 or more" in words(indices)
    with pytest.raises(Refused, match="shuffles after every round"):
        guest.ask("indices", rules="macau", system="hi-lo")


def test_a_table_is_changed_rule_by_rule_and_kept(serve, cli):
    served = serve()
    host = served.host()
    on_the_way = host.ask("rules", rules="strip", changes=["hole_card=none"])
    assert "Late surrender" in on_the_way["problem"]
    mended = host.ask("rules", rules=on_the_way["shorthand"], changes=["surrender=none"])
    values = {each["key"]: each["value"] for each in mended["fields"]}
    assert (mended["problem"], values["hole_card"], [*values]) == ("", "none", [*Rules.options])
    assert host.ask("keep-table", name="My Local", rules=mended["shorthand"]) == "my-local"
    with pytest.raises(Refused, match="already have"):
        host.ask("keep-table", name="my-local", rules="casino")
    assert "ENHC" in cli("rules", "my-local").out
    assert served.guest().ask("rules", rules="my-local")["shorthand"] == mended["shorthand"]


def test_a_drill_is_marked_once_kept_over_a_reload_and_saved(serve):
    served, rules = serve(), Rules()
    guest = served.guest()
    guest.ask("name", name="Bob")
    view = guest.ask("drill", kind="strategy", rules="casino")
    assert served.guest(cookie=guest.cookie).ask("drill-now") == view
    while question := view["question"]:
        hand = Hand.parse(" ".join(question["felt"]["seats"][0]["hands"][0]["cards"]))
        up = Hand.parse(question["felt"]["dealer"]["cards"][0]).cards[0].points
        moves = [Action(each["value"]) for each in question["moves"] if each["is_open"]]
        best = basic_chart(rules).action(hand, up, moves)
        reply = {"id": view["id"], "answer": best}
        view = guest.ask("drill-answer", **reply)
        assert view["mark"]["is_right"]
        assert guest.ask("drill-answer", **reply) == view | {"mark": None}
    assert "20 of 20 right" in words(view["summary"])
    assert "20 of 20 right" in words(guest.ask("stats")["training"])


def test_every_drill_asks_and_marks_by_ones_own_count(serve):
    guest = serve().guest()
    view = guest.ask("drill", kind="count", rules="casino", system="zen", group=2)
    cards = Hand.parse(" ".join(code for group in view["question"]["groups"] for code in group))
    count = sum(map(SYSTEMS["zen"].tag, cards))
    assert guest.ask("drill-answer", id=view["id"], answer=str(count))["mark"]["is_right"]
    for kind in (each["value"] for each in guest.ask("catalogue")["drills"]):
        view = guest.ask("drill", kind=kind, rules="casino", system="hi-lo")
        with pytest.raises(Refused):
            guest.ask("drill-answer", id=view["id"], answer="what?")
        answer = view["question"]["moves"][1]["value"] if "moves" in view["question"] else "5"
        assert guest.ask("drill-answer", id=view["id"], answer=answer)["mark"]["text"]


def test_statistics_and_replays_are_ones_own(serve, stack):
    stack("TS 6C 9D TH KC")
    served = serve("casino", seats=("Ann",))
    host, guest = served.host(), served.guest()
    guest.ask("name", name="Bob")
    host.answer(amount="10")
    host.play("stand")
    stats = host.ask("stats")
    assert (stats["players"], "1,010" in words(stats["blocks"])) == (["Ann", "Bob"], True)
    (past,) = stats["rounds"]
    last = host.ask("replay", round=past["id"])["steps"][-1]
    assert last["felt"]["dealer"]["cards"] == ["6C", "TH", "KC"]
    assert last["spoken"] == "Ann wins with 19 against a bust: +10."
    own = guest.ask("stats", name="Ann")
    assert (own["name"], own["players"], own["rounds"]) == ("Bob", [], [])
    with pytest.raises(Refused, match="did not play"):
        guest.ask("replay", round=past["id"], name="Ann")


def test_a_practice_server_saves_nothing(serve, home):
    served = serve("classic", practice=True, cards="TS 6C 9D TH KC")
    guest = served.guest("Bob")
    guest.answer()
    guest.play("stand")
    view = guest.ask("drill", kind="strategy", rules="casino")
    guest.ask("drill-answer", id=view["id"], answer="stand")
    served.host().ask("open", name="Ann", rules="casino")
    served.stop()
    assert not home.exists()
