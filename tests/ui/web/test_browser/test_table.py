"""The table in a real Chromium: betting, results, sound, the clock and awkward screens."""

import re

import pytest
from playwright.sync_api import expect

from blackjack.training.options import CoachOptions
from blackjack.ui.web.server.site import PAGE_FOLDER
from blackjack.variants.side_bets.notation import read_side_bets
from tests.ui.web.pages import PHONE, button, expect_banner, hand, hidden_parts, press, tap

SHORT = PHONE | {"viewport": {"width": 375, "height": 553}}
SIDEWAYS = PHONE | {"viewport": {"width": 844, "height": 340}}
# Keeps count of the notes, buzzes and animations, and of the height at which chips set off.
LISTEN = """() => {
    Object.assign(window, { notes: 0, buzzes: 0, flights: [], moves: [] });
    const animate = Element.prototype.animate;
    Element.prototype.animate = function (...all) {
        moves.push(animate.apply(this, all));
        return moves.at(-1);
    };
    const start = AudioScheduledSourceNode.prototype.start;
    AudioScheduledSourceNode.prototype.start = function (at) { notes++; start.call(this, at); };
    window.AudioContext = class extends AudioContext {
        constructor() { super(); window.audio = this; }
    };
    navigator.vibrate = () => buzzes++;
    new MutationObserver((changes) => {
        for (const added of changes.flatMap((change) => [...change.addedNodes]))
            if (added.matches(".chips")) flights.push(parseFloat(added.style.top));
    }).observe(document.body, { childList: true });
}"""
# The browser takes its time to start the sound after the first tap, and until then there is none.
HEARD = "new Promise((go) => audio.state === 'running' ? go() : audio.onstatechange = () => go())"


def fake_clock(page):
    page.clock.install()


def type_in(page, *keys):
    for key in keys:
        press(page, key, once="Deal")


def test_a_refused_bet_is_typed_afresh_and_enter_deals_after_a_tab(serve, visit):
    side_bets = read_side_bets(["21+3"])
    page = visit(serve("casino", seats=("Ann",), side_bets=side_bets, cards="9 8 7 9").url)
    type_in(page, "9", "9", "9", "Enter")
    expect(page.locator(".remark")).to_contain_text("limits")
    type_in(page, "2", "0")
    expect(button(page, "Bet 20")).to_be_focused()
    expect(page.locator(".remark")).to_be_empty()
    type_in(page, "Tab", "3")
    expect(button(page, "21+3 3")).to_be_focused()
    type_in(page, "Tab", "Enter")
    expect(hand(page, "Ann")).to_have_accessible_name(re.compile("total 16; bet 20$"))


def test_a_first_chip_is_the_bet_and_each_spot_shows_it(serve, visit):
    page = visit(serve("casino", seats=("Ann",), cards="A 9 K 8").url, PHONE)
    tap(page, "Deal")
    expect_banner(page, "You win 7.50")
    expect(page.locator(".why")).to_have_text("Ann wins with a blackjack")
    tap(page, "Add 25", "Add 1", "More: spots")
    expect(page.locator(".own .stake")).to_have_text(["26", "26"])
    page.reload()
    expect(page.locator(".own .stake")).to_have_text(["26", "26"])
    expect(button(page, "Deal")).to_have_accessible_description("Total 52")
    expect(page.locator(".hand .card, .banner")).to_have_count(0)


def test_even_money_is_a_win_even_against_a_blackjack(serve, visit):
    page = visit(serve("casino", seats=("Ann",), cards="A A K K").url, PHONE)
    tap(page, "Deal", "Even money")
    expect_banner(page, "You win 5")
    expect(hand(page, "Ann").locator(".outcome")).to_contain_text("Even money")
    expect(page.get_by_role("log")).to_contain_text("Ann wins even money: +5.")
    expect(page.locator(".tags li")).to_have_count(0)


