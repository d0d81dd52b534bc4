"""Plays a user's bot at a real `Dealer`'s table, on the shuffles that the kernel would deal."""

import random
import threading
from collections.abc import Iterator
from contextlib import contextmanager
from dataclasses import replace
from decimal import Decimal
from typing import Final

import numpy as np

from blackjack.files.bot_file import BotFile, UnaffordableBetError
from blackjack.game.dealer import Dealer
from blackjack.game.deck import FULL_DECK
from blackjack.game.money import MOST_MONEY, to_cents
from blackjack.game.player import Player
from blackjack.game.rules import Rules
from blackjack.game.shoe import Layout, Shoe, cut_position
from blackjack.simulation import kernel
from blackjack.simulation.records import LANE
from blackjack.simulation.scenario import Scenario
from blackjack.simulation.visits import Played, Visits, blank
from blackjack.strategy.bots import ChartPlayer

_DEEP_POCKETS: Final = MOST_MONEY / 1000
_ONE_BOT_AT_A_TIME: Final = threading.Lock()  # `random` and stdout belong to the whole process


def play(setup: Scenario, work: Visits) -> Played:
    """Play the visits. Each trip has a new bot; visits without a bankroll share one."""
    played = blank(work)
    with _ONE_BOT_AT_A_TIME, _seeded_randomness(work):
        table = None
        for place in range(len(work.numbers)):
            if table is None or work.bankroll is not None:
                table = _Table(setup, work, played, work.numbers[place])
            table.visit(place)
    return played


def shuffled_shoe(rules: Rules, key: int, visit: int, number: int) -> Shoe:
    size, lane = len(FULL_DECK) * rules.decks, np.zeros(1, LANE)[0]
    lane["key"] = kernel.shoe_key(np.uint64(key), visit, number)
    lane["cards"][:size] = np.arange(size) % len(FULL_DECK)
    kernel.shuffle(lane, 0, size, size)
    cards = tuple(FULL_DECK[card] for card in lane["cards"][:size].tolist())
    return Shoe(Layout(cards), cut=cut_position(rules), rng=random.Random(int(lane["key"])))


class _Table:
    """The bot, the other players and the dealer. The bot's unit is shown as the minimum bet."""

    def __init__(self, setup: Scenario, work: Visits, played: Played, first_visit: int) -> None:
        assert isinstance(setup.player, BotFile)
        self._setup, self._work, self._played = setup, work, played
        self._rules = replace(setup.rules, min_bet=setup.unit)
        bankroll = _DEEP_POCKETS if work.bankroll is None else Decimal(work.bankroll) / 100
        self._bot = setup.player.player("Bot", bankroll, seed=f"{work.key} {first_visit}")
        self._others: list[Player] = [
            ChartPlayer(f"Seat {seat + 1}", MOST_MONEY, chart=setup.others)
            for seat in range(setup.seats)
        ]

    def visit(self, place: int) -> None:
        work, bankroll = self._work, self._bot.bankroll
        rounds, staked = 0, Decimal(0)
        for bet in self._rounds(work.numbers[place]):
            rounds, staked = rounds + 1, staked + bet
            if work.points:
                point = (rounds * work.points - 1) // work.rounds
                self._played.paths[place, point] = to_cents(self._bot.bankroll - bankroll)
            if rounds == work.rounds or self._bot.bankroll < self._rules.min_bet:
                break
        net = self._bot.bankroll - bankroll
        self._played.visits[:, place] = rounds, to_cents(net), to_cents(staked)

    def _rounds(self, visit: int) -> Iterator[Decimal]:
        """Play round after round, giving each one's bet."""
        for number in range(self._work.shoes):
            shoe = shuffled_shoe(self._rules, self._work.key, visit, number)
            dealer = Dealer(self._rules, betting=True, shoe=shoe)
            while True:
                try:
                    yield self._round(dealer)
                except UnaffordableBetError:
                    if self._work.bankroll is None:
                        raise
                    return  # on a trip, that is ruin
                if not shoe.discards:  # the dealer has shuffled
                    break

    def _round(self, dealer: Dealer) -> Decimal:
        view, counting = dealer.bet_view(self._bot), self._setup.counting
        bet = Decimal(self._bot.bet(view))
        players = [self._bot, *self._others[1:]] if bet else self._others
        least = self._rules.min_bet
        dealer.start_game(*players, bets=[bet or least] + [least] * (len(players) - 1))
        dealer.play_game()
        result = dealer.end_game()
        count, seat = counting.count(view) if counting else 0, result.seats[0]
        stake, net = to_cents(bet), to_cents(seat.net) if bet else 0
        row = [1, net, stake, net, stake > 0, net**2, stake**2]
        self._played.by_count[self._work.numbers.start % 128, min(max(count + 101, 0), 201)] += row
        if bet and not result.void:
            self._played.outcomes.update(hand.outcome for hand in seat.hands)
        return bet


@contextmanager
def _seeded_randomness(work: Visits) -> Iterator[None]:
    """Seed `numpy.random`, and `random` for the modules that a bot imports. Both are put back."""
    states = random.getstate(), np.random.get_state()
    random.seed(f"{work.key} {work.numbers.start}")
    np.random.seed(random.getrandbits(32))
    try:
        yield
    finally:
        random.setstate(states[0])
        np.random.set_state(states[1])
