"""What a round is worth at each card, for the plan that is played. See `luck` for their use.

The values are those of an endless shoe, found from the kernel's own tables. They need only be
near. Most of what they miss comes from a real shoe growing rich in some cards, so each value has
its slope along the few ways of doing so that matter most: the *tilts*.
"""

from typing import Final

import numpy as np
from numpy.typing import NDArray

from blackjack.simulation.kernel import records
from blackjack.simulation.kernel.outlook import fill_outlook
from blackjack.simulation.kernel.records import ENDINGS, OTHERS, RICH, STAND, Floats, Record
from blackjack.strategy.counting import HI_LO, Counting

# For A, 2 to 9 and T: low cards against high, middling cards against the rest, and aces.
_TILTS: Final = (
    (0, 2, 2, 2, 2, 1, 0, -1, -2, -2),
    (0, 0, 0, 0, 0, 1, 2, 2, 1, 0),
    (1, 0, 0, 0, 0, 0, 0, 0, 0, 0),
)
_NUDGE: Final = 1e-4
_GRAIN: Final = 256  # traits are multiples of one over this, so that their sums are exact


def find_values(record: Record, states: int, counting: Counting | None) -> Record:
    found = records.zeros(records.VALUES, 1)[0]
    cards = np.bincount(record["fresh"][: record["size"]], minlength=10)
    shares = cards / record["size"]
    shoes = np.vstack([shares, shares + _NUDGE * (np.eye(10) - shares)])  # and one nudged to each
    tilts = _standardised(np.array(_TILTS), shares)

    def as_rows(values: Floats) -> Floats:
        """From values by shoe first and card last."""
        slopes = np.einsum("tv,v...c->...tc", tilts * shares, values[1:] - values[0]) / _NUDGE
        rows = np.concatenate([values[0][..., None, :], slopes], axis=-2)
        return rows - np.einsum("...c,c->...", rows, shares)[..., None]  # small ones round less

    could_be = record["columns"] != records.PEEKED_NATURAL
    after_dealers = _dealer_values(record, shoes)[:, :, record["dealer_steps"]]
    chances = shoes[:, None, :] * could_be
    standing = np.einsum("seuc,suc->seu", after_dealers[:, :, :10], chances)
    standing /= chances.sum(axis=-1)[:, None, :]
    hands = _hand_values(record, states, shoes, standing)

    next_states = record["steps"][:states, :3] // 4
    after_cards = hands[:, next_states].swapaxes(-1, -2)  # by shoe, state, move, up card and card
    if_peeked = record["lone_payouts"][next_states[:, STAND, 0]][:, record["dealer_steps"][:10]]
    after_cards[:, :, STAND] = np.where(could_be, hands[..., None], if_peeked / 10)
    dealt = _mean(after_cards[:, :, STAND], shoes)[
        :, _opening(record), np.arange(10)[:, None, None]
    ]
    after_up = _mean(dealt, shoes).swapaxes(1, 2)
    after_first = _mean(after_up, shoes)
    insured = record["insurance_pays"][record["dealer_steps"][:10]] / 10

    found["first_row"][..., :10] = as_rows(after_first)
    found["up_rows"][..., :10] = as_rows(after_up)
    found["second_rows"][..., :10] = as_rows(dealt)
    found["insurance_rows"][:, 0, :10] = insured
    found["hand_rows"][:states, ..., :10] = as_rows(after_cards)
    found["hand_rows"][0] = 0  # for the cards that are not taken
    found["dealer_rows"][..., :10] = as_rows(after_dealers)
    found["hole_cards"][:, :10] = could_be

    value = _mean(after_first, shoes)
    effects = (value[1:] - value[0]) / _NUDGE
    tags = _standardised(np.array([(counting.system if counting else HI_LO).tags]), shares)[0]
    slope = float(np.sum(effects * tags * shares))
    _fill_cards(found, cards, [*tilts, tags, tags**2, effects - slope * tags])
    fill_outlook(found, record, value[0], slope)
    return found


def _fill_cards(found: Record, cards: NDArray[np.intp], traits: list[Floats]) -> None:
    vectors = np.hstack([np.eye(10), np.rint(np.transpose(traits) * _GRAIN) / _GRAIN])
    vectors[:, records.TAG_SQUARED] = vectors[:, records.TAG] ** 2
    found["card_vectors"] = vectors
    found["whole_shoe"] = np.einsum("c,cv->v", cards, vectors)
    found["reciprocals"][1:] = 1 / np.arange(1, len(found["reciprocals"]))


def _standardised(traits: Floats, shares: Floats) -> Floats:
    """Over the cards of a full shoe: with mean 0 and SD 1, and none correlated with another."""
    done = [np.ones(10)]
    for trait in traits:
        rest = trait - sum(np.sum(trait * each * shares) * each for each in done)
        size = np.sqrt(np.sum(rest**2 * shares))
        done.append(rest / size if size > 1e-9 else np.zeros(10))
    return np.array(done[1:])


def _mean(values: Floats, shoes: Floats) -> Floats:
    """Over the next card, of values by shoe first and card last."""
    means: Floats = np.einsum("s...c,sc->s...", values, shoes)
    return means


def _usual(record: Record) -> tuple[int, int]:
    """Whose moves are valued, basic strategy's for a bot, and at which count: an average shoe's."""
    passed = record["cut"] // 2 * record["strides"][record["fresh"][: record["size"]]].mean()
    return OTHERS if record["is_bot"] else RICH, record["count_at"][
        record["first_mark"] + round(passed)
    ]


def _opening(record: Record) -> NDArray[np.integer]:
    """The state by up card and two cards, once any early surrender is made."""
    who, count = _usual(record)
    answers = record["answers"][records.EARLY_SURRENDER, who, ..., count]
    return np.where(answers == records.SURRENDER, record["opening"][1], record["opening"][0])


def _dealer_values(record: Record, shoes: Floats) -> Floats:
    """By shoe, the player's ending and the dealer's state."""
    paid = np.broadcast_to(record["lone_payouts"] / 10, (len(shoes), *record["payouts"].shape))
    draws = np.outer(record["needs"][0, 1] & records.DRAWS, record["dealer_hits"])
    values, settled = paid, np.zeros(0)
    while not np.array_equal(values, settled):  # each pass looks one more card ahead
        settled = values
        values = np.where(draws, _mean(values[:, :, record["dealer_steps"]], shoes), paid)
    return values


def _hand_values(record: Record, states: int, shoes: Floats, standing: Floats) -> Floats:
    """By shoe, state and up card. A split is worth two hands, each as if it were played alone."""
    who, count = _usual(record)
    values = np.zeros((len(shoes), states, 10))
    values[:, :ENDINGS] = standing
    for state in range(ENDINGS, states):  # a hand is numbered after all that it leads to
        moves = record["moves"][who, :10, state, count]
        after = values[:, record["steps"][state, moves] // 4, np.arange(10)[:, None]]
        values[:, state] = _mean(after, shoes) * np.where(moves == records.SPLIT, 2, 1)
    return values