def test_linked_spots_have_one_bet_and_their_cards_cross_in_a_swap(serve, visit):
    page = visit(serve("switch", seats=("Ann",), cards="TS 5H 9C 6D KH 9D").url, PHONE, pace="fast")
    tap(page, "How to play")
    differences = page.get_by_role("dialog").get_by_role("list").first
    expect(differences).to_contain_text(re.compile("two hands.*pays 1:1.*22"))
    tap(page, "Close", "Add 25")
    expect(page.locator(".own .stake")).to_have_text(["25", "25"])
    expect(page.locator(".stepper")).to_have_count(0)
    tap(page, "Deal")
    expect(button(page, "Keep 16 and 15")).to_be_enabled()
    page.evaluate(LISTEN)
    tap(page, "Swap 20 and 11")
    expect(page.locator(".own .total")).to_have_text(["20", "11"])
    assert page.evaluate("moves.filter((each) => each.id === 'carry').length") == 2


def test_a_shuffle_stays_in_view_until_the_deal_and_praise_does_not(serve, visit):
    options = CoachOptions(coach=True)
    served = serve("1D penetration=0.05", seats=("Ann",), cards="T 9 K 8", options=options, seed=1)
    page = visit(served.url, PHONE)
    tap(page, "Deal")
    expect(button(page, "Stand")).to_be_enabled()
    page.clock.install()
    expect(page.locator(".shuffled")).to_be_hidden()
    tap(page, "Stand")
    expect(page.locator(".remark.verdict")).to_have_text("Right: stand.")
    page.clock.fast_forward(3000)
    expect(page.locator(".remark")).to_be_empty()
    page.reload()
    expect(page.locator(".shuffled")).to_be_visible()
    tap(page, "Deal")
    expect(button(page, "Stand")).to_be_enabled()
    expect(page.locator(".shuffled")).to_be_hidden()


def test_chips_move_with_sound_and_a_mute_is_remembered(serve, visit):
    page = visit(serve("casino", seats=("Ann",), cards="6 9 5 8 T").url, PHONE, pace="fast")
    expect(button(page, "Deal")).to_be_enabled()
    page.evaluate(LISTEN)
    button(page, "Add 25").tap()
    expect(button(page, "Bet 25")).to_be_visible()
    page.evaluate(HEARD)
    tap(page, "Deal", "Double")
    expect_banner(page, "You win 50")
    rack, plate, dealer = page.evaluate("flights")
    assert rack > plate > 300 > dealer
    assert page.evaluate("[notes > 0, buzzes]") == [True, 1]
    tap(page, "Mute")
    page.reload()
    page.emulate_media(reduced_motion="reduce")
    page.evaluate(LISTEN)
    button(page, "Add 5").tap()
    expect(button(page, "Bet 5")).to_be_visible()
    expect(button(page, "Mute")).to_have_attribute("aria-pressed", "true")
    assert page.evaluate("[notes, flights]") == [0, []]


def test_everyone_sees_the_clock_and_its_owner_is_warned_once(serve, visit):
    served = serve("casino", seats=("Ann",), seed=1)
    own, watcher = visit(served.url, PHONE, before=fake_clock), visit(served.join_url)
    served.guest("Bob").answer(amount="5")
    expect(own.get_by_role("timer")).to_contain_text("Your time")
    expect(watcher.get_by_role("timer")).to_contain_text("Ann")
    own.clock.fast_forward(36_000)
    own.clock.run_for(2000)
    expect(own.get_by_role("timer")).to_have_text(re.compile(r"time\d s"))
    expect(own.get_by_role("log").get_by_text("seconds left")).to_have_count(1)


