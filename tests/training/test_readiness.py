"""The estimate of a player's own mistakes, and the report on it."""

import subprocess
import sys
from dataclasses import replace
from decimal import Decimal
from functools import partial

import pytest

from benchmarks.readiness import Learner, outcomes
from blackjack import Action, Rules
from blackjack.analysis import house_edge
from blackjack.analysis.basic import basic_chart, basic_edge
from blackjack.analysis.full_shoe_odds import FullShoeOdds
from blackjack.analysis.live import view_odds
from blackjack.files.plan_file import SavedPlan
from blackjack.files.saved_plans import save_plan
from blackjack.simulation import simulate, trials
from blackjack.strategy.chart import Chart
from blackjack.strategy.chart_rows import column_example
from blackjack.strategy.ramp import DEFAULT_RAMP, Ramp
from blackjack.training.advice import NO_HELP
from blackjack.training.cells import Cell, cases_by_cell
from blackjack.training.chart_parts import part_of
from blackjack.training.details import HIGHEST, LOWEST, Detail, Skill, bet_made
from blackjack.training.options import CoachOptions
from blackjack.training.progress import TABLE, Memory, Score
from blackjack.training.readiness import verdict
from blackjack.training.readiness.commands import counter_options
from blackjack.training.readiness.mistakes import Mistakes
from blackjack.training.readiness.play import Play
from tests.conftest import ROOT
from tests.training.records import COUNTS_WELL, RIGHT, RULES, always, answers, record, sitting

COUNTER = CoachOptions(counting=True)
ELEVEN = Cell("H11", 6)


def flat(found, rules=RULES):
    return verdict.readiness(found, rules, NO_HELP)


def counter(*sittings, indices=()):
    plan = replace(COUNTER, indices=indices).plan(RULES)
    return Mistakes(record((), *sittings), RULES, plan)


def rates(*sittings):
    return {key: draws.mean() for key, draws in counter(*sittings).counting.draws.items()}


def chance(play, cell):
    return sum(each.chance for each in play.errors.wrong_moves if (each.row, each.up) == cell)


@pytest.mark.parametrize("rules", ["casino ES10 ENHC", "free-bet"])
def test_the_quick_prices_are_the_exact_odds(rules):
    rules = Rules.parse(rules)
    shoe = FullShoeOdds(rules)
    for cell, cases in [*cases_by_cell(rules).items()][::17]:
        case = next(iter(cases))
        exact = view_odds(case.view(rules, cell.up)).ev
        assert shoe.evs(case.hand, column_example(cell.up), case.legal) == pytest.approx(exact)


def test_steady_mistakes_cost_what_that_chart_does_and_are_named():
    basic = basic_chart(RULES)
    wrong = {ELEVEN: "H", Cell("H15", 10): "S", Cell("S18", 9): "S", Cell("H13", 4): "H"}
    chart = Chart.build(lambda row, up: wrong.get(Cell(row, up), basic.code(row, up)))
    moves = {"H": Action.HIT, "S": Action.STAND}
    found = flat(record({cell: always(moves[code]) for cell, code in wrong.items()}))
    exact = house_edge(RULES, strategy=chart) - basic_edge(RULES)
    assert found.play_cost.value == pytest.approx(exact, rel=0.15)
    assert found.play_cost.low < exact < found.play_cost.high
    assert found.perfect.value == pytest.approx(-basic_edge(RULES) * 5 * 209)
    assert found.own.value == pytest.approx(found.perfect.value - found.play_cost.value * 5 * 209)
    assert (found.practice[0].topic, found.practice[0].only) == ("hard", "hard")
    assert "hard 11 v 6" in found.practice[0].text
    assert found.verdict == "not yet"


def test_a_faultless_player_is_ready_and_is_told_that_it_still_loses():
    found = flat(record())
    assert found.verdict == "ready"
    assert "Even perfect play loses" in found.headline
    assert any("easier than a casino" in note for note in found.notes)


