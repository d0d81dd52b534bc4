"""The screens around the table, in a real Chromium. Each shows what the server holds."""

from decimal import Decimal

from playwright.sync_api import expect

from tests.ui.web.pages import PHONE, button, tap


def follow(page, *names):
    for name in names:
        page.get_by_role("link", name=name).click()


def expect_heading(page, name):
    expect(page.get_by_role("heading", name=name, exact=True)).to_be_visible()


def test_typed_rules_are_kept_opened_and_forgotten_and_a_reload_keeps_the_form(serve, visit):
    page = visit(serve().url + "#setup")
    tap(page, "More: Basic")
    page.get_by_text("See or change the rules").click()
    page.get_by_label("Keep this table as").fill("My local")
    page.get_by_label("in shorthand").fill("2D S17 LS")
    button(page, "Keep").click()
    expect(button(page, "Forget my-local")).to_be_visible()
    page.reload()
    kept = page.get_by_role("button", name="my-local 2D S17 DAS LS")
    expect(kept).to_have_attribute("aria-pressed", "true")
    tap(page, "Open the table")
    expect_heading(page, "my-local")
    expect(page.get_by_role("region", name="basic")).to_be_visible()
    follow(page, "Back", "Choose a table")
    page.get_by_text("See or change the rules").click()
    tap(page, "Forget my-local", "Forget")
    expect(kept).to_be_hidden()
    page.get_by_label("in shorthand").fill("8D S17 DAS LS")
    tap(page, "Open the table", "Change table")
    expect_heading(page, "Atlantic City")


def test_a_friend_is_seated_called_back_and_removed_and_gets_the_review(serve, visit, stack):
    stack("TS 9S 6C 7D 2D TH KC")
    served = serve()
    friend = visit(served.join_url, PHONE)
    friend.get_by_label("Your name").fill("Bob")
    tap(friend, "Wait for a seat")
    expect(friend.get_by_text("You are Bob.")).to_be_visible()
    host = visit(served.url + "#setup")
    tap(host, "Open the table", "Deal")
    tap(friend, "Coach")
    friend.get_by_role("switch", name="Coach").dispatch_event("click")
    tap(friend, "Close", "Deal")
    follow(friend, "Back", "Statistics")
    tap(host, "Stand")
    follow(friend, "Your turn.")
    tap(friend, "Stand")
    tap(host, "Players", "Remove: Bob", "Remove")
    expect(friend.get_by_role("dialog")).to_contain_text("you stood; better to double")
    tap(friend, "Close", "Take a seat")
    expect(host.get_by_text("You removed this guest")).to_be_visible()
    tap(host, "Refuse", "Players", "Close the table")
    expect_heading(host, "Close the table?")
    tap(host, "Close the table")
    expect(friend.get_by_role("button", name="Your review")).to_be_visible()


def test_the_old_standings_go_when_the_next_match_begins(serve, visit):
    served = serve("casino", seats=("Ann",), is_match=True, rounds=1, cards="TS 6C 7D TH KC")
    host, watcher = served.host(), visit(served.join_url, PHONE)
    host.answer(amount="10")
    host.play("stand")
    expect(watcher.get_by_role("table", name="By money")).to_contain_text("1. Ann1,010")
    host.ask("again")
    expect(watcher.get_by_role("dialog")).to_be_hidden()


def test_drills_follow_the_table_and_are_saved_for_whoever_is_there(serve, visit):
    served = serve()
    other, page = served.host(), visit(served.url + "#drills", PHONE)
    served.guest().ask("name", name="Abe")
    page.get_by_label("Your name").fill("Zoë")
    page.get_by_role("combobox", name="Table").select_option("strip")
    page.get_by_role("button", name="True count Judge").click()
    expect(page.get_by_text("1 of 10")).to_be_visible()
    for _ in range(10):
        other.ask("drill-answer", id=other.ask("drill-now")["id"], answer="99")
    page.reload()
    tap(page, "Again")
    expect(page.get_by_text("1 of 10")).to_be_visible()
    expect_heading(page, "True-count drill, Hi-Lo")
    follow(page, "Back", "Back", "Statistics")
    expect(page.get_by_label("Player")).to_have_value("Zoë")
    expect(page.get_by_text("0 of 10 right")).to_be_visible()
    other.ask("open", name="Zoë", rules="classic")
    follow(page, "Back", "Drills")
    expect(page.get_by_role("combobox", name="Table")).to_have_value("classic")
    expect(page.get_by_text("the counting drills use Casino")).to_be_visible()
    follow(page, "Back", "Charts")
    page.get_by_label("Show").select_option("indices")
    page.reload()
    expect(page.locator(".marked").first).to_be_visible()
    overflowing = "(all) => all.filter((each) => each.scrollWidth > each.clientWidth).length"
    assert page.locator(".grid td").evaluate_all(overflowing) == 0


def test_any_round_can_be_replayed(serve, visit, stack):
    stack("AS 9C KS 8C AH 9D KH 8D " * 6)
    served = serve("casino", seats=("Ann",), bet=Decimal(10))
    host = served.host()
    for _ in range(11):
        host.answer()
    page = visit(served.url + "#stats", PHONE)
    tap(page, "Older")
    expect(page.locator(".past")).to_have_count(1)
    page.locator(".past").click()
    expect_heading(page, "Round 1")
    follow(page, "Back")
    expect(page.get_by_text("11 to 11 of 11")).to_be_visible()


def test_the_host_sets_the_clock_and_someone_who_runs_out_of_time_is_told(serve, visit):
    table = {"seats": ("Ann",), "cards": "TS 9S 6C 7D 2D TH KC"}
    served = serve("casino", **table, server={"turn_seconds": 0})
    page, bob = visit(served.url), served.guest("Bob")
    tap(page, "Players")
    page.get_by_label("Time for each turn").select_option("90")
    tap(page, "Close")
    bob.answer(amount="10")
    bob.wait_for(lambda each: (each.get("clock") or {}).get("seconds") == 90)
    served.host().ask("clock", seconds=1)
    expect(page.locator(".remark")).to_have_text("You ran out of time.")
    assert bob.seat("Ann")["purse"] == "1,000"


def test_a_placards_words_are_ranked_explained_and_charted(serve, visit):
    page = visit(serve().join_url, PHONE)
    page.get_by_role("link", name="Which table?").click()
    page.get_by_label("Table").first.select_option(label="Other rules…")
    page.get_by_label("the placard's words").fill("Blackjack pays 6 to 5")
    page.get_by_label("Minimum bet").fill("15")
    tap(page, "Add")
    expect(page.get_by_role("listitem")).to_contain_text(["Bet 15 · edge 1.98% · 6:5 costs 1.36"])
    page.reload()
    expect(page.get_by_text("Assumed, as at casino")).to_be_visible()
    tap(page, "Its chart")
    expect(page.get_by_role("heading", name="Charts")).to_be_visible()
    expect(page.get_by_text("Understood: A blackjack")).to_be_visible()
