"""The kernel's arguments. Fixed shapes give the compiled code constant offsets.

They are far larger than most rules need, but memory that is never touched costs nothing.
"""

import mmap
import os
from typing import Any, Final, Literal, TypeAlias

import numpy as np

from blackjack.game.actions import Action
from blackjack.game.variant import MAX_SEATS
from blackjack.simulation.sessions import BATCHES, COUNTS
from blackjack.strategy.counting import LARGEST_TAG

Record: TypeAlias = Any  # one element of a structured array: a single pointer, once compiled
Whole: TypeAlias = Any  # a whole number that comes from a record
Extras: TypeAlias = Literal[True] | None  # whether it has suits, a swap or two face-up cards

MOVES: Final = 8  # of one state, which numbers its own
STAND: Final = 0  # the move that ends a hand as it is
ASK: Final = MOVES  # in place of a move or an answer: the bot's is in its script
NO, YES = range(2)  # the answers to an offer

OTHERS, RICH, SHORT = range(3)  # who plays: another seat, or ours with or without ample money
MOST_SPARES: Final = 6  # our moves are in a table for each amount of spare money, from RICH on
MOST_OFFERS: Final = 3  # in a round. Those that a seat takes are a bit each
SWAPPED: Final = 2**MOST_OFFERS  # the bit after those
DRAWS, SECOND_CARD = 1, 2  # what a finished hand needs of the dealer
UPS: Final = 55  # the most of a graph's `ups`
PEEKED_NATURAL: Final = UPS  # a column is one of the `ups`, or this one, where every hand stands
COLUMNS: Final = UPS + 1

MIXED, SUITS = 0, 5  # the suits are 1 to 4. Where they make no difference, every card's is MIXED
SUIT_UNIT: Final = 16  # a card's face is its value, and this much for each of its suit's number

STATES, ENDINGS = 2200, 63  # a player's states below ENDINGS are finished hands
UNFINISHED: Final = 4 * ENDINGS  # this step, and any larger, leaves a hand still to play
DRAWS_ON: Final = 3  # as the cards that a dealer's run takes: two, and there are more to come
DEALER_STATES: Final = 64  # the first ten are the up cards alone
MOST_HANDS: Final = 8
MOST_CARDS: Final = 416
BLOCK: Final = 64  # loops over whole blocks of places compile to vector instructions
ONE_ROUND: Final = 8  # cards, which are enough for nearly every round of a lone player
QUICK_PAYOUTS: Final = 61  # the most different results that a quick round may have
QUICK_PLANS: Final = 2**16 // DEALER_STATES  # and the most ways to play its deals

PEEK: Final = STAND  # standing takes no card, so its rows are the hole card's, by up card
ONE_OVER_LEFT, TAG, TAG_SQUARED, UNCOUNTED = 10, 13, 14, 15
"""A card is a vector: a 1 in the place of its value, then the traits that `values` gives it.

A pile's sum also has a 1 at `ONE_OVER_LEFT`, so that its mean has one over the number of its cards.
"""

WEIGHTS: Final = 12  # a row is fitted to a pile by this many of the first places of its mean card
ROW_UNIT, WEIGHT_UNIT = 2**8, 2**14  # a bet and a 1, in 16 bits that must hold the largest payout

SHOE_STEP, SHOE_BINS = 4, 96  # a shoe's value is for this many places, and one of these means

LAST_COUNT: Final = len(COUNTS) - 1
DRAW_BITS: Final = 32
CARD_DRAW, COUNT_DRAW, BET_DRAW, OFFER_DRAWS = range(MAX_SEATS, MAX_SEATS + 4)
DRAW_KINDS: Final = OFFER_DRAWS + len(Action)
"""A move's kind of draw is its seat, and an offer's goes by the action that says yes to it."""

