"""Whole games in a real Chromium."""

import time
from decimal import Decimal

from playwright.sync_api import expect

from blackjack.variants.side_bets.notation import read_side_bets
from tests.ui.web.pages import (
    LAPTOP,
    PHONE,
    both_sizes,
    button,
    expect_banner,
    expect_total,
    hand,
    hidden_parts,
    press,
    tap,
)


@both_sizes
def test_two_taps_deal_a_classic_round_which_is_saved_and_replayed(serve, visit, stack, size):
    stack("TS 9C 5D 8H 4S")
    page = visit(serve().url, size, effects=size is PHONE)
    expect(page.get_by_text("too old")).to_be_hidden()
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
    expect(watcher.get_by_role("region", name=name)).to_contain_text("+30")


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
    page.get_by_role("button", name="Strip Generous").click()
    expect(page.get_by_role("button", name="Strip Generous")).to_have_attribute(
        "aria-pressed", "true"
    )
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
    tap(page, "Open the table", "Add 5", "Add 5")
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
    page.get_by_role("combobox", name="Table").select_option("strip")
    expect(eleven.last).to_have_text("H")
    page.get_by_role("combobox", name="Table").select_option("double-exposure")
    expect(page.get_by_role("heading", name="Dealer has soft 12 to 20")).to_be_visible()
    overflows = "(all) => all.some((each) => each.scrollWidth > each.clientWidth)"
    assert not page.locator(".scrolls, .grid th").evaluate_all(overflows)
    assert page.evaluate("document.documentElement.scrollWidth") == PHONE["viewport"]["width"]
    page.get_by_role("link", name="Back").click()
    page.get_by_role("link", name="Drills").click()
    page.get_by_role("button", name="True count Judge").click()
    tap(page, "Minus", "9", "9", "Answer")
    expect(page.locator(".remark")).to_contain_text("Wrong: you said -99.")
    page.reload()
    expect(page.get_by_text("2 of 10")).to_be_visible()
    assert hidden_parts(page, ".button, .tray-box") == []
