"""What a round is worth at each card, for the plan that is played. See `luck` for their use.

The values are those of an endless shoe, found from the kernel's own tables. They need only be
near. A real shoe grows rich in some cards, so each value has its slope with the share of each.
Slopes hold only so far, and moves change with the count, so each range of counts has its own set.
"""

from graphlib import TopologicalSorter
from typing import Final

import numpy as np
from numpy.typing import NDArray

from blackjack.analysis.hands import Floats
from blackjack.simulation.kernel import records
from blackjack.simulation.kernel.records import (
    ENDINGS,
    MIXED,
    OTHERS,
    PEEK,
    RICH,
    STAND,
    SWAPPED,
    Record,
)
from blackjack.simulation.kernel.shoe_values import fill_shoe_values, share_out_counts
from blackjack.strategy.counting import HI_LO, Counting

_NUDGE: Final = 1e-4
_LARGEST_TERM: Final = 2**15 - 1
_GRAIN: Final = 128  # traits are multiples of one over this, so that their sums are exact


def fill_values(
    sets: Record, record: Record, conditions: Record | None, states: int, counting: Counting | None
) -> None:
    """Fill in a set of `VALUES` for each range of counts, and the table that chooses among them."""
    cards = np.bincount(record["fresh"][: record["size"]], minlength=10)
    full = cards / record["size"]
    tags = _standardised(np.array(counting.bet_tags if counting else HI_LO.tags), full)
    record["value_set_at"], typical = share_out_counts(record, conditions, len(sets))
    edges = []
    for number, (mean_tag, count) in enumerate(typical):
        shares = full * (1 + mean_tag * tags).clip(min=0)
        slips = conditions if number == len(typical) // 2 else None  # which have a single table
        edges.append(_fill_rows(sets[number], record, slips, states, shares / shares.sum(), count))

    edge = np.sum(np.mean(edges, axis=0) * full)
    effects = np.mean(edges, axis=0) - edge
    edge_slope = float(np.sum(effects * tags * full))
    sets = sets[: len(typical)]
    _fill_cards(sets, cards, tags, uncounted=effects - edge_slope * tags)
    sets["hole_cards"][..., :10] = record["columns"] != records.PEEKED_NATURAL
    fill_shoe_values(sets, record, conditions, edge, edge_slope)


def _fill_rows(
    found: Record,
    record: Record,
    conditions: Record | None,
    states: int,
    shares: Floats,
    count: int,
) -> Floats:
    """Fill in the values near this shoe, and return the weight of each card's share in the edge.

    Arrays here go by shoe: this one, then one nudged to each card.
    """
    shoes = np.vstack([shares, shares + _NUDGE * (np.eye(10) - shares)])

    dealer = _dealer_values(record, shoes)[:, :, record["dealer_steps"]]
    in_play = _hand_values(record, states, shoes, count, _finished_values(record, shoes, dealer))
    peek = _after_peek(record, in_play)
    after_cards = {"dealer_rows": dealer, **_deal_values(record, shoes, count, peek)}

    _fill_hand_rows(found["hand_rows"][:states], record, in_play, peek, shares)
    if conditions is not None and conditions["likeliest_slip"]:
        _fill_move_values(conditions, record, in_play[0], shares)
    for name, values in after_cards.items():
        rows = _as_rows(values, shares)
        found[name][tuple(map(slice, rows.shape))] = rows
    slopes = np.moveaxis(_slopes(in_play), 0, -1) * records.ROW_UNIT * records.WEIGHT_UNIT
    found["slopes"][:states, : record["ups"], :10] = slopes

    first = after_cards["pair_rows"][:, 0] / 2 if record["has_swap"] else after_cards["first_row"]
    edges = _mean(first, shoes)
    weights: Floats = edges[0] + _slopes(edges)
    return weights


def _finished_values(record: Record, shoes: Floats, dealer: Floats) -> Floats:
    """Return a value for each shoe, ending and column, before the dealer's hand is known."""
    columns = record["columns"]
    chances = shoes[:, None, None, :] * (columns == np.arange(record["ups"])[:, None, None])
    chances /= chances.sum(axis=(2, 3), keepdims=True).clip(min=1e-12)  # of the dealer's two cards
    finished: Floats = np.einsum("seuc,skuc->sek", dealer[:, :, :10], chances)
    return finished


