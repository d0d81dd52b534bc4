"""The page in a real Chromium. One is shared, so these tests stay in one module and one process."""

import os
import shutil
import time
from decimal import Decimal

import pytest
from playwright.sync_api import expect, sync_playwright

from blackjack.variants.side_bets.notation import read_side_bets
from tests.ui.web.visitors import PATIENCE

expect.set_options(timeout=PATIENCE * 1000)

PHONE = {"viewport": {"width": 375, "height": 667}, "has_touch": True, "is_mobile": True}
LAPTOP = {"viewport": {"width": 1280, "height": 720}}
FLAGS = [
    "--no-proxy-server",
    "--host-resolver-rules=MAP * ~NOTFOUND, EXCLUDE 127.0.0.1",
    # These two only save time: each window would otherwise build an address bar that nobody sees.
    "--disable-features=WebUIOmniboxPopup,WebUIOmniboxAimPopup,PreloadTopChromeWebUI",
    "--disable-gpu",
]
both_sizes = pytest.mark.parametrize("size", [PHONE, LAPTOP], ids=["phone", "laptop"])


@pytest.fixture(scope="module")
def browser():
    first = os.environ.get("BLACKJACK_CHROMIUM", "chromium-headless-shell")  # the quickest build
    names = (first, "chromium", "chromium-browser", "google-chrome")
    if not (path := next(filter(None, map(shutil.which, names)), None)):
        stop = pytest.fail if os.environ.get("BLACKJACK_NEEDS_BROWSER") else pytest.skip
        stop("the browser tests need Chromium on the path, or named by BLACKJACK_CHROMIUM")
    with sync_playwright() as playwright:
        yield playwright.chromium.launch(executable_path=path, args=FLAGS)


@pytest.fixture
def visit(browser, serve):
    """Open a link in a browser of its own. Any error, or a request elsewhere, fails the test."""
    faults = []

    def open_page(url, size=LAPTOP, pace="instant", **options):
        context = browser.new_context(**size, **options)
        context.add_init_script(f"location.host && localStorage.setItem('pace', '{pace}')")
        context.set_default_timeout(PATIENCE * 1000)
        context.on("weberror", lambda each: faults.append(each.error))
        context.on(
            "console", lambda each: "Content Security" in each.text and faults.append(each.text)
        )
        context.on(
            "request", lambda r: r.url.startswith(url.partition("#")[0]) or faults.append(r.url)
        )
        page = context.new_page()
        page.goto(url)
        return page

    yield open_page
    for context in browser.contexts:
        context.close()
    assert faults == []


def button(page, name):
    return page.get_by_role("button", name=name, exact=True)


def tap(page, *names):
    """Wait for each button, and press it as a key would, which is never a double tap."""
    for name in names:
        expect(button(page, name)).to_be_enabled()
        button(page, name).dispatch_event("click")


def press(page, key, once):
    expect(button(page, once)).to_be_enabled()
    page.keyboard.press(key)


def hand(page, name):
    return page.get_by_role("region", name=name).get_by_role("img").first


def expect_total(page, name, total):
    expect(hand(page, name).locator(".total")).to_have_text(str(total))


def expect_banner(page, text):
    expect(page.locator(".banner")).to_have_text(text)


def hidden_parts(page, selector):
    """Those that are not whole inside the window, and inside whatever scrolls them."""
    return page.locator(selector).evaluate_all(
        """(parts) => parts.filter((part) => {
            const box = part.getBoundingClientRect();
            const area = (part.closest(".seats") ?? document.body).getBoundingClientRect();
            return box.left < 0 || box.right > innerWidth || box.bottom > innerHeight
                || box.top < area.top - 8 || box.bottom > area.bottom + 1;
        }).map((part) => part.textContent)"""
    )


@both_sizes
def test_two_taps_deal_a_classic_round_which_is_saved_and_replayed(serve, visit, stack, size):
    stack("TS 9C 5D 8H 4S")
    page = visit(serve().url, size)
    for name in ("Play", "Deal"):
        (button(page, name).tap if size is PHONE else button(page, name).click)()
    expect(
        page.get_by_role("img", name="Dealer: nine of clubs; total 9, and a card face down")
    ).to_be_visible()
    expect(page.get_by_role("log")).to_contain_text(
        "The dealer shows nine of clubs. Player, you have 15."
    )
    assert hidden_parts(page, ".card, .button") == []
    assert min(each.bounding_box()["height"] for each in page.get_by_role("button").all()) >= 44
    tap(page, "Hit", "Stand")
    expect_banner(page, "You win")
    expect(page.get_by_role("log")).to_contain_text("Player wins with 19 against 17.")
    page.keyboard.press("t")
    page.get_by_role("link", name="ten of spades").click()
    expect(page.get_by_role("heading", name="Round 1")).to_be_visible()
    for _ in range(9):  # it plays by itself too, so the last of these may do nothing
        page.keyboard.press("ArrowRight")
    expect(hand(page, "Player")).to_contain_text("Win")


