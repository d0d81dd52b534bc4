"""Hypothesis strategies that many tests share."""

from hypothesis import strategies as st

from blackjack import Rules
from blackjack.variants.legacy import CHOICES, COUNTS, SWITCHES


@st.composite
def every_rule(draw, **fixed):
    """Any rules that do not contradict themselves, with the `fixed` keys as given."""
    settings = {key: draw(st.sampled_from(choices[::-1])) for key, choices in CHOICES.items()}
    settings |= {key: draw(st.booleans()) for key in SWITCHES}
    settings |= {key: draw(st.sampled_from(counts[::-1])) for key, counts in COUNTS.items()}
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
    return Rules(**settings)
