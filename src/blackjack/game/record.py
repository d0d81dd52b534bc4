"""A round written down, so that it can be resumed or watched again."""

from dataclasses import dataclass
from decimal import Decimal
from typing import NamedTuple

from blackjack.game.actions import Action
from blackjack.game.bets import Bet
from blackjack.game.dealer import Dealer
from blackjack.game.events import Event, Watcher
from blackjack.game.player import Player
from blackjack.game.round import Round
from blackjack.game.shoe import Layout, Shoe
from blackjack.game.side_bet import Wager
from blackjack.game.variant import Variant
from blackjack.game.view import TableView


class Frame(NamedTuple):
    """An event, and the table just after it."""

    event: Event
    table: TableView


class Stake(NamedTuple):
    """One spot. A player's spots follow one another, and a bet of 0 among bets sits out."""

    name: str
    bankroll: Decimal  # before the round; it decides which moves can be paid for
    bet: Decimal
    side: tuple[Wager, ...] = ()


@dataclass(frozen=True, slots=True)
class RoundRecord:
    """The cards themselves are kept, since a seed need not shuffle alike in another Python."""

    rules: Variant
    stakes: tuple[Stake, ...]
    layout: Layout
    actions: tuple[Action, ...] = ()
    frames: tuple[Frame, ...] = ()  # as they were seen, once the round is paid

    @property
    def bankrolls(self) -> dict[str, Decimal]:
        """Each player's money before the round, in the order of the seats."""
        return {stake.name: stake.bankroll for stake in self.stakes}

    @property
    def spots_in_play(self) -> tuple[Stake, ...]:
        """The stakes that are dealt to. In a game without bets they all are."""
        return tuple(stake for stake in self.stakes if stake.bet) or self.stakes

    def bets_of(self, name: str) -> list[Bet]:
        return [Bet(stake.bet, stake.side) for stake in self.stakes if stake.name == name]

    def restore(self, watcher: Watcher | None = None) -> Round:
        """Return the round as it stood after the last action, with stand-ins for its players."""
        betting, shoe = any(stake.bet for stake in self.stakes), Shoe(self.layout, cut=0)
        dealer = Dealer(self.rules, betting=betting, shoe=shoe, watcher=watcher)
        players = [Player(name) for name in self.bankrolls]
        for player in players:  # winnings may have passed the most that anyone can start with
            player.bankroll = self.bankrolls[player.name]
        played = dealer.start_game(*players, bets=[self.bets_of(each.name) for each in players])
        for action in self.actions:
            played.apply(action)
        return played

    def replay(self) -> list[Frame]:
        """Return every frame of a finished round. Only one that kept none is played again."""
        if self.frames:
            return list(self.frames)
        frames: list[Frame] = []
        played = self.restore(lambda event, table: frames.append(Frame(event, table)))
        played.play_dealer()
        played.settle()
        return frames
