import pytest

from tests.patience import PATIENCE
from tests.ui.web.conftest import browser  # noqa: F401
from tests.ui.web.pages import LAPTOP


@pytest.fixture
def visit(browser, serve):  # noqa: F811
    """Open a link in a browser of its own. Any error, or a request elsewhere, fails the test."""
    faults = []

    def open_page(url, size=LAPTOP, pace="instant", before=lambda page: None, **options):
        if pace == "instant":  # then the style sheets' fades need not be drawn either
            options.setdefault("reduced_motion", "reduce")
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
        before(page)
        page.goto(url)
        return page

    yield open_page
    for context in browser.contexts:
        context.close()
    assert faults == []
