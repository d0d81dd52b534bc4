"""One script through the full screen and line mode: the same questions, and the same grades."""

from decimal import Decimal
from itertools import cycle

import pytest

from blackjack.table.prompts import (
    BetPrompt,
    CountPrompt,
    DecisionPrompt,
    NextRoundPrompt,
    RebuyPrompt,
)
from blackjack.table.table import Table
from blackjack.table.updates import Graded
from blackjack.ui.present.questions import keys_for
from blackjack.ui.present.telling import update_text
from blackjack.variants.side_bets.notation import read_side_bets

SEATS, ROUNDS = ("Ann", "bot:basic", "Bob"), 4
GAMES = {
    "coach": (
        "6D ES 5CC",
        {"help": ["coach"], "bankroll": Decimal(15), "cards": "T 5 8 A 6 9 8 7"},
        ["--coach", "--bankroll", 15, "--cards", "T 5 8 A 6 9 8 7"],
        {BetPrompt, DecisionPrompt, RebuyPrompt},
    ),
    "count": (
        "casino",
        {"help": ["counting"]},
        ["--count"],
        {BetPrompt, DecisionPrompt, CountPrompt},
    ),
    "spots": (
        "casino",
        {"help": ["coach"], "spots": 2, "bet": Decimal(10), "side_stake": Decimal(1)}
        | {"side_bets": read_side_bets(["match-the-dealer"])},
        ["--coach", "--spots", 2, "--bet", 10, "--side-stake", 1, "--side-bet", "match-the-dealer"],
        {DecisionPrompt, NextRoundPrompt},
    ),
}


class Spy:
    """Notes what any table is asked and answered, and its grades."""

    def __init__(self, monkeypatch):
        self.table, self.asked, self.grades = None, [], []
        start, answer = Table.start, Table.answer

        def started(table):
            self.table, self.asked, self.grades = table, [], []
            return start(table)

        def answered(table, person, reply):
            prompt, updates = table.pending(person), answer(table, person, reply)
            self.asked.append((prompt, reply))
            self.grades += [update for update in updates if isinstance(update, Graded)]
            return updates

        monkeypatch.setattr(Table, "start", started)
        monkeypatch.setattr(Table, "answer", answered)

    @property
    def verdicts(self):
        return [(each.person, update_text(each).plain) for each in self.grades]


def script():
    """What to type at each prompt, and whether Enter follows. It plays well only by chance."""
    turns, bets = cycle([0, 1, 1, 2]), cycle(["10", "5", "5"])

    def typed(prompt):
        match prompt:
            case DecisionPrompt(view=view):
                moves = view.legal_actions
                return keys_for(view)[moves[next(turns) % len(moves)]], False
            case BetPrompt(terms=terms):
                return next(bets) if terms.most() >= 10 else "5", True
            case CountPrompt():
                return "1", True
            case NextRoundPrompt():  # with --rounds, line mode deals by itself
                return "", True
        return "y", False

    return typed


def unwrapped(text):
    return "".join(text.split())


@pytest.mark.parametrize("game", GAMES)
async def test_both_screens_ask_and_grade_alike(start, cli, monkeypatch, game):
    rules, chosen, flags, kinds = GAMES[game]
    spy, typed, lines = Spy(monkeypatch), script(), []
    async with start(rules, seats=SEATS, seed=3, rounds=ROUNDS, **chosen) as user:
        await user.sees("round 1 of")
        while not spy.table.is_over:
            text, needs_enter = typed(spy.table.prompts[0])
            lines.append(text)
            told = len(spy.grades)
            await user.press(*text, *["enter"] * needs_enter)
            assert len(spy.asked) == len(lines), user.text
            for each in spy.grades[told:]:
                await user.sees(update_text(each).plain[:25])
    asked, verdicts = spy.asked, spy.verdicts
    assert {type(prompt) for prompt, _ in asked} == kinds
    assert {person for person, _ in verdicts} == {"Ann", "Bob"}

    seats = [word for seat in SEATS for word in ("--seat", seat)]
    run = cli(
        "play",
        "--rules",
        rules,
        *seats,
        "--seed",
        3,
        "--rounds",
        ROUNDS,
        *flags,
        answers=filter(None, lines),
    )
    assert spy.asked == asked
    assert spy.verdicts == verdicts
    for _, verdict in verdicts:
        assert unwrapped(verdict) in unwrapped(run.out)
    assert unwrapped(user.app.summaries[0].plain) in unwrapped(run.out)
