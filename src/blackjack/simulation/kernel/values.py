"""What a round is worth at each card, for the plan that is played. See `luck` for their use.

The values are those of an endless shoe, found from the kernel's own tables. They need only be
near. Most of what they miss comes from a real shoe growing rich in some cards, so each value has
its slope along the few ways of doing so that matter most: the *tilts*.
"""

from typing import Final

import numpy as np
from numpy.typing import NDArray

from blackjack.simulation.kernel import records
from blackjack.simulation.kernel.records import ENDINGS, OTHERS, PEEK, RICH, STAND, Floats, Record
from blackjack.simulation.kernel.shoe_values import fill_shoe_values
from blackjack.strategy.counting import HI_LO, Counting

# For A, 2 to 9 and T, three ever finer waves: low cards against high, middling cards against the
# rest, and so on. Any others would give the same means, with more noise.
_TILTS: Final = (
    (0, 1, 2, 3, 4, 3, 1, 0, -2, -3),
    (-1, -2, -2, -2, -1, 2, 4, 4, 2, -1),
    (-3, -2, -1, 0, 1, 4, 1, -3, -2, 1),
)
_NUDGE: Final = 1e-4
_GRAIN: Final = 128  # traits are multiples of one over this, so that their sums are exact


def find_values(record: Record, states: int, counting: Counting | None) -> Record:
    """Return the `VALUES`. Arrays here go by shoe: a full one, then one nudged to each card."""
    found = records.zeros(records.VALUES, 1)[0]
    cards = np.bincount(record["fresh"][: record["size"]], minlength=10)
    shares = cards / record["size"]
    shoes = np.vstack([shares, shares + _NUDGE * (np.eye(10) - shares)])
    tilts = _standardised(np.array(_TILTS), shares)
    after_cards = _after_each_card(record, states, shoes)
    for name, values in after_cards.items():
        rows = _as_rows(values, tilts, shares)
        found[name][tuple(map(slice, rows.shape))] = rows
    found["hand_rows"][0] = 0  # for the cards that are not taken
    for up, second_cards in enumerate(record["dealer_steps"][:10]):
        found["offer_rows"][up, :, 0, :10] = record["offer_pays"][up][:, second_cards] / 10
    found["hole_cards"][:, :10] = record["columns"] != records.PEEKED_NATURAL

    edges = _mean(after_cards["first_row"], shoes)
    effects = (edges[1:] - edges[0]) / _NUDGE
    tags = _standardised(np.array([(counting.system if counting else HI_LO).tags]), shares)[0]
    edge_slope = float(np.sum(effects * tags * shares))
    _fill_cards(found, cards, tilts, tags, uncounted=effects - edge_slope * tags)
    fill_shoe_values(found, record, edges[0], edge_slope)
    return found


def _after_each_card(record: Record, states: int, shoes: Floats) -> dict[str, Floats]:
    """Return the round's worth for each table of rows, with the card as the last axis."""
    dealer = _dealer_values(record, shoes)[:, :, record["dealer_steps"]]
    could_be = record["columns"] != records.PEEKED_NATURAL
    hole_chances = shoes[:, None, :] * could_be
    hole_chances /= hole_chances.sum(axis=-1, keepdims=True).clip(min=1e-12)
    finished = np.einsum("seuc,suc->seu", dealer[:, :, :10], hole_chances)
    in_play = _hand_values(record, states, shoes, finished)

    drawing_moves = np.count_nonzero((record["steps"][:states, :, 0] % 4).any(axis=0))
    next_states = record["steps"][:states, : 1 + drawing_moves] // 4
    hand = in_play[:, next_states].swapaxes(-1, -2)  # by shoe, state, move, up card and card
    if_peeked = record["lone_payouts"][next_states[:, STAND, 0]][:, record["dealer_steps"][:10]]
    hand[:, :, PEEK] = np.where(could_be, in_play[..., None], if_peeked / 10)

    ups = np.arange(10)[:, None, None]
    second = _mean(hand[:, :, PEEK], shoes)[:, _opening(record), ups]
    up = _mean(second, shoes).swapaxes(1, 2)
    return {
        "first_row": _mean(up, shoes),
        "up_rows": up,
        "second_rows": second,
        "hand_rows": hand,
        "dealer_rows": dealer,
    }


