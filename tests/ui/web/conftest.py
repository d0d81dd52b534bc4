import logging

import pytest

from tests.ui.web.visitors import Served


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
