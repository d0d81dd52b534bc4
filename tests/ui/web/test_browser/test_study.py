"""The course, a timed drill and a plan, in a real Chromium."""

from playwright.sync_api import expect

from tests.ui.web.pages import PHONE, button, hidden_parts, press, tap
from tests.ui.web.test_studying import PLAN

HIDE = """() => {
    Object.defineProperty(document, "hidden", { value: true, configurable: true });
    document.dispatchEvent(new Event("visibilitychange"));
    delete document.hidden;
}"""


def test_a_beginner_finds_the_course_and_takes_it_by_keyboard(serve, visit):
    page = visit(serve(seed=1).url, PHONE)
    page.get_by_role("link", name="Learn blackjack").click()
    press(page, "Enter", "Start")
    press(page, "Enter", "Next")
    press(page, "Enter", "Practise")
    press(page, "a", "Stop")
    expect(button(page, "Next")).to_be_visible()
    marked = page.locator(".reading").inner_text()
    page.reload()
    expect(page.locator(".reading")).to_have_text(marked, use_inner_text=True)
    press(page, "s", "Stop")
    press(page, "l", "Lessons")
    press(page, "2", "Table and count")
    press(page, "t", "Skip to test")
    press(page, "Enter", "Take the test")
    tap(page, "1", "2", "Soft")
    expect(page.get_by_label("Total?")).to_have_value("soft 12")
    assert hidden_parts(page, ".button, .card") == []
    tap(page, "Stop")
    page.get_by_role("dialog").get_by_role("button", name="Stop").click()
    expect(page.get_by_text("it does not count")).to_be_visible()


def test_no_card_is_dealt_while_the_tab_is_hidden_or_after_a_reload(serve, visit):
    page = visit(serve(seed=1).url + "#drills", PHONE)
    page.clock.install()
    tap(page, "Options: Table")
    page.get_by_label("Rounds between checks").select_option("1")
    expect(page.locator("#drill-table")).to_contain_text("Rounds between checks: 1.")
    tap(page, "Start")
    expect(page.locator(".banner")).to_contain_text("Ready?")
    page.clock.pause_at(page.evaluate("Date.now()") / 1000 + 60)
    tap(page, "Start")
    page.clock.run_for(8000)
    cards = page.locator(".seat .card")
    dealt = cards.count()
    page.evaluate(HIDE)
    page.clock.run_for(600_000)
    expect(cards.first).to_be_hidden()
    tap(page, "Go on")
    assert cards.count() == dealt > 0
    page.reload()
    page.clock.run_for(600_000)
    expect(page.locator(".banner")).to_contain_text("count from 0. Ready?")
    tap(page, "Tags")
    expect(page.get_by_role("dialog")).to_contain_text("2 to 6 are +1")
    tap(page, "Close", "Start")
    page.clock.run_for(120_000)
    expect(page.get_by_label("Running count?")).to_be_visible()


def test_a_plan_is_loaded_from_a_file_and_played(serve, visit, tmp_path):
    (tmp_path / "trip.toml").write_text(PLAN + "# A note.\n" * 600)
    (tmp_path / "notes.txt").write_text("Bet big.")
    page = visit(serve().url + "#plans", PHONE)
    page.locator("[type=file]").set_input_files(tmp_path / "notes.txt")
    expect(page.get_by_role("alert")).to_contain_text("'notes.txt' cannot be used")
    page.locator("[type=file]").set_input_files(tmp_path / "trip.toml")
    tap(page, "Play: trip", "Coach")
    expect(page.get_by_label("Plan")).to_have_value("trip")
    expect(page.get_by_role("dialog")).to_contain_text("bet 50, then 100 from +2")