def _after_peek(record: Record, in_play: Floats) -> Floats:
    """Return a value for each shoe, state, up card and hole card."""
    columns, endings = record["columns"], record["steps"][: in_play.shape[1], STAND, 0] // 4
    if_peeked = record["lone_payouts"][endings][:, record["dealer_steps"][:10]]
    is_natural = columns == records.PEEKED_NATURAL
    peek = in_play[..., np.where(is_natural, 0, columns)]
    peek[..., is_natural] = if_peeked[:, is_natural] / 10
    return peek


def _deal_values(record: Record, shoes: Floats, count: int, peek: Floats) -> dict[str, Floats]:
    """Return the round's worth for each table of the deal, with the card as the last axis."""
    dealt, ups = _mean(peek, shoes), np.arange(10)[:, None, None]
    pays = np.take_along_axis(record["offer_pays"], record["dealer_steps"][:10, None], axis=2) / 10
    offers, taken = np.array([pays] * len(shoes)), _offers_taken(record, count)
    from_offers = _mean(offers, shoes)[:, ups, taken]
    opening = np.take_along_axis(record["opening"][:, :, MIXED], taken[:, None], axis=1)[:, 0]
    second = dealt[:, opening, ups] + from_offers
    if record["has_swap"]:
        swapped = dealt[:, record["opening"][:, SWAPPED, MIXED], ups] + from_offers
        return {"offer_rows": offers, "pair_rows": _pair_rows(record, shoes, second, swapped)}
    up = _mean(second, shoes).swapaxes(1, 2)
    return {
        "offer_rows": offers,
        "first_row": _mean(up, shoes),
        "up_rows": up,
        "second_rows": second,
    }