_TAKEN: Final = 2**MOST_OFFERS
_LONGEST_ROUND: Final = MAX_SEATS * MOST_HANDS * 22
_ROOM: Final = (MOST_CARDS + _LONGEST_ROUND + 2 * BLOCK) & -BLOCK  # for a round from the last card
_DEALT: Final = (SUITS, 10, 10)  # two cards: the suit that they share, and their values
_ROW: Final = (WEIGHTS // 2, 16, 2)  # for each two weights, their terms in the value of each card


# `count_at` has a row for each number of cards seen and a column for each running count, with room
# for every card to be miscounted. A mark is a place in it, and each card moves that by its stride.
_COUNTING: Final = (
    ("strides", "u4", 10),
    ("count_at", "u1", (MOST_CARDS + 1) * ((2 * LARGEST_TAG + 4) * MOST_CARDS + 1)),
)


def _numbers(names: str) -> list[tuple[str, str]]:
    return [(name, "i8") for name in names.split()]


def _record(*fields: tuple[Any, ...]) -> np.dtype[np.void]:
    """Return a type of whole cache lines, so that vectors that come first never straddle two."""
    size = np.dtype(list(fields), align=True).itemsize
    return np.dtype([*fields, ("padding", "u1", 64 - size % 64)], align=True)


def zeros(dtype: np.dtype[np.void], count: int) -> Any:
    """Return records in fresh pages. NumPy's own would be huge, each filled at a first touch."""
    access = mmap.ACCESS_COPY if os.name == "posix" else mmap.ACCESS_DEFAULT
    return np.frombuffer(mmap.mmap(-1, count * dtype.itemsize, access=access), dtype)


def _values(ups: int) -> np.dtype[np.void]:
    """For removing luck. A row gives what the round is worth after each card to come."""
    return _record(
        ("card_vectors", "f4", (10, 16)),
        ("whole_shoe", "f4", 16),  # the sum of its cards' vectors
        ("hole_cards", "f4", (10, 16)),  # by up card: 1 for each that a peek does not give away
        ("first_row", "i2", _ROW),
        ("up_rows", "i2", (10, *_ROW)),  # by first card
        ("second_rows", "i2", (10, 10, *_ROW)),  # by up card and first card
        ("offer_rows", "i2", (10, _TAKEN, *_ROW)),  # by up card and the offers taken
        ("dealer_rows", "i2", (ENDINGS, DEALER_STATES, *_ROW)),
        ("hand_rows", "i2", (STATES, MOVES, ups, *_ROW)),  # by state, move or PEEK, and column
        # A tree of the deal to two spots that may swap: row n leads to 10n + 1 to 10n + 10.
        ("pair_rows", "i2", (11_111, *_ROW)),
        ("slopes", "f4", (STATES, ups, 16)),  # of a hand's worth, with each card's share
        ("shoe_values", "f4", (MOST_CARDS // SHOE_STEP, SHOE_BINS, 4)),
        ("reciprocals", "f4", MOST_CARDS + 2),
        ("bins_per_tag", "f4"),
    )


VALUE_SETS: Final = 3  # each for a range of counts
VALUES: Final = {None: _values(10), True: _values(UPS)}
"""By `Extras`. The wider rows would slow the other games by a twentieth."""

TABLES: Final = _record(
    ("quick_sums", "f8", (len(COUNTS), QUICK_PAYOUTS, 8)),  # SUMS
    ("fresh", "u1", 7 * BLOCK),  # the cards before a shuffle
    # Runs. Each row has a step for each two cards, and is padded to whole cache lines.
    ("runs", "u1", (2**16, 128)),  # to an ending, or UNFINISHED
    ("dealer_runs", "u1", (4, DEALER_STATES, 128)),  # by what is needed, and state
    *_numbers("endings ups size cut first_shuffled counts first_mark last_mark"),
    *_numbers("others linked_spots"),  # the other players' spots, and the fewest that anyone has
    *_numbers("has_hole hides_hole"),  # a second card at the deal is the hole card, even face up
    *_numbers("unit least_stake top_bet max_bet progression is_bot is_quick removes_luck"),
    *_numbers("most_added"),  # the most bets that a seat's moves can add to its first
    *_numbers("quick_risk"),  # the most cents that a quick round can need or lose
    # Money.
    ("bets", "i8", len(COUNTS)),  # on each spot
    ("bet_ranks", "u1", len(COUNTS)),  # among the different bets
    ("spots", "u1", len(COUNTS)),
    ("value_set_at", "u1", len(COUNTS)),  # which of the sets of `VALUES` weighs a round
    ("payouts", "i2", (ENDINGS, DEALER_STATES)),
    ("floors", "i2", DEALER_STATES),  # the worst that a seat's hands can do together
    ("lone_payouts", "i2", (ENDINGS, DEALER_STATES)),  # for a seat's only hand
    ("payout_ranks", "u1", (ENDINGS, DEALER_STATES)),  # among the different lone payouts
    # The dealer.
    ("peeks", "u1", 10),  # by up card: whether the hole card can change the column
    ("columns", "u1", (10, 10)),  # by up card and hole card
    ("dealer_steps", "u1", (DEALER_STATES, 10)),  # the state after each card
    ("dealer_hits", "u1", DEALER_STATES),
    # Quick rounds.
    ("deals", "u2", (100, 100)),  # a plan and the dealer's state, by the first four cards
    ("plans", "u2", (len(COUNTS), QUICK_PLANS + BLOCK)),  # a run, by count and plan
    ("lone_needs", "u1", (10, ENDINGS)),  # of the dealer, by up card and a seat's only ending
    # The offers. Each of these goes by up card first.
    ("has_takers", "u1", 10),  # whether anyone may take one
    ("offers", "u1", 10),  # how many there are
    ("final_offers", "u1", 10),  # a bit for each that ends the hand
    ("offer_costs", "i2", (10, MOST_OFFERS)),
    ("offer_pays", "i2", (10, _TAKEN, DEALER_STATES)),  # by the offers taken
    ("opening", "u2", (10, 2 * _TAKEN, *_DEALT)),  # the state, by what is taken and the cards
    ("answers", "u1", (10, MOST_OFFERS, 2, *_DEALT, len(COUNTS))),  # by offer, who, cards and count
    # The swap.
    *_numbers("has_swap"),
    ("swaps", "u1", 10),  # by up card: whether it is offered
    ("chart_swaps", "u1", (2, 10, 100, 100)),  # by who, up card, the first cards and the second
    # Suits.
    *_numbers("has_suits"),
    ("fresh_faces", "u1", 7 * BLOCK),
    ("suit_matters", "u1", _DEALT),  # 1 if the cards are played or paid otherwise than mixed ones
    ("suits", "u1", STATES),  # of a hand whose next card's suit matters, or else MIXED
    ("suited_steps", "u2", (STATES, MOVES, 10)),  # as `steps`, for a card of that suit
    ("twins", "u2", (STATES, SUITS)),  # of a single card, by its suit
    # The player.
    ("needs", "u1", ENDINGS),  # of the dealer, whatever the seat's other hands are
    ("spares", "i8", RICH + MOST_SPARES),  # the spare bets that each table of moves is for
    ("steps", "u2", (STATES, MOVES, 10)),  # by state, move and card
    ("costs", "i4", (STATES, MOVES)),  # in bets
    ("splits", "u1", (STATES, MOVES)),  # 1 if the move makes a second hand
    # That hand's state, by the hands that the seat holds at its turn. Under 0 is the likeliest.
    ("split_off", "u2", (STATES * MOVES, MOST_HANDS + 1)),
    ("moves", "u1", (RICH + MOST_SPARES, COLUMNS, STATES, len(COUNTS))),  # by who first, count last
    ("legal", "u1", (RICH + MOST_SPARES, UPS, STATES, MOVES)),  # a move for each answer of a bot's
    ("run_of", "u2", (3, COLUMNS, STATES)),  # by who, column and state
    *_COUNTING,
)

CONDITIONS: Final = _record(
    *_numbers("stay_from"),  # the player leaves the shoe at any lower count
    # Mistakes.
    *_numbers("likeliest_slip wrong_swap swap_draw"),
    ("bounds", "i8", (DRAW_KINDS, 2)),  # for a card, a count or a bet: too high, and too low
    ("steps_beside", "u1", (len(COUNTS), 3)),  # a count to bet by, after an error of -1, 0 or 1
    ("offer_draws", "u1", (10, MOST_OFFERS)),  # the kind of each
    ("multipliers", "u8", (DRAW_KINDS, _ROOM)),
    ("wrong_answers", "i8", (10, MOST_OFFERS, *_DEALT, 2)),  # a bound, by the answer that is meant
    ("slips", "u2", (RICH + MOST_SPARES, COLUMNS, STATES, MOVES)),  # a row, by the move meant
    ("slip_totals", "i8", 2**16),  # the last of each row's bounds
    ("slip_bounds", "i8", (2**16, MOVES)),
    ("slip_moves", "u1", (2**16, MOVES)),
    # For removing the luck of the wrong moves, in bets.
    ("move_values", "f4", (COLUMNS, STATES, MOVES)),
    ("expected_losses", "f4", (RICH + MOST_SPARES, COLUMNS, STATES, MOVES)),  # as `slips`
    # The count for bets, where it differs from the one for moves.
    *_numbers("has_side_count first_mark last_mark"),
    *_COUNTING,
)
"""Functions that take `conditions` are compiled without any of their code when it is None."""

LANE: Final = _record(
    ("round_luck", "f4", 16),  # its total is what counts
    ("unseen", "f4", 16),  # the sum of the vectors of the cards from `ready` on
    ("cards", "u1", _ROOM),  # the shoe, then the refill if it runs dry
    ("shares", "f4", (_ROOM, 16)),  # the mean vector of the cards from each place on
    ("weights", "i2", (_ROOM, 16)),  # the same in fixed point
    # All that a quick round needs, in one cache line.
    *_numbers("start quick_until ready batch played bankroll staked"),
    ("luck", "f8"),
    ("hole_weights", "i2", 16),  # as `weights`, for the hole card with the cards left
    # The rest of the session and the shoe.
    *_numbers("session shoes wanted series"),
    ("session_key", "u8"),
    ("key", "u8"),
    # The round. The first `spots` of the `seats` are the player's.
    *_numbers("count bet spots seats spare told column"),
    ("taken", "u1", MAX_SEATS + 1),  # the offers, by seat; eight bytes are cleared at one go
    *_numbers("finished hands"),  # how many `endings` there are, and how many are the player's
    ("waiting", "u2", MOST_HANDS + 1),  # a stack of rows of `split_off`, for hands yet to play
    ("split_places", "u2", MOST_HANDS + 1),  # the place at which each of those began to wait
    ("endings", "u1", MAX_SEATS * MOST_HANDS),
    ("finish_places", "u2", MAX_SEATS * MOST_HANDS),  # the place at which each was reached
    ("owners", "u1", MAX_SEATS * MOST_HANDS + 1),  # the seat of each
    ("picks", "u8", _ROOM // 4),  # for the shuffle, four to a word
    ("first_picks", "u8", ONE_ROUND // 4 * BLOCK),  # for one-round shoes: by word, then by shoe
    ("pairs", "u1", _ROOM),  # each card and the next, as one number
    ("marks", "u4", _ROOM),  # the mark before each card
    ("answers", "u1", _LONGEST_ROUND),  # a bot's, in this round
    # Extras.
    ("faces", "u1", _ROOM),  # these are shuffled, and `cards` has their values
    ("swapped", "u1", MAX_SEATS + 1),  # by seat
    *_numbers("oldest newest"),  # the places of those cards of the hand in play
    ("waiting_places", "i8", MOST_HANDS + 1),  # of the card of each hand that is `waiting`
    # Conditions.
    *_numbers("count_error"),  # in this round
    ("bet_marks", "u4", _ROOM),
)

JOB: Final = _record(
    (
        "by_count",
        "f8",
        (len(COUNTS), BATCHES + 1, 8),
    ),  # SUMS; an odd length spreads them over the cache
    ("endings", "i8", (ENDINGS, DEALER_STATES)),  # how many hands
    ("met", "u1", len(COUNTS)),  # 1 for each count that has sums
    ("key", "u8"),
    *_numbers("first_session shoes rounds bankroll next_session begun ended"),
    *_numbers("line"),  # of a bot's script
)
