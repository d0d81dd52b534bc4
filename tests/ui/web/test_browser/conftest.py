import pytest

from tests.patience import PATIENCE
from tests.ui.web.conftest import browser  # noqa: F401
from tests.ui.web.pages import LAPTOP

NO_SHADOWS = """
    document.adoptedStyleSheets = [new CSSStyleSheet()];
    document.adoptedStyleSheets[0].replaceSync("*, ::before { box-shadow: none !important }");
"""


@pytest.fixture
def visit(browser, serve):  # noqa: F811
    """Open a link in a browser of its own. Any error, or a request elsewhere, fails the test.

    At the instant pace it has no fades or shadows, unless `effects` asks for them. They change
    no layout, and are most of the work of drawing without a graphics card.
    """
    faults = []

    def open_page(url, size=LAPTOP, pace="instant", effects=False, before=None, **options):
        is_plain = pace == "instant" and not effects
        options.setdefault("reduced_motion", "reduce" if is_plain else "no-preference")
        context = browser.new_context(**size, **options)
        if is_plain:
            context.add_init_script(NO_SHADOWS)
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
        if before:
            before(page)
        page.goto(url)
        return page

    yield open_page
    for context in browser.contexts:
        context.close()
    assert faults == []
