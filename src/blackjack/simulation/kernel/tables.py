"""Fills the kernel's tables from the game's graph and the plan."""

from collections.abc import Hashable
from functools import cache, lru_cache
from itertools import combinations_with_replacement, product
from typing import Final, NamedTuple, TypeAlias

import numpy as np
from numpy.typing import NDArray

from blackjack.game.actions import Action
from blackjack.game.hand import Hand
from blackjack.game.hand_in_play import HandInPlay
from blackjack.game.money import ZERO, to_cents
from blackjack.game.shoe import cut_position
from blackjack.game.variant import Variant
from blackjack.game.verdict import Outcome
from blackjack.simulation import progressions, sessions
from blackjack.simulation.kernel import lookahead, records
from blackjack.simulation.kernel.conditions import find_conditions
from blackjack.simulation.kernel.counts import fill_counts
from blackjack.simulation.kernel.records import MIXED, NO, OTHERS, RICH, YES, Extras, Record
from blackjack.simulation.kernel.states import (
    UP_CARDS,
    Legal,
    States,
    dealt_hand,
    number_states,
    tenths,
    up_of,
)
from blackjack.simulation.kernel.values import fill_values
from blackjack.simulation.scenario import Scenario
from blackjack.simulation.sessions import COUNTS
from blackjack.strategy.chart import Chart
from blackjack.strategy.plan import Plan

_Choices: TypeAlias = NDArray[np.uint8] | int  # by count, or the same at all

_NO_FLOOR: Final = -(2**15)
_SPARE_CARDS: Final = 4  # for each hand, shuffled beyond the cut card


class Tables(NamedTuple):
    record: Record
    values: NDArray[np.void]  # the sets for removing luck, which are blank if it is left in
    extras: Extras
    conditions: Record | None
    outcomes: dict[Outcome, NDArray[np.bool_]]  # where it is, by ending and the dealer's state


@lru_cache(maxsize=16)
def build_tables(scenario: Scenario) -> Tables:
    record, rules = records.zeros(records.TABLES, 1)[0], scenario.rules
    others = Plan(scenario.others)
    plan = scenario.player if isinstance(scenario.player, Plan) else None
    states = number_states(rules, scenario.sight)
    _fill_shoe(record, scenario)
    _fill_bets(record, scenario)
    record["count_at"][0], record["counts"] = COUNTS.index(0), scenario.counting is not None
    if scenario.counting:
        fill_counts(record, record, scenario, scenario.counting.plain)
    _fill_dealer(record, states)
    _fill_steps(record, states)
    outcomes = _fill_payouts(record, states)
    _fill_offers(record, states)
    has_others = scenario.seats > 1 or plan is None or not record["spots"].all()  # or stand-ins
    players = {RICH: plan, OTHERS: others} if has_others else {RICH: plan}
    for who, their_plan in players.items():
        _fill_moves(record, states, who, their_plan)
        _fill_answers(record, states, who, their_plan)
        _fill_swaps(record, states, who, (their_plan or others).chart)
    if plan is None:
        _fill_bots_moves(record, states)
    _fill_suits(record, rules, states)

    record["is_bot"], size = plan is None, records.ENDINGS + len(states.in_play)
    _fill_quick_sums(record, states)
    lookahead.fill_runs(record, size, [*players, records.SHORT])
    has_extras = len(states.suits) > 1 or record["has_swap"] or states.graph.is_exposed
    extras: Extras = True if has_extras else None
    conditions = find_conditions(record, scenario, states)
    values = records.zeros(records.VALUES[extras], records.VALUE_SETS)
    if scenario.removes_luck:
        record["removes_luck"] = True
        fill_values(values, record, conditions, size, scenario.counting)
    return Tables(record, values, extras, conditions, outcomes)


