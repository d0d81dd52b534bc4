"""Fills the kernel's tables by asking the game and the strategy, so no rule is stated twice."""

from collections.abc import Sequence
from functools import lru_cache
from typing import Final, NamedTuple

import numpy as np
from numpy.typing import NDArray

from blackjack.game.actions import Action
from blackjack.game.deck import FULL_DECK, VALUE_CARDS
from blackjack.game.hand import Hand
from blackjack.game.money import to_cents
from blackjack.game.results import Outcome
from blackjack.game.rules import Rules
from blackjack.game.shoe import cut_position
from blackjack.simulation import kernel, lookahead
from blackjack.simulation.kernel import Record
from blackjack.simulation.records import COUNTS, PAYOUTS, TABLES
from blackjack.simulation.scenario import Scenario
from blackjack.simulation.states import DealerStates, Holding, PlayerStates
from blackjack.strategy.chart import Chart, row_of, total_row
from blackjack.strategy.counting import Counting
from blackjack.strategy.indices import INSURANCE, Index, action_at_count

_MOVES: Final = {
    Action.HIT: kernel.HIT,
    Action.STAND: kernel.STAND,
    Action.DOUBLE: kernel.DOUBLE,
    Action.SURRENDER: kernel.SURRENDER,
    Action.SPLIT: kernel.SPLIT,
}


class Tables(NamedTuple):
    record: Record
    outcomes: dict[tuple[int, int], Outcome]  # by the player's ending and the dealer's state


@lru_cache(maxsize=16)
def build_tables(setup: Scenario) -> Tables:
    assert not isinstance(setup.player, str)
    record, rules = np.zeros(1, TABLES)[0], setup.rules
    player, dealer = PlayerStates(rules), DealerStates(rules)
    _fill_shoe(record, setup)
    _fill_bets(record, setup)
    record["count_at"][0] = COUNTS.index(0)
    if setup.counting:
        _fill_counts(record, rules, setup.counting)
    _fill_player(record, rules, player)
    _fill_dealer(record, rules, dealer)
    outcomes = _fill_payouts(record, rules, player, dealer)

    moves = record["moves"]
    _fill_moves(moves[kernel.OTHERS], rules, player, setup.others, (), can_pay=True)
    _fill_moves(moves[kernel.RICH], rules, player, setup.player.chart, setup.player.indices, can_pay=True)
    _fill_moves(moves[kernel.SHORT], rules, player, setup.player.chart, setup.player.indices, can_pay=False)
    moves[:, kernel.PEEKED_NATURAL] = kernel.STAND
    lookahead.fill_runs(record)
    lookahead.fill_quick_rounds(record)
    return Tables(record, outcomes)


def _fill_shoe(record: Record, setup: Scenario) -> None:
    cards = [card.points - 1 for card in FULL_DECK] * setup.rules.decks
    record["fresh"][: len(cards)] = cards
    record["size"] = len(cards)
    record["cut"] = max(cut_position(setup.rules), 1)  # a shoe always has one round
    record["seats"] = setup.seats
    record["has_hole"] = setup.rules.hole_card != "none"


def _fill_bets(record: Record, setup: Scenario) -> None:
    bets = [to_cents(setup.ramp.wanted(count, setup.rules, setup.unit)) for count in COUNTS]
    record["bets"] = bets
    record["least_bet"], record["top_bet"] = setup.least_bet * 100, max(bets)
    record["winnings"] = np.outer(bets, PAYOUTS) // 10
    for index in setup.player.indices:
        if index.row == INSURANCE and setup.rules.insurance:
            record["insures"] = [index.action(count) is Action.INSURE for count in COUNTS]


def _fill_counts(record: Record, rules: Rules, counting: Counting) -> None:
    """`Counting.convert` for every running count, in halves, and every number of cards seen."""
    size, halves = record["size"], np.array([int(2 * tag) for tag in counting.system.tags])
    in_shoe = halves[record["fresh"][:size]]
    lowest, highest = in_shoe[in_shoe < 0].sum(), in_shoe[in_shoe > 0].sum()
    running = counting.system.initial_count(rules.decks) + np.arange(lowest, highest + 1) / 2
    rounded = np.floor if counting.rounding == "floor" else np.trunc
    rows = record["count_at"][: (size + 1) * len(running)].reshape(size + 1, -1)
    for seen, row in enumerate(rows):
        counts = rounded(running * 52 / counting.divisor(size - seen))
        row[:] = counts.clip(COUNTS[0], COUNTS[-1]) - COUNTS[0]
    record["counts"] = True
    record["strides"] = len(running) + halves
    record["first_mark"], record["last_mark"] = -lowest, rows.size - 1


def _fill_player(record: Record, rules: Rules, states: PlayerStates) -> None:
    for first, card in enumerate(VALUE_CARDS):
        record["opening"][first] = [states.number(Holding(Hand([card, c]))) for c in VALUE_CARDS]
        for hands in range(2, rules.max_hands + 1):
            record["split_off"][hands, first] = states.number(Holding(Hand([card]), hands))
    for (move, state), next_states in states.steps.items():
        taken = int(move in (Action.HIT, Action.DOUBLE))
        record["steps"][_MOVES[move], state] = lookahead.step(next_states, taken)


def _fill_dealer(record: Record, rules: Rules, states: DealerStates) -> None:
    for up, card in enumerate(VALUE_CARDS):
        record["dealer_opening"][up] = [states.number(Hand([card, c])) for c in VALUE_CARDS]
    steps = lookahead.staying(kernel.DEALER_STATES)
    record["dealer_runs"][0] = lookahead.run(steps, steps)
    for state, next_states in states.steps.items():
        steps[state] = lookahead.step(next_states, 1)
        record["dealer_hits"][state] = True
    record["dealer_runs"][1] = lookahead.run(steps, steps)

    natural = np.array([rules.is_natural(hand) for hand in states.hands])
    record["insurance_pays"][: len(natural)] = np.where(natural, 10, -5)
    peeked = natural[record["dealer_opening"]] & (rules.hole_card == "peek")
    record["columns"] = np.where(peeked, kernel.PEEKED_NATURAL, np.arange(10)[:, None])


def _fill_payouts(
    record: Record, rules: Rules, player: PlayerStates, dealer: DealerStates
) -> dict[tuple[int, int], Outcome]:
    outcomes = {}
    for ending, holding in player.holdings.items():
        if holding.last_move:
            record["needs"][ending] = kernel.DRAWS * holding.awaits_dealer(rules)
            record["needs"][ending] += kernel.SECOND_CARD * (not holding.hand.is_bust)
            for state, hand in enumerate(dealer.hands):
                record["payouts"][ending, state] = holding.tenths_won(rules, hand)
                outcomes[ending, state] = holding.outcome(rules, hand)
    return outcomes


def _fill_moves(
    moves: NDArray[np.uint8],
    rules: Rules,
    states: PlayerStates,
    chart: Chart,
    indices: Sequence[Index],
    *,
    can_pay: bool,
) -> None:
    """The move for each up card, state and count. It can change only where an index lies."""
    for state, holding in states.holdings.items():
        hand, legal = holding.hand, holding.legal(rules, can_pay=can_pay)
        if holding.last_move or len(legal) == 1:
            moves[:, state] = _MOVES[legal[0]]
            continue
        rows = (row_of(hand), total_row(hand))
        for up in range(1, 11):
            near = [index for index in indices if index.up == up and index.row in rows]
            for count in sorted({COUNTS[0], *(index.count for index in near)}):
                action = action_at_count(near, chart, hand, up, legal, count)
                moves[up - 1, state, COUNTS.index(count) :] = _MOVES[action]