def test_a_cell_that_was_never_asked_takes_after_its_like():
    cells = cases_by_cell(RULES)
    soft = [c for c in cells if c.row in ("S15", "S16", "S17", "S18") and c.up < 7 and c.up != 1]
    missed = {cell: always(Action.STAND) for cell in soft[1:] if cell.row != "S18"}
    unasked = {soft[0]: Memory(), ELEVEN: Memory()}
    play = Play(record(missed | unasked), RULES)
    assert chance(play, soft[0]) > 0.1 > chance(play, ELEVEN) > 0


def test_fewer_answers_give_a_wider_range():
    once = Play(record(usual=Memory().after(None)), RULES).cost
    assert once.high > 3 * Play(record(), RULES).cost.high


def test_a_mistake_that_was_mended_counts_for_less_than_one_that_is_new():
    def after(*recent):
        return chance(Play(record({ELEVEN: Memory(Score(4, 8), recent)}), RULES), ELEVEN)

    assert after(*[Action.HIT] * 4, *[None] * 4) < 0.5 * after(*[None] * 4, *[Action.HIT] * 4)


def test_slips_long_ago_are_forgiven():
    once_poor = Memory(Score(36, 40), (None,) * 8, places=tuple(range(9000, 9008)))
    assert flat(record(usual=once_poor)).verdict == "ready"


def test_answers_under_other_rules_count_where_the_charts_agree():
    found = flat(record(), Rules.parse("casino LS"))
    assert found.practice[0].topic == "surrender"
    assert any("played otherwise here" in note for note in found.notes)


@pytest.mark.parametrize(
    "kept",
    [
        sitting(TABLE, answers(Skill.INSURANCE, 0, 0, 8), system=""),
        sitting(TABLE, score=(2720, 2728), system=""),  # an older release's: 8 are in no cell
    ],
)
def test_always_insuring_is_found(kept):
    (first, *_) = flat(record((), kept)).practice
    assert first.topic == "insurance"
    assert first.gain == pytest.approx(0.0028 * 5 * 209, rel=0.2)


def test_too_few_answers_are_refused_with_what_to_do():
    (wanted,) = flat(record({ELEVEN: RIGHT}, usual=None)).practice
    assert wanted.text == "It takes 100 answers, and there are 8."
    assert wanted.command == "blackjack drill strategy --player Ann"
    hard = {cell: RIGHT for cell in cases_by_cell(RULES) if part_of(cell.row) == "hard"}
    found = flat(record(hard, usual=None))
    assert (found.is_refused, found.own) == (True, None)
    assert [each.only for each in found.practice] == ["soft", "pairs"]


def test_a_counter_needs_answers_with_their_own_count():
    others = [replace(each, system="ko") for each in COUNTS_WELL]
    wanted = counter(*others, indices=None).refusal.practice
    assert [each.drill for each in wanted] == ["table", "true-count", "bets", "deviations"]
    assert counter(*COUNTS_WELL, indices=None).refusal is None


def test_the_drill_that_is_named_has_the_same_bets():
    plan = replace(COUNTER, ramp=Ramp.parse("1:3", sit_out_below=-1)).plan(RULES)
    assert counter_options(RULES, plan) == ["--ramp=1:3"]
    parts = {"counting": plan.counting, "indices": plan.indices, "ramp": plan.ramp}
    save_plan(SavedPlan(name="mine", rules=RULES, unit=Decimal(25), **parts))
    wanted = Mistakes(record(), RULES, plan).refusal.practice[2]
    assert wanted.command == "blackjack drill bets --plan mine --player Ann"


def test_bets_that_are_far_off_are_not_passed_off_as_near():
    never_raises = sitting("bets", answers(Skill.BET, 1, 0, 60, miss=-3))
    (wanted,) = counter(*COUNTS_WELL, never_raises).refusal.practice
    assert (wanted.topic, "far off" in wanted.text) == ("bets", True)


