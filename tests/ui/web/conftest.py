import logging
import os
import shutil

import pytest
from playwright.sync_api import sync_playwright

from tests.ui.web.visitors import Served

FLAGS = [
    "--no-proxy-server",
    "--host-resolver-rules=MAP plain.test 127.0.0.1, MAP * ~NOTFOUND, EXCLUDE 127.0.0.1",
    # The rest only save time: no address bar that nobody sees, and fewer processes.
    "--disable-features=WebUIOmniboxPopup,WebUIOmniboxAimPopup,PreloadTopChromeWebUI",
    "--disable-gpu",
    "--in-process-gpu",
    "--enable-features=NetworkServiceInProcess2",
]


@pytest.fixture
def serve(home, caplog):
    """Start servers on loopback. A fault that one of them logs fails the test."""
    started = []

    def start(*arguments, **options):
        started.append(Served(*arguments, **options))
        return started[-1]

    yield start
    for served in started:
        served.stop()
    faults = [each for each in caplog.get_records("call") if each.levelno >= logging.ERROR]
    assert [each for each in faults if not each.name.startswith("websockets.client")] == []


@pytest.fixture
def stuck_bot(tmp_path):
    (file := tmp_path / "stuck.py").write_text(
        "import threading\nfrom blackjack import Player\nclass Stuck(Player):\n"
        "    def bet(self, view): threading.Event().wait()\n"
    )
    return f"bot:{file}:Stuck"


@pytest.fixture(scope="package")
def browser():
    """Import it into the package that uses it: until it closes, no other event loop can run."""
    first = os.environ.get("BLACKJACK_CHROMIUM", "chromium-headless-shell")  # the quickest build
    names = (first, "chromium", "chromium-browser", "google-chrome")
    if not (path := next(filter(None, map(shutil.which, names)), None)):
        stop = pytest.fail if os.environ.get("BLACKJACK_NEEDS_BROWSER") else pytest.skip
        stop("the browser tests need Chromium on the path, or named by BLACKJACK_CHROMIUM")
    with sync_playwright() as playwright:
        yield playwright.chromium.launch(executable_path=path, args=FLAGS)
