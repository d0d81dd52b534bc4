"""Hypothesis strategies that many tests share."""

from hypothesis import strategies as st

from blackjack import Rules


@st.composite
def every_rule(draw, game=Rules, **fixed):
    """Any options of a casino's game that do not contradict each other, and the `fixed` ones."""
    rows = (row for row in game.options.values() if row.changes_play and row.values)
    settings = {row.key: draw(st.sampled_from(row.values[::-1])) for row in rows}
    if draw(st.integers(0, 4)) == 4:
        low = draw(st.integers(4, 13))
        settings["double"] = f"{low}-{low + draw(st.integers(0, 8))}"
    settings["penetration"] = draw(st.sampled_from([0.75, 0, 0.5, 0.9]))
    settings |= fixed
    if settings["natural_pays"] == "none":
        settings["insurance"] = False
        if settings["hole_card"] == "peek":
            settings["hole_card"] = "no-peek"
    if settings["hole_card"] != "peek" and settings["surrender"] == "late":
        settings["surrender"] = "none"
    return game(**settings)