def test_miscounts_go_by_the_cards_and_the_latest_count_most():
    poor = sitting("count", answers(Skill.RUNNING, 20, 240, 60))
    good = sitting("count", answers(Skill.RUNNING, 20, 300))
    assert rates(poor)["miscounts"] == pytest.approx(60 / 6000 * 234, rel=0.05)
    assert rates(poor, good)["miscounts"] < 0.2 * rates(good, poor)["miscounts"]


def test_a_wrong_bet_beside_a_step_is_put_down_to_the_true_count():
    counts = sitting("true-count", answers(Skill.TRUE, 2, 80, 20))
    near = sitting("bets", answers(Skill.BET, 1, 80, 20))
    far = sitting("bets", answers(Skill.BET, 4, 80, 20))
    assert rates(counts, near)["bet_high"] < 0.05
    found = rates(counts, far)
    assert (found["count_high"], found["bet_high"]) == pytest.approx((0.2, 0.2), abs=0.03)
    assert max(found["count_low"], found["bet_low"]) < 0.02


def test_scores_from_older_releases_count_for_half():
    old = [sitting(name, score=(30, 40)) for name in ("count", "true-count", "bets")]
    found = counter(*old)
    assert found.refusal is None
    assert found.counting.true_counts == 20
    assert found.errors.count_high + found.errors.count_low == pytest.approx(0.25, abs=0.08)
    assert any("only as right or wrong" in note for note in found.notes)


@pytest.mark.parametrize(
    ("count", "bet", "detail"),
    [(-3, 5, (4, 0, LOWEST)), (1, 10, (1, 1, LOWEST)), (6, 5, (2, -4, HIGHEST)), (3, 21, (1, 1))],
)
def test_a_bet_is_saved_in_steps_of_the_ramp(count, bet, detail):
    ramp = partial(DEFAULT_RAMP.wanted, rules=RULES)
    made = bet_made(Decimal(bet), count, ramp, is_right=bet == ramp(count))
    assert made == Detail(Skill.BET, *detail)


def test_a_counter_is_ready_only_with_a_plan_that_wins(monkeypatch):
    def report(ramp):
        coaching = replace(COUNTER, indices=(), ramp=Ramp.parse(ramp))
        return verdict.readiness(record((), *COUNTS_WELL), RULES, coaching)

    wide = report("2:8,3:20")
    monkeypatch.setattr(trials, "_PLAN_ROUNDS", 100_000)  # enough to show a plain loss
    narrow = report("4:2")
    assert (wide.verdict, narrow.verdict) == ("ready", "not yet")
    assert 0 < wide.own.low < wide.own.value < wide.perfect.high
    assert "loses even with no mistakes" in narrow.headline


def test_without_numba_a_counter_gets_the_part_about_play():
    script = """
import sys
sys.modules["numba"] = None
from blackjack.training.options import CoachOptions
from blackjack.training.readiness.verdict import readiness
from tests.training.records import RULES, record
found = readiness(record(), RULES, CoachOptions(counting=True))
assert (found.verdict, found.own) == ("unclear", None) and found.play_cost
assert found.notes[0].endswith("blackjack simulate --as Ann --strategy counter")
assert "blackjack.simulation" not in sys.modules
"""
    subprocess.run([sys.executable, "-c", script], check=True, cwd=ROOT)


def test_model_learners_who_take_the_real_drills_are_judged_truly():
    for found in outcomes(RULES, "gaps", 1, range(1002, 1004), counts=False):
        assert found.holds and found.is_best


@pytest.mark.parametrize("rules", ["free-bet", "switch"])
def test_the_prices_agree_with_the_simulator(rules):
    learner = Learner(Rules.parse(rules), "wild", 1, counts=False)
    perfect, fallible = (
        simulate(rules, rounds=500_000, seed=1, _errors=errors).report["ev_per_money_bet"]
        for errors in (None, learner.errors)
    )
    assert sum(learner.losses().values()) == pytest.approx(perfect - fallible, rel=0.12)
