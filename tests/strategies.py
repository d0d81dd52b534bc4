"""Hypothesis strategies that many tests share."""

from hypothesis import strategies as st

from blackjack import Rules
from blackjack.game.rules.values import CHOICES, SWITCHES


@st.composite
def any_rules(draw, **fixed):
    """Any rules that do not contradict themselves, with the `fixed` keys as given."""
    settings = {key: draw(st.sampled_from(choices[::-1])) for key, choices in CHOICES.items()}
    settings |= {key: draw(st.booleans()) for key in SWITCHES}
    settings["decks"] = draw(st.integers(1, 8))
    settings["max_hands"] = draw(st.sampled_from([4, 3, 2, 1]))
    settings["penetration"] = draw(st.sampled_from([0.75, 0, 0.5, 0.9]))
    settings |= fixed
    if settings["natural_pays"] == "none":
        settings["insurance"] = False
        if settings["hole_card"] == "peek":
            settings["hole_card"] = "no-peek"
    if settings["hole_card"] != "peek":
        settings["surrender"] = "none"
    return Rules(**settings)