def test_friends_share_a_table_and_come_back_to_their_hands(serve, visit):
    served = serve("casino", seats=("Ann",), cards="TS 9S 6C 7D 2D TH 5H KC")
    name = "<img src=x onerror=alert(1)>"
    host, friend, watcher = (
        visit(served.url),
        visit(served.join_url, PHONE),
        visit(served.join_url, PHONE),
    )
    friend.get_by_label("Your name").fill("Ann")
    tap(friend, "Take a seat")
    expect(host.get_by_text("A guest asks to be Ann.")).to_be_visible()
    expect(friend.get_by_text("Asking the host")).to_be_visible()
    tap(host, "Refuse")
    friend.get_by_label("Your name").fill(name)
    watcher.get_by_label("Your name").fill("Cy")
    tap(friend, "Take a seat", "Clear", "Add 25", "Add 5", "Deal")
    expect(friend.locator(".caption")).to_have_text("Waiting for Ann.")
    for key in ("1", "2", "Enter"):
        press(host, key, once="Deal")
    expect(hand(watcher, name)).to_have_accessible_name(
        "nine of spades, two of diamonds; total 11; bet 30"
    )
    expect(watcher.get_by_label("Your name")).to_have_value("Cy")
    assert host.locator("img").count() == 0
    press(host, "s", once="Stand")
    friend.reload()
    second_tab = friend.context.new_page()
    second_tab.goto(served.join_url)
    for page in (friend, second_tab):
        expect(button(page, "Double")).to_be_enabled()
    friend.context.close()
    tap(host, f"Play on for {name}")
    expect_banner(host, "You win 12")
    expect(watcher.get_by_role("region", name=name)).to_contain_text("+60")


def test_a_page_finds_its_way_back_to_a_restarted_server(serve, visit, stack):
    stack("TS 9C 5D 8H 4S")
    first = serve("classic")
    page = visit(first.join_url, PHONE)
    page.get_by_label("Your name").fill("Bob")
    tap(page, "Take a seat", "Deal")
    expect_total(page, "Bob", 15)
    first.stop()
    expect(page.get_by_text("Reconnecting")).to_be_visible()
    serve("classic")
    expect(page.get_by_text("Reconnecting")).to_be_hidden()
    tap(page, "Hit")
    expect_total(page, "Bob", 19)


def test_a_double_tap_or_a_held_key_takes_one_card(serve, visit):
    page = visit(serve("classic", seats=("Ann",), cards="2S TS 3S 7C 4S 2H 2D 2C").url)
    tap(page, "Deal")
    expect(button(page, "Hit")).to_be_enabled()
    box, mouse, began = (
        button(page, "Hit").bounding_box(),
        page.context.new_cdp_session(page),
        time.time(),
    )

    def click(seconds):
        """With a time of its own, so that a busy machine cannot part the two clicks."""
        place = {"x": box["x"] + 20, "y": box["y"] + 20, "button": "left", "clickCount": 1}
        for kind in ("mousePressed", "mouseReleased"):
            mouse.send(
                "Input.dispatchMouseEvent", place | {"type": kind, "timestamp": began + seconds}
            )

    click(0)
    expect_total(page, "Ann", 9)
    click(0.2)
    for _ in range(3):
        expect(button(page, "Hit")).to_be_enabled()
        page.keyboard.down("h")
    tap(page, "Stand")
    expect_banner(page, "You lose")
    expect_total(page, "Ann", 11)


def test_cards_move_unless_motion_is_reduced(serve, visit):
    served = serve("classic", seats=("Ann",), seed=1)
    page = visit(served.url, PHONE, pace="fast", reduced_motion="reduce")
    page.evaluate(
        """() => {
            const animate = Element.prototype.animate;
            Element.prototype.animate = function (frames, timing) {
                window.moved ||= timing.duration > 0 && this.matches(".card");
                return animate.call(this, frames, timing);
            };
        }"""
    )
    tap(page, "Deal")
    expect(button(page, "Hit")).to_be_enabled()
    assert not page.evaluate("window.moved")
    page.emulate_media(reduced_motion="no-preference")
    tap(page, "Hit")
    expect(page.locator(".seat .card")).to_have_count(3)
    assert page.evaluate("window.moved")