@pytest.mark.parametrize("size", [SHORT, SIDEWAYS], ids=["short", "sideways"])
def test_on_a_small_screen_nothing_hides_a_card_and_buttons_suit_a_thumb(serve, visit, size):
    served = serve("casino", seats=("Ann", "bot:basic"), cards="T T 9 6 K 8")
    page, notch = visit(served.url, size), 47 if size is SIDEWAYS else 0
    insets = {"insets": {"left": notch, "right": notch}}
    page.context.new_cdp_session(page).send("Emulation.setSafeAreaInsetsOverride", insets)

    def boxes(selector):
        return page.locator(selector).evaluate_all(
            "(all) => all.map((each) => each.getBoundingClientRect().toJSON())"
        )

    tap(page, "Deal", "Stand")
    expect_banner(page, "You lose 5")
    served.guest("Bartholomew Featherstonehaugh the Younger")
    served.guest().send("sit", name="Ann")
    expect(page.locator(".toast:visible")).to_have_count(2)
    for toast in boxes(".toast:visible"):
        for card in boxes(".dealer .card"):
            assert toast["bottom"] <= card["top"] or toast["left"] >= card["right"]
    tap(page, "Refuse")
    expect(button(page, "Refuse")).to_be_hidden()
    assert hidden_parts(page, ".hand .card, .button, .rack .chip") == []
    for box in boxes(".table :is(button, a, .pile):visible"):
        assert notch <= box["left"] < box["right"] <= size["viewport"]["width"] - notch
    tap(page, "Players")
    expect(page.get_by_role("dialog")).to_be_visible()
    assert min(min(box["width"], box["height"]) for box in boxes("button:visible")) >= 44


def test_a_socket_that_hangs_is_tried_again_and_closings_are_in_plain_words(serve, visit):
    sockets = []

    def hang(page):
        fake_clock(page)
        page.route_web_socket("**/socket", lambda each: sockets.append(each))

    page = visit(serve().url, before=hang)
    expect(page.get_by_text("Connecting to the table")).to_be_visible()
    page.clock.run_for(5000)
    expect(page.get_by_text("The game is not answering.")).to_be_visible()
    assert len(sockets) == 2
    sockets[-1].close(code=1011, reason="keepalive ping timeout")
    expect(page.locator("#offline")).to_have_text("Connecting to the table…")


def test_an_old_browser_is_told_and_the_page_needs_nothing_newer_than_it_says(serve, visit):
    styles = (PAGE_FOLDER / "styles/base.css").read_text("utf-8").replace("1dvh", "1unknown")

    def make_old(page):
        page.route("**/base.css", lambda route: route.fulfill(body=styles, content_type="text/css"))

    page = visit(serve().url, before=make_old)
    expect(page.get_by_text("Safari 16, Chrome 108, Firefox 110")).to_be_visible()
    expect(page.locator("#screen")).to_be_hidden()
    newer = re.compile(
        r":has\(|color-mix|: safe |light-dark|text-wrap|@starting|\.to(Sorted|Reversed)"
    )
    files = [*PAGE_FOLDER.glob("styles/*"), *PAGE_FOLDER.glob("scripts/*")]
    assert [each.name for each in files if newer.search(each.read_text("utf-8"))] == []


def test_the_host_is_asked_before_a_stuck_bot_is_removed(serve, visit, stuck_bot):
    served = serve("casino", seats=("Ann", stuck_bot), cards="TS 9S 6C 7D 2D TH 5H KC")
    page = visit(served.url, before=fake_clock)
    tap(page, "Deal")
    expect(page.get_by_text("Waiting for Stuck").last).to_be_visible()
    page.clock.fast_forward(10_000)
    tap(page, "Remove Stuck")
    button(page, "Cancel").evaluate(  # it is asked again before the first sheet's closing is told
        """(cancel, again) => new Promise((done) => {
            cancel.closest("dialog").addEventListener("close", () => done());
            cancel.click();
            again.click();
        })""",
        page.get_by_text("Remove Stuck", exact=True).element_handle(),
    )
    tap(page, "Remove", "Stand")
    expect(page.get_by_role("region", name="Stuck")).to_have_count(0)