def _fill_shoe(record: Record, scenario: Scenario) -> None:
    rules, hands = scenario.rules, scenario.other_spots + scenario.most_spots + 1
    cards = [card.points - 1 for card in rules.deck()] * rules.decks
    record["fresh"][: len(cards)] = cards
    record["size"] = len(cards)
    record["cut"] = cut = max(cut_position(rules), 1)  # a shoe always has one round
    record["first_shuffled"] = min(len(cards), (cut + _SPARE_CARDS * hands) & -4)
    record["others"], record["linked_spots"] = scenario.other_spots, rules.linked_spots


def _fill_bets(record: Record, scenario: Scenario) -> None:
    record["bets"] = bets = [to_cents(scenario.wanted(count)) for count in COUNTS]
    record["spots"] = np.where(bets, [scenario.spots_at(count) for count in COUNTS], 0)
    record["least_stake"] = to_cents(scenario.least_bet) * scenario.rules.linked_spots
    record["top_bet"] = max(bets)
    record["unit"], record["max_bet"] = to_cents(scenario.unit), to_cents(scenario.rules.max_bet)
    record["progression"] = progressions.CODES[scenario.progression]


def _fill_dealer(record: Record, states: States) -> None:
    graph, dealers = states.graph, states.dealer_states
    endings = [graph.dealer_endings[state.ending] for state in dealers]
    for number, (state, ending) in enumerate(zip(dealers, endings, strict=True)):
        record["dealer_steps"][number] = state.plus or number
        record["dealer_hits"][number] = bool(state.plus)
        limit = ending.loss_limit
        record["floors"][number] = _NO_FLOOR if limit is None else -tenths(limit)
    for first, second in product(UP_CARDS, repeat=2):
        up = up_of(graph, first, second)
        is_peeked = graph.peeks[up] and endings[dealers[first].plus[second]].is_natural
        record["columns"][first, second] = records.PEEKED_NATURAL if is_peeked else up
        record["peeks"][first] |= is_peeked or graph.is_exposed
    record["ups"], record["hides_hole"] = len(graph.ups), graph.has_hole_card
    record["has_hole"] = graph.has_hole_card or graph.is_exposed


def _fill_steps(record: Record, states: States) -> None:
    most_hands = states.graph.most_hands
    record["most_added"] = most_hands * states.most_stake - 1
    record["spares"][RICH:][: len(states.spares)] = states.spares
    steps, costs = record["steps"], record["costs"]
    steps[: records.ENDINGS, records.STAND] = lookahead.staying(records.ENDINGS)
    for state, number in states.in_play.items():
        for place, move in enumerate(state.moves):
            steps[number, place] = lookahead.step(move.after, move.takes_card)
            costs[number, place] = move.cost
            if move.split_off:
                record["splits"][number, place] = 1
                by_hands = record["split_off"][number * records.MOVES + place, : most_hands + 1]
                by_hands[0], by_hands[-len(move.split_off) :] = move.split_off[0], move.split_off


def _fill_suits(record: Record, rules: Variant, states: States) -> None:
    """Fill in where a hand of one suit parts from a mixed one."""
    size, suits = record["size"], {suit: number for number, suit in enumerate(states.suits)}
    in_shoe = np.array([suits.get(card.suit, MIXED) for card in rules.deck()] * rules.decks)
    record["has_suits"] = len(suits) > 1
    record["fresh_faces"][:size] = record["fresh"][:size] + records.SUIT_UNIT * in_shoe
    for state, number in states.in_play.items():
        record["suits"][number] = suits[state.suit]
        record["twins"][number, : 1 + len(state.twins)] = number, *state.twins
        for place, move in enumerate(state.moves if state.suit else ()):
            steps = lookahead.step(move.in_suit or move.after, move.takes_card)
            record["suited_steps"][number, place] = steps
    opening = record["opening"][0, 0]
    for suit in range(1, len(suits)):
        answers = record["answers"][:, :, RICH]
        answered_otherwise = (answers[:, :, suit] != answers[:, :, MIXED]).any(axis=(0, 1, -1))
        record["suit_matters"][suit] = answered_otherwise | (opening[suit] != opening[MIXED])