def test_seven_spots_with_splits_and_side_bets_are_all_in_view(serve, visit):
    served = serve(
        "casino",
        seats=(*["bot:basic"] * 3, "Ann", *["bot:basic"] * 2),
        spots=2,
        side_bets=read_side_bets(["perfect-pairs", "21+3"]),
        side_stake=Decimal(5),
        seed=1,
        cards="8H AS 5D 9C TH 7S 2D 6C 8D AH 6S 9D 4H 7C 3S KD 8S 3H TC QD 2C 9H 5S KC JD 4S 9S",
    )
    page = visit(served.url, PHONE)
    tap(page, "Deal", "Split", "Stand", "Stand")
    tap(page, "Stand")
    expect(page.locator(".banner")).to_be_visible()
    assert (page.locator(".seat").count(), page.locator(".seat .hand").count() >= 12) == (7, True)
    for size in (PHONE, LAPTOP):
        page.set_viewport_size(size["viewport"])
        page.reload()
        expect(page.locator(".banner")).to_be_visible()
        assert hidden_parts(page, ".card, .plate, .total, .button") == []
        widths = page.locator(".card").evaluate_all("(all) => all.map((each) => each.offsetWidth)")
        assert min(widths) >= 27


def test_the_host_sets_up_a_coached_match_with_a_side_bet(serve, visit, stack):
    stack("8H TD 6C 8D 9S TH 9C")
    page = visit(serve().url, PHONE)
    page.get_by_role("link", name="Choose a table").click()
    page.get_by_role("button", name="Strip").click()
    expect(page.get_by_role("button", name="Strip")).to_have_attribute("aria-pressed", "true")
    tap(page, "More: Basic")
    for name in ("Perfect pairs", "Match Equal"):
        page.get_by_role("switch", name=name).check()
    tap(page, "Open the table", "Coach")
    for name in ("Coach", "Odds"):
        page.get_by_role("switch", name=name).dispatch_event("click")
    tap(page, "Close", "Pairs 0", "Add 1", "Deal", "Hint")
    expect(page.locator(".remark")).to_contain_text("Hint: split.")
    expect(page.locator("#move-stand")).to_contain_text("-0.")
    page.locator("#move-stand").dispatch_event("click")
    expect_banner(page, "You win 17")
    expect(page.locator(".remark")).to_contain_text("Mistake: you stood. Better to split.")
    tap(page, "Players", "Standings")
    expect(page.get_by_role("table", name="By money")).to_contain_text("1. Player1,017")
    expect(page.get_by_role("table", name="By quality of play")).to_contain_text("1. basic")


def test_free_moves_and_stakes_are_called_free(serve, visit, stack):
    stack("8S 6C 8D TH 3H TS TD 9C")
    page = visit(serve().url, PHONE)
    page.get_by_role("link", name="Choose a table").click()
    page.get_by_role("button", name="Free Bet").click()
    expect(page.get_by_role("button", name="Free Bet")).to_have_attribute("aria-pressed", "true")
    tap(page, "Open the table", "Add 5")
    expect(button(page, "Bet 10")).to_be_visible()
    page.reload()
    tap(page, "Deal", "Split free", "Double free")
    expect(page.locator(".free-stake")).to_have_text(["Free10", "Free10"])
    assert hidden_parts(page, ".card, .button, .free-stake") == []
    tap(page, "Stand")
    expect_banner(page, "You win 30")


def test_the_chart_and_a_drill_fit_a_phone(serve, visit):
    page = visit(serve(seed=1).join_url + "#chart", PHONE)
    eleven = (
        page.get_by_role("table", name="Hard")
        .get_by_role("row")
        .filter(has_text="11")
        .locator("td")
    )
    expect(eleven.last).to_have_text("Dh")
    page.get_by_label("Table").select_option("strip")
    expect(eleven.last).to_have_text("H")
    assert page.evaluate("document.documentElement.scrollWidth") == PHONE["viewport"]["width"]
    page.get_by_role("link", name="Back").click()
    page.get_by_role("link", name="Drills").click()
    page.get_by_role("button", name="True count").click()
    tap(page, "Minus", "9", "9", "Answer")
    expect(page.locator(".remark")).to_contain_text("Wrong: you said -99.")
    page.reload()
    expect(page.get_by_text("2 of 10")).to_be_visible()
    assert hidden_parts(page, ".button, .tray-box") == []
