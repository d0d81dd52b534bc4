"""Fills the kernel's tables by asking the game and the plan."""

from collections.abc import Sequence
from functools import lru_cache
from itertools import combinations_with_replacement
from typing import Final, NamedTuple

import numpy as np
from numpy.typing import NDArray

from blackjack.game.actions import Action
from blackjack.game.deck import FULL_DECK, VALUE_CARDS
from blackjack.game.hand import Hand
from blackjack.game.money import to_cents
from blackjack.game.shoe import cut_position
from blackjack.game.verdict import Outcome
from blackjack.simulation import visits
from blackjack.simulation.kernel import lookahead, records
from blackjack.simulation.kernel.betting import PROGRESSION_CODES
from blackjack.simulation.kernel.records import OTHERS, RICH, SHORT, Record
from blackjack.simulation.kernel.states import (
    UP_CARDS,
    DealerStates,
    PlayerStates,
    number_hands,
    tenths,
)
from blackjack.simulation.kernel.values import find_values
from blackjack.simulation.scenario import Scenario
from blackjack.simulation.visits import COUNTS
from blackjack.strategy.counting import Counting
from blackjack.strategy.plan import Plan
from blackjack.variants import Rules
from blackjack.variants.legacy import INSURANCE_STAKE, Decision, insurance_winnings
from blackjack.variants.legacy.moves import ANSWERS, is_offered, offers

MOVES: Final = {
    Action.STAND: records.STAND,
    Action.DECLINE: records.STAND,
    Action.HIT: records.HIT,
    Action.DOUBLE: records.DOUBLE,
    Action.SURRENDER: records.SURRENDER,
    Action.SPLIT: records.SPLIT,
    Action.INSURE: records.INSURE,
}
_OFFERS: Final = {
    Decision.EARLY_SURRENDER: records.EARLY_SURRENDER,
    Decision.INSURANCE: records.INSURANCE,
}
_SPARE_CARDS: Final = 4  # for each hand, shuffled beyond the cut card


class Tables(NamedTuple):
    record: Record
    values: Record | None  # for removing luck
    outcomes: dict[Outcome, NDArray[np.bool_]]  # where it is, by ending and the dealer's state


@lru_cache(maxsize=16)
def build_tables(scenario: Scenario) -> Tables:
    record, rules = records.zeros(records.TABLES, 1)[0], scenario.rules
    others = Plan(scenario.others)
    plan = scenario.player if isinstance(scenario.player, Plan) else None
    most_cards = max(each.chart.most_cards for each in (others, plan or others))
    player, dealer = number_hands(rules, most_cards)
    _fill_shoe(record, scenario)
    _fill_bets(record, scenario)
    _fill_counts(record, rules, scenario.counting)
    _fill_dealer(record, rules, dealer)
    _fill_player(record, player)
    outcomes = _fill_payouts(record, player)
    for who, their_plan in ((OTHERS, others), (RICH, plan), (SHORT, plan)):
        _fill_moves(record, player, who, their_plan)
    _fill_offers(record, rules, OTHERS, others)
    _fill_offers(record, rules, RICH, plan)

    record["is_bot"], states = plan is None, records.ENDINGS + len(player.turns)
    if _can_be_quick(record):
        _fill_bookings(record)
    lookahead.fill_runs(record, states)
    values = find_values(record, states, scenario.counting) if scenario.removes_luck else None
    return Tables(record, values, outcomes)


def _fill_shoe(record: Record, scenario: Scenario) -> None:
    rules, hands = scenario.rules, scenario.seats + scenario.most_spots
    cards = [card.points - 1 for card in FULL_DECK] * rules.decks
    record["fresh"][: len(cards)] = cards
    record["size"] = len(cards)
    record["cut"] = cut = max(cut_position(rules), 1)  # a shoe always has one round
    record["first_shuffled"] = min(len(cards), (cut + _SPARE_CARDS * hands) & -4)
    record["others"] = scenario.seats - 1
    record["has_hole"] = rules.hole_card != "none"


def _fill_bets(record: Record, scenario: Scenario) -> None:
    """While the player sits out, a stand-in plays one spot for nothing."""
    record["bets"] = bets = [to_cents(scenario.wanted(count)) for count in COUNTS]
    record["spots"] = np.where(bets, [scenario.spots_at(count) for count in COUNTS], 1)
    record["least_bet"], record["top_bet"] = to_cents(scenario.least_bet), max(bets)
    record["unit"], record["max_bet"] = to_cents(scenario.unit), to_cents(scenario.rules.max_bet)
    record["progression"] = PROGRESSION_CODES[scenario.progression]
    record["insurance_costs"] = tenths(INSURANCE_STAKE)


def _fill_counts(record: Record, rules: Rules, counting: Counting | None) -> None:
    """`Counting.convert` for every running count, in halves, and every number of cards seen."""
    if counting is None:
        record["count_at"][0] = COUNTS.index(0)
        return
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