def _fill_payouts(record: Record, states: States) -> dict[Outcome, NDArray[np.bool_]]:
    graph, has_hole = states.graph, record["has_hole"]
    outcomes = {outcome: np.zeros(record["payouts"].shape, bool) for outcome in Outcome}
    dealers, in_tenths = [state.ending for state in states.dealer_states], cache(tenths)
    for number, ending in enumerate(graph.endings):
        draws = records.DRAWS if ending.awaits_dealer else 0
        awaits = not has_hole and not ending.is_given_up
        record["needs"][number] = draws + (records.SECOND_CARD if awaits else 0)
        wins = [in_tenths(ending.wins[each] or ZERO) for each in dealers]
        record["payouts"][number, : len(dealers)] = wins
        for dealer, each in enumerate(dealers):
            if outcome := ending.outcomes[each]:
                outcomes[outcome][number, dealer] = True
        for up in UP_CARDS:
            awaits = not has_hole and graph.awaits_second_card([number], up)
            record["lone_needs"][up, number] = draws + (records.SECOND_CARD if awaits else 0)
    record["endings"] = len(graph.endings)
    record["lone_payouts"] = np.maximum(record["payouts"], record["floors"])
    return outcomes


def _fill_offers(record: Record, states: States) -> None:
    dealers = [state.ending for state in states.dealer_states]
    for up, offers in enumerate(states.graph.offers[:10]):
        record["offers"][up] = len(offers)
        record["opening"][up, : 2 ** len(offers), : len(states.suits)] = states.openings[up]
        for place, (offer, _, wins) in enumerate(offers):
            record["offer_costs"][up, place] = tenths(offer.stake)
            record["final_offers"][up] |= offer.yes.ends_hand << place
            taken = [each for each in range(2 ** len(offers)) if each >> place & 1]
            record["offer_pays"][up, taken, : len(dealers)] += [tenths(wins[d]) for d in dealers]


def _fill_moves(record: Record, states: States, who: int, plan: Plan | None) -> None:
    """Fill in the move at each count. The other seats always have money to spare."""
    moves = _moves_of(states, plan and Plan(plan.chart, indices=plan.indices))
    moves = moves[:1] if who == OTHERS else moves
    record["moves"][who:][tuple(map(slice, moves.shape))] = moves


@lru_cache(maxsize=4)  # as a search or a comparison plays one chart with many bets
def _moves_of(states: States, plan: Plan | None) -> NDArray[np.uint8]:
    """Return the move by the money to spare, the up card, the state and the count."""

    @cache
    def by_count(chart_sees: Hashable, up: int, legal: Legal) -> _Choices:
        actions, moves = zip(*legal, strict=True)
        hand = states.examples[chart_sees]
        return _choices(plan, hand, states.graph.ups[up], actions, moves)

    size = records.ENDINGS + len(states.in_play)
    table = np.zeros((len(states.spares), len(states.graph.ups), size, len(COUNTS)), np.uint8)
    for state, number in states.in_play.items():
        if state.chart_sees is None:  # a single card, whose one move takes the second
            table[:, :, number] = 1
        for up, by_spare in enumerate(state.legal):
            for payer, legal in enumerate(by_spare):
                if legal:
                    table[payer, up, number] = by_count(state.chart_sees, up, legal)
    return table


def _fill_bots_moves(record: Record, states: States) -> None:
    """Fill in the move for each answer that a bot can give."""
    for state, number in states.in_play.items():
        for up, by_spare in enumerate(state.legal):
            for payer, legal in enumerate(by_spare, RICH):
                record["legal"][payer, up, number, : len(legal)] = [move for _, move in legal]


