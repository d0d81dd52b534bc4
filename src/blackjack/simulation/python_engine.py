"""Plays a user's bot at a real `Dealer`'s table, on the shuffles that the kernel would deal.

The bot's bets and answers are written down as a script. The kernel then plays that again, to weigh
its luck and sum it by count, and must come to the same money.
"""

import random
import threading
from collections.abc import Iterator
from contextlib import contextmanager
from dataclasses import replace
from decimal import Decimal
from typing import Final

import numpy as np

from blackjack.files.bot_file import BotFile, UnaffordableBetError
from blackjack.game.bets import Bet, Bets
from blackjack.game.cards import Card
from blackjack.game.deck import FULL_DECK
from blackjack.game.money import MOST_MONEY, to_cents
from blackjack.game.player import Player
from blackjack.game.shoe import Layout, Shoe, cut_position
from blackjack.simulation import compiled_engine
from blackjack.simulation.kernel.records import LANE
from blackjack.simulation.kernel.shuffling import shuffle_pile
from blackjack.simulation.kernel.states import ENGINE
from blackjack.simulation.kernel.tables import MOVES
from blackjack.simulation.scenario import Scenario
from blackjack.simulation.visits import Played, Visits, blank
from blackjack.strategy.bots import PlanPlayer
from blackjack.strategy.plan import Plan
from blackjack.variants import Rules
from blackjack.variants.dealer import Dealer
from blackjack.variants.legacy.modelling import UnmodelledRuleError

_DEEP_POCKETS: Final = MOST_MONEY / 1000
_ONE_BOT_AT_A_TIME: Final = threading.Lock()  # `random` and stdout belong to the whole process


def play(scenario: Scenario, work: Visits) -> Played:
    """Each trip has a new bot, and is not summed by count. Visits without a bankroll share one."""
    played, script = blank(work), list[int]()
    with _ONE_BOT_AT_A_TIME, _seeded_randomness(work):
        table = None
        for place in range(len(work.numbers)):
            if table is None or work.bankroll is not None:
                table = _BotTable(scenario, work, played, work.numbers[place])
                script = table.script
            table.visit(place)
    if work.bankroll is not None or work.points:
        return played
    again = compiled_engine.play(scenario, work, script)
    if not np.array_equal(again.visits, played.visits):
        raise UnmodelledRuleError(ENGINE, "it does not pay the bot what the dealer does")
    return again._replace(notes=played.notes)


class KernelShoe(Shoe):
    """One shoe of a visit, shuffled as the kernel does it. It is not used after its cut card."""

    def __init__(self, rules: Rules, key: int, visit: int, number: int) -> None:
        self._name, self._lanes = (np.uint64(key), visit, number), np.empty(1, LANE)
        self._size = len(FULL_DECK) * rules.decks
        self._lanes["cards"][0, : self._size] = np.arange(self._size) % len(FULL_DECK)
        super().__init__(Layout(self._shuffled(0, self._size)), cut=cut_position(rules))
        self.is_spent = False

    def shuffle(self) -> None:
        self.is_spent = True

    def _refill_order(self) -> tuple[Card, ...]:
        cards, stop = self._lanes["cards"][0], self._size + len(self.discards)
        cards[self._size : stop] = cards[: len(self.discards)]
        return self._shuffled(self._size, stop)

    def _shuffled(self, first: int, stop: int) -> tuple[Card, ...]:
        shuffle_pile(self._lanes, *self._name, first, stop)
        return tuple([FULL_DECK[card] for card in self._lanes["cards"][0, first:stop].tolist()])


class _BotTable:
    """The bot, the other players and the dealer. The bot's unit is shown as the minimum bet."""

    def __init__(self, scenario: Scenario, work: Visits, played: Played, first_visit: int) -> None:
        assert isinstance(scenario.player, BotFile)
        self.script: list[int] = []
        self._scenario, self._work, self._played = scenario, work, played
        self._rules = replace(scenario.rules, min_bet=scenario.unit)
        self._bankroll = scenario.bot_bankroll or _DEEP_POCKETS
        if work.bankroll is not None:
            self._bankroll = Decimal(work.bankroll) / 100
        seed = f"{work.key} {first_visit}"
        self._bot = scenario.player.player("Bot", self._bankroll, seed, on_note=played.notes.add)
        self._others: list[Player] = [
            PlanPlayer(f"Seat {seat + 1}", MOST_MONEY, plan=Plan(scenario.others))
            for seat in range(scenario.seats)
        ]

    def visit(self, place: int) -> None:
        work, rounds, net, staked = self._work, 0, 0, 0
        if self._scenario.bot_bankroll:
            self._bot.bankroll = self._bankroll
        for stake, won in self._rounds(work.numbers[place]):
            rounds, net, staked = rounds + 1, net + won, staked + stake
            if work.points:
                self._played.paths[place, (rounds * work.points - 1) // work.rounds] = net
            if rounds == work.rounds:
                break
        self._played.visits[:, place] = rounds, net, staked

    def _rounds(self, visit: int) -> Iterator[tuple[int, int]]:
        """Play round after round until ruin, giving each one's stake and net."""
        for number in range(self._work.shoes):
            shoe = KernelShoe(self._rules, self._work.key, visit, number)
            dealer = Dealer(self._rules, betting=True, shoe=shoe)
            while not shoe.is_spent:
                if (bet := self._bet(dealer)) is None:
                    return
                yield self._round(dealer, bet)

    def _bet(self, dealer: Dealer) -> Decimal | None:
        """None is ruin, which only a trip can end in. In a long run, the bot buys in again."""
        bot, is_trip = self._bot, self._work.bankroll is not None
        try:
            if bot.bankroll >= self._rules.min_bet:
                return Decimal(bot.bet(dealer.bet_view(bot)))
        except UnaffordableBetError:
            if not is_trip and bot.bankroll >= self._bankroll:
                raise
        if is_trip:
            return None
        bot.bankroll = self._bankroll
        return Decimal(bot.bet(dealer.bet_view(bot)))

    def _round(self, dealer: Dealer, bet: Decimal) -> tuple[int, int]:
        bot, least = self._bot, self._rules.min_bet
        before, spots = bot.bankroll, min(self._scenario.spots, int(bet and bot.bankroll // bet))
        players = [bot, *self._others[1:]] if spots else self._others
        first: Bets = [Bet(bet)] * spots if spots > 1 else bet or least
        current = dealer.start_game(*players, bets=[first] + [least] * (len(players) - 1))
        answers = []
        while current.legal_actions:
            player = current.player
            current.apply(action := player.decide(current.view))
            if player is bot:
                answers.append(MOVES[action])
        dealer.dealers_turn()
        dealer.end_game()
        self.script += to_cents(bet), spots, to_cents(before - bet * spots), len(answers), *answers
        return to_cents(bet) * spots, to_cents(bot.bankroll - before)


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