def _fill_dealer(record: Record, rules: Rules, dealer: DealerStates) -> None:
    for number, (ending, steps) in enumerate(dealer.states):
        record["dealer_steps"][number] = steps or number
        record["dealer_hits"][number] = bool(steps)
        record["insurance_pays"][number] = tenths(insurance_winnings(ending.is_natural))
        record["floors"][number] = dealer.floors[number]
    for up, points in enumerate(UP_CARDS):
        natural = [dealer.states[each].ending.is_natural for each in dealer.states[up].steps]
        peeked = np.array(natural) & rules.peeks_under(points)
        record["columns"][up] = np.where(peeked, records.PEEKED_NATURAL, up)
        record["peeks"][up] = peeked.any()


def _fill_player(record: Record, player: PlayerStates) -> None:
    record["opening"] = player.opening, player.surrendered
    for hands, states in player.split_off.items():
        record["split_off"][hands] = states
    record["steps"][: records.ENDINGS, records.STAND] = lookahead.staying(records.ENDINGS)
    for turn, state in player.turns.items():
        for move, next_states in turn.steps:
            taken = int(move in (Action.HIT, Action.DOUBLE))
            record["steps"][state, MOVES[move]] = lookahead.step(next_states, taken)


def _fill_payouts(record: Record, player: PlayerStates) -> dict[Outcome, NDArray[np.bool_]]:
    outcomes = {outcome: np.zeros(record["payouts"].shape, bool) for outcome in Outcome}
    for fate, ending in player.fates.items():
        second_card = records.SECOND_CARD * np.array(fate.awaits_second_card)
        record["needs"][:, 1:, ending] = second_card + records.DRAWS * fate.awaits_dealer
        for dealer, result in enumerate(fate.results):
            if result:
                outcome, record["payouts"][ending, dealer] = result
                outcomes[outcome][ending, dealer] = True
    record["lone_payouts"] = np.maximum(record["payouts"], record["floors"])
    return outcomes


def _fill_moves(record: Record, player: PlayerStates, who: int, plan: Plan | None) -> None:
    for turn, state in player.turns.items():
        by_up = turn.legal_when_short if who == SHORT else turn.legal
        for up, legal in enumerate(by_up):
            _choose(record["moves"][who, up, state], plan, player.examples[state], up + 1, legal)


def _fill_offers(record: Record, rules: Rules, who: int, plan: Plan | None) -> None:
    for up, points in enumerate(UP_CARDS):
        for offer in offers(rules, points):
            answers = record["answers"][_OFFERS[offer], who, up]
            for first, second in combinations_with_replacement(range(10), 2):
                hand = Hand([VALUE_CARDS[first], VALUE_CARDS[second]])
                if is_offered(rules, offer, hand):
                    _choose(answers[first, second], plan, hand, points, ANSWERS[offer])
                    answers[second, first] = answers[first, second]
            record["has_takers"][up] |= answers.any()


def _choose(
    by_count: NDArray[np.uint8], plan: Plan | None, hand: Hand, up: int, legal: Sequence[Action]
) -> None:
    """Fill in the move at each count. With no plan, it is a bot's to make."""
    if len(legal) < 2:
        by_count[:] = MOVES[legal[0]] if legal else records.STAND
    elif plan is None:
        by_count[:] = records.ASK
    else:
        for count in (COUNTS[0], *plan.turning_counts(hand, up)):
            by_count[COUNTS.index(count) :] = MOVES[plan.action(hand, up, legal, count)]


def _can_be_quick(record: Record) -> bool:
    is_lone = not record["others"] and record["spots"].max() == 1
    is_plain = not record["progression"] and not record["is_bot"]
    worst, best = record["lone_payouts"].min(), record["lone_payouts"].max()
    fits = worst >= records.WORST_QUICK_ROUND and best <= records.BEST_QUICK_ROUND
    return bool(is_lone and is_plain and fits and record["top_bet"] < 2**50)  # exact as a float


def _fill_bookings(record: Record) -> None:
    """What a quick round adds to each sum, by the rank of its bet and by its payout."""
    different, record["bet_ranks"] = np.unique(record["bets"], return_inverse=True)
    bookings, bets = record["bookings"][: len(different)], different[:, None]
    nets = bets * np.arange(records.WORST_QUICK_ROUND, records.BEST_QUICK_ROUND + 1) // 10
    bookings[..., visits.ROUNDS], bookings[..., visits.PLAYED] = 1, bets > 0
    bookings[..., visits.NET] = bookings[..., visits.FAIR] = nets
    bookings[..., visits.STAKED] = bets
    bookings[..., visits.NET_SQUARED] = bookings[..., visits.NET] ** 2
    bookings[..., visits.STAKED_SQUARED] = bookings[..., visits.STAKED] ** 2
    record["is_quick"] = True
