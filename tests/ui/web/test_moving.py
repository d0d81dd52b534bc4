"""Moving everyone to another table."""

import pytest

from tests.ui.web.visitors import Refused


def test_a_table_that_is_refused_leaves_the_host_in_their_seat(serve):
    served = serve("casino", seats=("Ann",), practice=True)
    host = served.host()
    served.guest("Bob")
    with pytest.raises(Refused, match="7 seats"):
        host.ask("open", name="Annie", rules="casino", bots=["bot:basic"] * 6)
    reloaded = served.host()
    assert (reloaded.room["name"], reloaded.table["you"]) == ("Ann", "Ann")