def _fill_answers(record: Record, states: States, who: int, plan: Plan | None) -> None:
    graph, deals = states.graph, list(combinations_with_replacement(range(10), 2))
    for up, offers in enumerate(graph.offers):
        for place, (offer, after, _) in enumerate(offers):
            answers, legal = record["answers"][up, place, who], (offer.yes.action, offer.no.action)
            for (number, suit), (first, second) in product(enumerate(states.suits), deals):
                if graph.opening[first][second] in after:
                    hand = dealt_hand(first, second, suit)
                    by_count = _choices(plan, hand, graph.ups[up], legal, (YES, NO))
                    answers[number, first, second] = answers[number, second, first] = by_count
            record["has_takers"][up] |= answers.any()


def _fill_swaps(record: Record, states: States, who: int, chart: Chart) -> None:
    for up, swap in enumerate(states.graph.swaps):
        if swap is None:
            continue
        record["has_swap"] = record["swaps"][up] = True
        record["opening"][up, records.SWAPPED :, : len(states.suits)] = states.swapped_openings[up]
        kept, swapped = np.zeros((2, 10, 10), np.int64)
        for first, second in product(range(10), repeat=2):
            hand, dealer = dealt_hand(first, second), states.graph.ups[up]
            kept[first, second] = chart.points(hand, dealer)
            swapped[first, second] = chart.points(swap.offer.yes.play(hand)[0], dealer)
        one, other, ones, others = np.indices((10,) * 4, sparse=True)
        gains = swapped[one, others] + swapped[other, ones] > kept[one, ones] + kept[other, others]
        record["chart_swaps"][who, up] = gains.reshape(100, 100)


def _choices(
    plan: Plan | None,
    hand: HandInPlay,
    dealer: Hand,
    legal: tuple[Action, ...],
    numbers: tuple[int, ...],
) -> _Choices:
    """Return the number of the plan's action at each count. With no plan, a bot is asked."""
    if plan is None:
        return records.ASK
    column = plan.chart.column_for(dealer)
    if not (plan.indices and (turns := plan.turning_counts(hand, column))):  # no index has a say
        return numbers[legal.index(plan.chart.action(hand, column, legal))]
    by_count = np.empty(len(COUNTS), np.uint8)
    for count in (COUNTS[0], *turns):
        action = plan.action(hand, column, legal, count)
        by_count[COUNTS.index(count) :] = numbers[legal.index(action)]
    return by_count


def _fill_quick_sums(record: Record, states: States) -> None:
    """If rounds can be quick, fill in what one adds to each sum, by its bet and its payout."""
    payouts, ranks = np.unique(record["lone_payouts"], return_inverse=True)
    bets_at_risk = max(1, states.most_stake, -(int(payouts[0]) // 10))
    is_lone = not record["others"] and (record["spots"] == 1).all()
    is_plain = not record["progression"] and not record["is_bot"]
    is_exact = int(record["top_bet"]) * max(bets_at_risk, int(payouts[-1])) < 2**53  # as a float
    if not (is_lone and is_plain and is_exact and len(payouts) <= records.QUICK_PAYOUTS):
        return
    record["is_quick"], record["quick_risk"] = True, bets_at_risk * record["top_bet"]
    record["payout_ranks"] = ranks.reshape(record["payout_ranks"].shape)
    different, record["bet_ranks"] = np.unique(record["bets"], return_inverse=True)
    quick_sums, bets = record["quick_sums"][: len(different), : len(payouts)], different[:, None]
    quick_sums[..., sessions.ROUNDS] = quick_sums[..., sessions.PLAYED] = 1
    quick_sums[..., sessions.NET] = quick_sums[..., sessions.FAIR] = bets * payouts // 10
    quick_sums[..., sessions.STAKED] = bets
    quick_sums[..., sessions.NET_SQUARED] = quick_sums[..., sessions.NET] ** 2
    quick_sums[..., sessions.STAKED_SQUARED] = quick_sums[..., sessions.STAKED] ** 2
