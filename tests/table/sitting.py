"""A screen for tests: it answers a table's prompts, and keeps what it is told."""

from contextlib import ExitStack
from decimal import Decimal

from blackjack import Action, Rules
from blackjack.table.betting import Slip
from blackjack.table.opening import open_table
from blackjack.table.prompts import (
    BetPrompt,
    CountPrompt,
    DecisionPrompt,
    NextRoundPrompt,
    RebuyPrompt,
)
from blackjack.table.setup import Setup
from blackjack.table.updates import RoundEnded, SeatChanged
from blackjack.training.options import CoachOptions
from blackjack.ui.present.narration import KEYS
from blackjack.variants.side_bets.notation import read_side_bets

MOVES = {key: action for action, key in KEYS.items()}
NO_HELP = CoachOptions()


def setup_of(*seats, rules="casino", side_bets=(), **options):
    for key in ("bet", "bankroll", "side_stake"):
        if options.get(key) is not None:
            options[key] = Decimal(options[key])
    if "cards" in options:
        options.setdefault("seed", 1)  # for the cards after those, and for the count checks
    rules = Rules.parse(rules) if isinstance(rules, str) else rules
    return Setup(rules=rules, seats=seats, side_bets=read_side_bets(side_bets), **options)


def slip(amount, spots=1, *side):
    return Slip(Decimal(amount), spots, tuple(map(Decimal, side)))


class Sitting(ExitStack):
    def __init__(self, *seats, options=NO_HELP, setup=None, **chosen):
        super().__init__()
        self.table = self.enter_context(open_table(setup or setup_of(*seats, **chosen), options))
        self.told = []
        self.do(self.table.start())

    def do(self, updates):
        self.told += updates
        return updates

    @property
    def prompt(self):
        return self.table.prompts[0]

    @property
    def asked(self):
        return [(type(prompt), prompt.person) for prompt in self.table.prompts]

    @property
    def results(self):
        return [each.result for each in self.of(RoundEnded)]

    @property
    def changes(self):
        return [(each.name, each.change) for each in self.of(SeatChanged)]

    def of(self, kind):
        return [update for update in self.told if isinstance(update, kind)]

    def participant(self, name):
        return next(each for each in self.table.view_for(None).participants if each.name == name)

    def answer(self, *value, by=None):
        prompt = self.table.pending(by) if by else self.prompt
        return self.do(self.table.answer(prompt.person, prompt.reply(*value)))

    def bet(self, *amounts, by=None):
        return self.answer(slip(*amounts), by=by)

    def play(self, keys):
        for key in keys:
            self.answer(MOVES[key])

    def let_bots_think(self):
        while turn := self.table.bot_turn:
            self.do(self.table.answer(turn.name, turn.start().result(timeout=120)))

    def play_rounds(self, rounds, choose=None, count=lambda prompt: None):
        """By the usual bets, with every rebuy. By default it stands, and declines each offer."""
        last = self.table.rounds_played + rounds
        while self.table.rounds_played < last and not self.table.is_over:
            match prompt := self.prompt:
                case DecisionPrompt(view=view):
                    self.answer(choose(prompt) if choose else _passive(view))
                case BetPrompt():
                    self.answer(prompt.usual)
                case RebuyPrompt():
                    self.answer(True)
                case CountPrompt():
                    self.answer(count(prompt))
                case NextRoundPrompt():
                    self.answer()
            self.let_bots_think()


def _passive(view):
    return Action.STAND if Action.STAND in view.legal_actions else Action.DECLINE