def _fill_hand_rows(
    rows: NDArray[np.int16], record: Record, in_play: Floats, peek: Floats, shares: Floats
) -> None:
    """Fill in the rows of each peek, and of each move that takes a card. No others are read."""
    rows, steps = rows[:, :, : record["ups"], :, :10], record["steps"][: len(rows)]
    peeks, drawing = np.flatnonzero(record["peeks"]), np.nonzero(steps[..., 0] % 4)
    rows[:, PEEK, peeks] = _as_rows(peek[:, :, peeks], shares)
    next_states, places = np.unique(steps[drawing] // 4, axis=0, return_inverse=True)
    rows[drawing] = _as_rows(in_play[:, next_states].swapaxes(-1, -2), shares)[places.ravel()]


def _fill_move_values(conditions: Record, record: Record, in_play: Floats, shares: Floats) -> None:
    """Fill in what each move is worth, and what the chance of a wrong one costs each decision."""
    states, ups = in_play.shape
    steps, splits = record["steps"][:states], record["splits"][:states]
    if ((steps % 2 == 0) & (steps >= records.UNFINISHED)).any(axis=-1)[splits == 0].any():
        return  # two decisions in a row could share a place, and so a draw, whose luck is left in
    second_hands = record["split_off"][: states * records.MOVES, 0].reshape(states, -1)
    worth = np.einsum("smcu,c->usm", in_play[steps // 4], shares)
    worth += np.moveaxis(in_play[second_hands] * splits[..., None], -1, 0)
    conditions["move_values"][:ups, :states] = worth

    decisions = _, up, state, meant = np.nonzero(conditions["slips"][:, :ups, :states])
    slips = conditions["slips"][decisions]
    chances = np.diff(conditions["slip_bounds"][slips], prepend=0).clip(0) / 2**records.DRAW_BITS
    wrong = worth[up[:, None], state[:, None], conditions["slip_moves"][slips]]
    losses = chances * (worth[up, state, meant][:, None] - wrong)
    conditions["expected_losses"][decisions] = losses.sum(axis=1)


def _pair_rows(record: Record, shoes: Floats, kept: Floats, swapped: Floats) -> Floats:
    """Return the tree of two spots' deal, from each hand's worth by up card and its two cards."""
    one, other, up, ones, others = np.indices((10,) * 5, sparse=True)  # in the order dealt
    swaps = record["chart_swaps"][RICH, up, 10 * one + other, 10 * ones + others]
    if_kept = kept[:, up, one, ones] + kept[:, up, other, others]
    if_swapped = swapped[:, up, one, others] + swapped[:, up, other, ones]
    levels = [np.where(swaps, if_swapped, if_kept)]
    while levels[0].ndim > 2:
        levels.insert(0, _mean(levels[0], shoes))
    return np.concatenate([level.reshape(len(shoes), -1, 10) for level in levels], axis=1)


def _slopes(values: Floats) -> Floats:
    """Return how fast the values change as the shoe is nudged to each card."""
    slopes: Floats = (values[1:] - values[0]) / _NUDGE
    return slopes


def _as_rows(values: Floats, shares: Floats) -> NDArray[np.int16]:
    """Return the terms that a pile's mean card weighs, to give each card's value in that pile.

    A card's share weighs the values that the slopes point to for a pile of that card alone. One
    over the cards left weighs what each card does to its own value by leaving the pile.
    """
    slopes, terms = _slopes(values), np.zeros((records.WEIGHTS, *values.shape[1:]), np.float32)
    terms[:10], terms[records.ONE_OVER_LEFT] = values[0] + slopes, -np.einsum("c...c->...c", slopes)
    terms -= np.einsum("...c,c->...", terms, shares)[..., None]  # only the differences count
    fixed = np.rint(terms * records.ROW_UNIT).clip(-_LARGEST_TERM, _LARGEST_TERM).astype(np.int16)
    return np.moveaxis(fixed.reshape(len(fixed) // 2, 2, *fixed.shape[1:]), (0, 1), (-3, -1))


def _fill_cards(found: Record, cards: NDArray[np.intp], tags: Floats, uncounted: Floats) -> None:
    """Fill in each card's vector. `uncounted` is its effect on the edge beyond its tag's."""
    vectors = np.eye(10, 16)
    vectors[:, records.TAG], vectors[:, records.UNCOUNTED] = tags, uncounted
    vectors = np.rint(vectors * _GRAIN) / _GRAIN
    vectors[:, records.TAG_SQUARED] = vectors[:, records.TAG] ** 2
    found["card_vectors"] = vectors
    found["whole_shoe"] = np.einsum("c,cv->v", cards, vectors)
    found["whole_shoe"][:, records.ONE_OVER_LEFT] = 1
    found["reciprocals"][:, 1:] = 1 / np.arange(1, found["reciprocals"].shape[1])


def _standardised(tags: Floats, shares: Floats) -> Floats:
    """Return the tags with mean 0 and SD 1 over a full shoe."""
    centred: Floats = tags - np.sum(tags * shares)
    size = float(np.sqrt(np.sum(centred**2 * shares)))
    return centred / size if size > 1e-9 else np.zeros(10)


def _mean(values: Floats, shoes: Floats) -> Floats:
    """Return the mean over the next card, of values that go by shoe first and card last."""
    means: Floats = np.einsum("s...c,sc->s...", values, shoes)
    return means


def _player(record: Record) -> int:
    """Return whose moves are valued. For a bot, they are basic strategy's."""
    return OTHERS if record["is_bot"] else RICH


def _offers_taken(record: Record, count: int) -> NDArray[np.intp]:
    """Return a bit for each offer that is taken, by up card and two cards."""
    taken = np.zeros((10, 10, 10), np.intp)
    for offer in range(record["offers"].max()):
        is_asked = taken & record["final_offers"][:, None, None] == 0
        answers = record["answers"][:, offer, _player(record), MIXED, ..., count]
        taken |= (is_asked & (answers == records.YES)) << offer
    return taken


def _dealer_values(record: Record, shoes: Floats) -> Floats:
    """Return a value for each shoe, ending that the game has, and state of the dealer's."""
    endings = record["endings"]
    paid = np.array([record["lone_payouts"][:endings] / 10] * len(shoes))
    waits = np.flatnonzero(record["needs"][:endings] & records.DRAWS)
    drawn, hits = paid[:, waits], np.flatnonzero(record["dealer_hits"]).tolist()
    later = {state: record["dealer_steps"][state].tolist() for state in hits}
    for state in TopologicalSorter(later).static_order():
        if state in later:
            drawn[:, :, state] = _mean(drawn[:, :, later[state]], shoes)
    paid[:, waits] = drawn
    return paid


def _hand_values(
    record: Record, states: int, shoes: Floats, count: int, finished: Floats
) -> Floats:
    """Return a value for each shoe, state and column. A split is worth its two hands apart."""
    values = np.zeros((len(shoes), states, record["ups"]))
    values[:, : record["endings"]], ups = finished, np.arange(record["ups"])
    moves = record["moves"][_player(record), ups, :states, count].T
    chosen = np.arange(states)[:, None], moves
    next_states, splits = record["steps"][chosen] // 4, record["splits"][chosen]
    for state in range(ENDINGS, states):  # a hand is numbered after all that it leads to
        values[:, state] = _mean(values[:, next_states[state], ups[:, None]], shoes)
        if splits[state].any():
            second_hands = record["split_off"][state * records.MOVES + moves[state].astype(int), 0]
            values[:, state] += np.where(splits[state], values[:, second_hands, ups], 0)
    return values