def _as_rows(values: Floats, tilts: Floats, shares: Floats) -> Floats:
    """Return the full shoe's values and their slopes, each less its mean so as to round less."""
    slopes = np.einsum("tv,v...c->...tc", tilts * shares, values[1:] - values[0]) / _NUDGE
    rows: Floats = np.concatenate([values[0][..., None, :], slopes], axis=-2)
    rows -= np.einsum("...c,c->...", rows, shares)[..., None]
    return rows


def _fill_cards(
    found: Record, cards: NDArray[np.intp], tilts: Floats, tags: Floats, uncounted: Floats
) -> None:
    """Fill in each card's vector. `uncounted` is its effect on the edge beyond its tag's."""
    vectors = np.eye(10, 16)
    vectors[:, records.FIRST_TILT : records.FIRST_TILT + records.TILTS] = tilts.T
    vectors[:, records.TAG], vectors[:, records.UNCOUNTED] = tags, uncounted
    vectors = np.rint(vectors * _GRAIN) / _GRAIN
    vectors[:, records.TAG_SQUARED] = vectors[:, records.TAG] ** 2
    found["card_vectors"] = vectors
    found["whole_shoe"] = np.einsum("c,cv->v", cards, vectors)
    found["reciprocals"][1:] = 1 / np.arange(1, len(found["reciprocals"]))


def _standardised(traits: Floats, shares: Floats) -> Floats:
    """Return the traits with mean 0 and SD 1 over a full shoe, and no two correlated."""
    done = [np.ones(10)]
    for trait in traits:
        rest = trait - sum(np.sum(trait * each * shares) * each for each in done)
        size = np.sqrt(np.sum(rest**2 * shares))
        done.append(rest / size if size > 1e-9 else np.zeros(10))
    return np.array(done[1:])


def _mean(values: Floats, shoes: Floats) -> Floats:
    """Return the mean over the next card, of values that go by shoe first and card last."""
    means: Floats = np.einsum("s...c,sc->s...", values, shoes)
    return means


def _usual(record: Record) -> tuple[int, int]:
    """Return whose moves are valued (basic strategy's for a bot), and an average count."""
    stride = record["strides"][record["fresh"][: record["size"]]].mean()
    halfway = record["first_mark"] + round(record["cut"] // 2 * stride)
    return OTHERS if record["is_bot"] else RICH, record["count_at"][halfway]


def _opening(record: Record) -> NDArray[np.integer]:
    """Return the state by up card and two cards, once the usual offers are taken."""
    (who, count), (up, first, second) = _usual(record), np.indices((10, 10, 10))
    taken = np.zeros_like(up)
    for offer in range(record["offers"].max()):
        is_asked = taken & record["final_offers"][up] == 0
        taken |= (is_asked & (record["answers"][:, offer, who, ..., count] == records.YES)) << offer
    states: NDArray[np.integer] = record["opening"][up, taken, first, second]
    return states


def _dealer_values(record: Record, shoes: Floats) -> Floats:
    """Return a value for each shoe, ending that the game has, and state of the dealer's."""
    endings = record["endings"]
    paid = np.array([record["lone_payouts"][:endings] / 10] * len(shoes))
    draws = np.outer(record["needs"][:endings] & records.DRAWS, record["dealer_hits"])
    values, settled = paid, np.zeros(0)
    while not np.array_equal(values, settled):  # each pass looks one more card ahead
        settled = values
        values = np.where(draws, _mean(values[:, :, record["dealer_steps"]], shoes), paid)
    return values


def _hand_values(record: Record, states: int, shoes: Floats, finished: Floats) -> Floats:
    """Return a value for each shoe, state and up card. A split is worth its two hands apart."""
    who, count = _usual(record)
    values = np.zeros((len(shoes), states, 10))
    values[:, : record["endings"]], ups = finished, np.arange(10)
    for state in range(ENDINGS, states):  # a hand is numbered after all that it leads to
        moves = record["moves"][who, :10, state, count]
        after = values[:, record["steps"][state, moves] // 4, ups[:, None]]
        values[:, state] = _mean(after, shoes)
        if (splits := record["splits"][state, moves]).any():
            second_hands = record["split_off"][state * records.MOVES + moves.astype(int), 0]
            values[:, state] += np.where(splits, values[:, second_hands, ups], 0)
    return values
