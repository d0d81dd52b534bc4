"""Using the page in a browser, as a person does."""

import pytest
from playwright.sync_api import expect

from tests.patience import PATIENCE

expect.set_options(timeout=PATIENCE * 1000)

PHONE = {"viewport": {"width": 375, "height": 667}, "has_touch": True, "is_mobile": True}
LAPTOP = {"viewport": {"width": 1280, "height": 720}}
both_sizes = pytest.mark.parametrize("size", [PHONE, LAPTOP], ids=["phone", "laptop"])


def button(page, name, **state):
    return page.get_by_role("button", name=name, exact=True, **state)


def tap(page, *names):
    """Wait for each button, and press it as a key would, which is never a double tap."""
    for name in names:
        button(page, name, disabled=False).dispatch_event("click")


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
