"""A round in Firefox, which is driven by WebDriver BiDi."""

import json
import os
import shutil
import subprocess

import pytest
from websockets.sync.client import connect

from tests.patience import PATIENCE

OFFLINE = {
    "network.dns.disabled": True,
    "network.proxy.type": 0,
    "network.captive-portal-service.enabled": False,
    "network.connectivity-service.enabled": False,
}
FEW_FRAMES = {"layout.frame_rate": 5}  # drawing them is most of what a round costs
ROUND = """(async () => {
    const faults = [];
    addEventListener("error", (event) => faults.push(event.message));
    const find = async (selector) => {
        while (!document.querySelector(selector) && !faults.length)
            await new Promise(requestAnimationFrame);
        return document.querySelector(selector);
    };
    for (const id of ["chip-25", "deal", "move-double"])
        (await find(`#${id}:not([aria-disabled=true])`))?.click();
    const banner = await find(".banner");
    const isInView = document.querySelector("#deal")?.getBoundingClientRect().bottom <= innerHeight;
    return JSON.stringify([banner?.textContent, isInView, faults]);
})()"""


@pytest.fixture
def firefox(tmp_path):
    """Yield a function that sends a command to a new Firefox, and returns the result."""
    if not (path := shutil.which("firefox") or shutil.which("firefox-esr")):
        stop = pytest.fail if os.environ.get("BLACKJACK_NEEDS_BROWSER") else pytest.skip
        stop("this test needs Firefox on the path")
    chosen = OFFLINE | FEW_FRAMES
    settings = (f'user_pref("{name}", {json.dumps(value)});' for name, value in chosen.items())
    (tmp_path / "user.js").write_text("\n".join(settings))
    command = [path, "--headless", "--profile", tmp_path, "--remote-debugging-port=0"]
    with subprocess.Popen(command, stderr=subprocess.PIPE, text=True) as process:
        try:
            address = next(line.split()[-1] for line in process.stderr if "ws://" in line)
            with connect(f"{address}/session", proxy=None, max_size=None) as socket:

                def send(method, **params):
                    socket.send(json.dumps({"id": 1, "method": method, "params": params}))
                    return json.loads(socket.recv(PATIENCE))["result"]

                send("session.new", capabilities={})
                yield send
        finally:
            process.terminate()


def test_a_round_is_played(serve, firefox):
    url = serve("casino", seats=("Ann",), cards="6 9 5 8 T").url
    tab = firefox("browsingContext.create", type="tab")
    firefox("browsingContext.navigate", **tab, url=url, wait="complete")
    played = firefox("script.evaluate", target=tab, expression=ROUND, awaitPromise=True)
    assert json.loads(played["result"]["value"]) == ["You win 50", True, []]
