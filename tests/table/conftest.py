from contextlib import ExitStack

import pytest

from tests.table.sitting import Sitting


@pytest.fixture
def sit():
    """`sit("Ann", "bot:basic", cards=...)` opens and starts a table, and closes it afterwards."""
    with ExitStack() as tables:
        yield lambda *seats, **options: tables.enter_context(Sitting(*seats, **options))
