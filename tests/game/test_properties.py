"""What holds in every round, whatever the rules and the moves."""

from collections import Counter
from decimal import Decimal
from fractions import Fraction
from math import floor
from random import Random

import pytest
from hypothesis import assume, given
from hypothesis import strategies as st

from blackjack import Action, Dealer, Hand, IllegalActionError, Player
from blackjack.game.bets import Bet
from blackjack.game.deck import FULL_DECK
from blackjack.game.events import Shuffled
from blackjack.game.record import RoundRecord, Stake
from blackjack.game.shoe import Layout, Shoe, cut_position
from blackjack.game.side_bet import Wager
from blackjack.variants.side_bets.kinds import SIDE_BETS
from tests.game.rounds import all_that_is_shown_before_the_reveal, some_move
from tests.strategies import every_rule

tables = given(rules=every_rule(), seats=st.integers(1, 7), seed=st.integers(0, 10**6))


def awkward_cards(rng):
    """A full deck, or few kinds of card for many splits and naturals; often too few to last."""
    kinds = rng.choice(["A23456789TJQK", "A8T", "A2", "AK5"])
    cards = [card for card in FULL_DECK * 4 if card.rank.value in kinds]
    rng.shuffle(cards)
    return tuple(cards[: rng.choice([24, 52, 200])])


def sit_down(rules, seats, rng, events=None):
    cards = awkward_cards(rng)
    shoe = Shoe(Layout(cards), cut=cut_position(rules), rng=rng)
    players = [Player(str(number), rng.choice([45, 10_000])) for number in range(seats)]
    watcher = None if events is None else lambda event, _: events.append(event)
    return Dealer(rules, betting=True, shoe=shoe, watcher=watcher), players, cards


def some_bets(players, rng):
    """One spot or more, up to seven at the table, each with side bets now and then."""

    def spot():
        amount, kinds = rng.randint(500, 2000), rng.sample([*SIDE_BETS.values()], rng.randint(0, 2))
        side = (Wager(kind(), Decimal(rng.randint(100, amount)) / 100) for kind in kinds)
        return Bet(Decimal(amount) / 100, tuple(side))

    bets = [[spot()] for _ in players]
    for _ in range(rng.randint(0, 7 - len(players))):
        rng.choice(bets).append(spot())
    for spots, player in zip(bets, players, strict=True):
        while sum(bet.total for bet in spots) > player.bankroll:
            spots.pop()
    return bets


def cents_won(rules, seat, insured, dealer):
    """The payout worked out again from the cards, without the engine's verdicts."""

    def is_natural(hand):
        return rules.natural_pays != "none" and len(hand) == 2 and hand.score == 21

    won = Fraction(0)
    for each in seat.hands:
        if each.outcome == "surrender":
            share = Fraction(-1, 2)
        elif is_natural(each.hand) and len(seat.hands) == 1:
            share = 0 if is_natural(dealer) else Fraction(rules.natural_pays.replace(":", "/"))
        elif each.hand.score > 21 or is_natural(dealer):
            share = -1
        elif len(each.hand) == rules.charlie:
            share = 1
        elif rules.push_on_22 and dealer.score == 22:
            share = 0
        else:
            assert dealer.score >= 17
            lead = each.hand.score - (dealer.score if dealer.score <= 21 else 0)
            share = (lead > 0) - (lead < 0)
        won += share * Fraction(each.bet)
    if rules.original_bets_only and is_natural(dealer):
        won = max(won, -Fraction(seat.bet))
    won += Fraction(seat.bet) * insured * (1 if is_natural(dealer) else Fraction(-1, 2))
    return floor(won * 100)


@tables
def test_rounds_end_with_every_card_and_cent_accounted_for(rules, seats, seed):
    rng = Random(seed)
    dealer, players, cards = sit_down(rules, seats, rng)
    for _ in range(8):
        before = {player.name: player.bankroll for player in players}
        current = dealer.start_game(*players, bets=some_bets(players, rng))
        decisions = 0
        while current.legal_actions:
            assert current.view.bankroll >= 0
            assert len(current.view.seen) + len(dealer.shoe) + current.table.hole_card_down == len(
                cards
            )
            current.apply(some_move(current, rng))
            decisions += 1
            assert decisions <= len(cards) + 2 * seats
        dealer.dealers_turn()
        table = current.table
        held = [card for seat in table.seats for each in seat.hands for card in each.hand]
        assert Counter([*held, *table.dealer, *dealer.shoe, *dealer.shoe.discards]) == Counter(
            cards
        )

        result = dealer.end_game()
        assert Counter([*dealer.shoe, *dealer.shoe.discards]) == Counter(cards)
        for seat, shown in zip(result.seats, table.seats, strict=True):
            owed = (
                0
                if result.void
                else cents_won(
                    rules,
                    seat,
                    bool(shown.offers_taken and shown.offers_taken[-1].stake),
                    result.dealer,
                )
            )
            side = sum(each.net for each in seat.side_bets)
            assert [each.bet for each in seat.side_bets] == [w.stake for w in shown.side_bets]
            assert (seat.net - side) * 100 == owed
            assert seat.net == side + seat.insurance_net + sum(each.net for each in seat.hands)
            assert len(seat.hands) <= rules.max_hands
            before[seat.name] += seat.net
        assert before == {player.name: player.bankroll for player in players}
        assert min(before.values()) >= 0


@tables
def test_an_illegal_move_changes_nothing(rules, seats, seed):
    rng = Random(seed)
    dealer, players, _ = sit_down(rules, seats, rng, events := [])
    current = dealer.start_game(*players)

    def state():
        return current.table, current.view, list(events), list(dealer.shoe)

    while current.legal_actions:
        before = state()
        for action in {*Action, "fold", None} - {*current.legal_actions}:
            with pytest.raises(IllegalActionError):
                current.apply(action)
        assert state() == before
        current.apply(some_move(current, rng))


@tables
def test_the_hole_card_never_leaks(rules, seats, seed):
    assume(rules.hole_card != "none")
    cards = Random(seed).sample(FULL_DECK * 8, 416)
    bets = some_bets([Player()] * seats, Random(seed))
    spots = sum(map(len, bets))
    up, hole = cards[spots], 2 * spots + 1

    def peek(card):
        return rules.hole_card == "peek" and Hand([up, card]).score == 21

    other = next(
        place
        for place in range(415, 0, -1)
        if cards[place] != cards[hole] and peek(cards[place]) == peek(cards[hole])
    )
    swapped = list(cards)
    swapped[hole], swapped[other] = cards[other], cards[hole]
    first, second = (
        all_that_is_shown_before_the_reveal(rules, bets, order, seed) for order in (cards, swapped)
    )
    assert first == second


@tables
def test_a_record_replays_to_the_same_events(rules, seats, seed):
    rng = Random(seed)
    dealer, players, _ = sit_down(rules, seats, rng, events := [])
    for _ in range(4):
        events.clear()
        bets, layout, moves = some_bets(players, rng), dealer.shoe.layout(), []
        assume(any(bets))
        stakes = tuple(
            Stake(p.name, p.bankroll, *bet)
            for p, spots in zip(players, bets, strict=True)
            for bet in spots
        )
        current = dealer.start_game(*players, bets=bets)
        while current.legal_actions:
            moves.append(some_move(current, rng))
            current.apply(moves[-1])
        dealer.dealers_turn()
        dealer.end_game()
        frames = RoundRecord(rules, stakes, layout, tuple(moves)).replay()
        assert [frame.event for frame in frames] == [e for e in events if e != Shuffled()]
