"""The dealer, who keeps the rules and the shoe and runs round after round."""

from collections.abc import Iterable, Sequence
from random import Random

from blackjack.game.bets import ONE_FREE_SPOT, Bet, Bets, take_bets
from blackjack.game.errors import InputError, quoted
from blackjack.game.events import Shuffled, Watcher
from blackjack.game.hand import Hand
from blackjack.game.player import Player
from blackjack.game.results import RoundResult
from blackjack.game.round import Round
from blackjack.game.rules import MAX_SEATS, Rules, as_rules
from blackjack.game.shoe import Shoe
from blackjack.game.view import BetView


class Dealer:
    """Plays rounds by `rules`, the classic game if none are given.

    A `seed` makes the shuffles repeatable. Hit-or-stand rules are played without bets unless
    `betting` is true; all other rules always have them.
    """

    def __init__(
        self,
        rules: Rules | str = "classic",
        *,
        seed: int | None = None,
        betting: bool = False,
        shoe: Shoe | None = None,
        watcher: Watcher | None = None,
    ) -> None:
        self.rules = as_rules(rules)
        self.betting = betting or self.rules.needs_bets
        if shoe is None:
            shoe = Shoe.shuffled(self.rules, None if seed is None else Random(seed))
        self.shoe = shoe
        self._watcher = watcher
        self._round: Round | None = None
        self._last_hand = Hand()

    @property
    def hand(self) -> Hand:
        """The dealer's face-up cards, in this round or the last."""
        return self._round.dealer_hand if self._round else self._last_hand

    @property
    def round(self) -> Round:
        """The round in progress."""
        if self._round is None:
            raise RuntimeError("No round is in progress. Call start_game first.")
        return self._round

    def play(self, *players: Player) -> RoundResult:
        """Play one whole round."""
        self.start_game(*players)
        try:
            self.play_game()
        except BaseException:
            self.call_off()
            raise
        return self.end_game()

    def start_game(self, *players: Player, bets: Iterable[Bets] | None = None) -> Round:
        """Take the bets, from `bets` or by asking each player, and deal."""
        if self._round:
            raise RuntimeError("A round is in progress. Call end_game or call_off first.")
        _check_players(players)
        self._round = Round(self.rules, self.shoe, self._take_bets(players, bets), self._watcher)
        return self._round

    def play_game(self) -> None:
        self.players_turn()
        self.dealers_turn()

    def players_turn(self) -> None:
        """Ask for decisions until nobody has one left."""
        current = self.round
        while current.legal_actions:
            current.apply(current.player.decide(current.view))

    def dealers_turn(self) -> None:
        self.round.play_dealer()

    def end_game(self) -> RoundResult:
        """Settle the bets and get the shoe ready for the next round."""
        result = self.round.settle()
        self._clear_table()
        return result

    def call_off(self) -> None:
        """Drop the round in progress. No money moves."""
        self._clear_table()

    def bet_view(self, player: Player) -> BetView:
        return BetView(self.rules, player.bankroll, self.shoe.discards)

    def _take_bets(
        self, players: Sequence[Player], bets: Iterable[Bets] | None
    ) -> list[tuple[Player, Sequence[Bet]]]:
        if bets is None and not self.betting:
            return [(player, ONE_FREE_SPOT) for player in players]
        if bets is None:
            bets = [player.bet(self.bet_view(player)) for player in players]
        return take_bets(self.rules, players, bets, betting=self.betting)

    def _clear_table(self) -> None:
        finished, self._round = self.round, None
        finished.clear()
        self._last_hand = finished.dealer_hand
        if self.shoe.needs_shuffle:
            self.shoe.shuffle()
            if self._watcher:
                self._watcher(Shuffled(), finished.table)


def _check_players(players: Sequence[Player]) -> None:
    for player in players:
        if isinstance(player, type) or not hasattr(player, "decide"):
            raise InputError(
                f'A player must be a Player, such as Player("Ann"), not the '
                f"{type(player).__name__} {quoted(player)}."
            )
    if not 1 <= len(players) <= MAX_SEATS:
        raise InputError(f"A table seats 1 to {MAX_SEATS} players, not {len(players)}.")
    if len(players) > 1 and len(set(map(id, players))) < len(players):
        raise InputError("One player cannot take two seats. Make a Player for each.")
