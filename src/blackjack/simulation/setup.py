"""What is simulated: the table, and how its first seat plays."""

from __future__ import annotations

from collections.abc import Callable
from dataclasses import dataclass, field, replace
from decimal import Decimal
from pathlib import Path
from typing import Final, Literal

from blackjack.analysis.basic import basic_chart
from blackjack.analysis.named_strategies import load_strategy
from blackjack.files.bot_file import BotFile, is_bot_spec
from blackjack.files.index_file import read_indices
from blackjack.game.errors import InputError, quoted
from blackjack.game.money import Amount, format_money
from blackjack.game.rules import MAX_SEATS, Rules
from blackjack.strategy.chart import Chart
from blackjack.strategy.counter import require_hi_lo
from blackjack.strategy.counting import FURTHEST_COUNT, HI_LO, Counting, CountingSystem, read_count
from blackjack.strategy.indices import Index, hi_lo_indices
from blackjack.strategy.ramp import DEFAULT_RAMP, Ramp

COUNTER: Final = "counter"
"""The strategy of the seat `bot:counter`."""


@dataclass(frozen=True, kw_only=True)
class Choices:
    """A way to play, as the user gave it."""

    strategy: str | Path = "basic"
    count: str | None = None
    true_count: Literal["floor", "truncate"] | None = None
    deck_estimate: Literal["exact", "half-deck"] | None = None
    ramp: str | None = None
    sit_out_below: int | None = None
    deviations: bool = False
    indices: str | Path | None = None


@dataclass(frozen=True, kw_only=True)
class Setup:
    """All that a worker needs to play, so it opens no files and holds no live players."""

    rules: Rules
    seats: int
    unit: Decimal  # the money in one betting unit
    name: str
    player: Chart | BotFile
    others: Chart  # for the other seats, and for whoever plays while a bot sits out
    counting: Counting | None = None
    ramp: Ramp = field(default_factory=Ramp)
    indices: tuple[Index, ...] = ()

    @property
    def engine(self) -> Literal["compiled", "python"]:
        return "python" if isinstance(self.player, BotFile) else "compiled"

    @property
    def least_bet(self) -> Decimal:
        """With less than this, the player is ruined."""
        counts = range(-FURTHEST_COUNT - 1, FURTHEST_COUNT + 1)
        return min(filter(None, (self.ramp.wanted(n, self.rules, self.unit) for n in counts)))

    def check_bankroll(self, bankroll: Decimal) -> None:
        if bankroll < self.least_bet:
            raise InputError(
                f"A bankroll of {format_money(bankroll)} does not cover a bet of "
                f"{format_money(self.least_bet)}. Bet less or bring more."
            )

    def counted(self) -> Setup:
        """The same play, with a count kept for the report if none is kept already."""
        return replace(self, counting=self.counting or Counting())


def make_setup(
    rules: Rules,
    choices: Choices,
    *,
    seats: int = 1,
    bet: Amount | None = None,
    on_note: Callable[[str], object] = lambda _: None,
) -> Setup:
    """Read and check the user's choices. `on_note` is told of anything that was assumed."""
    seats = whole_number(seats, "The number of seats", most=MAX_SEATS)
    unit = rules.min_bet if bet is None else rules.check_bet(bet)
    name = str(choices.strategy)
    is_counter = name.strip().lower() == COUNTER
    if is_counter:
        deviations = choices.deviations or _system(choices) == HI_LO
        choices = replace(choices, ramp=choices.ramp or str(DEFAULT_RAMP), deviations=deviations)
    ramp, indices = _ramp(choices), _indices(choices, rules)
    acts_on_count = bool(ramp != Ramp() or choices.deviations or choices.indices)

    player: Chart | BotFile
    if is_bot_spec(name):
        if acts_on_count:
            raise InputError(
                "A bot makes its own bets and moves, so a ramp, sitting out and deviations do not "
                "apply to it. Leave them out, and count view.seen in the bot."
            )
        player = BotFile.read(name)
        player.player("Bot", unit)  # so that a broken file fails now, and not on every worker
    else:
        player = load_strategy("basic" if is_counter else name, rules, on_note=on_note)

    if any(not rules.min_bet <= units * unit <= rules.max_bet for _, units in ramp.steps):
        on_note(
            f"With a unit of {format_money(unit)}, the ramp is held to the table's limits of "
            f"{format_money(rules.min_bet)} to {format_money(rules.max_bet)}. "
            "Set min_bet or max_bet to widen them."
        )
    counting = None
    if acts_on_count or choices.count is not None or choices.true_count or choices.deck_estimate:
        rounding, estimate = choices.true_count or "floor", choices.deck_estimate or "exact"
        counting = Counting(_system(choices), rounding, estimate)
    return Setup(
        rules=rules,
        seats=seats,
        unit=unit,
        name=name,
        player=player,
        others=player if seats == 1 and isinstance(player, Chart) else basic_chart(rules),
        counting=counting,
        ramp=ramp,
        indices=indices,
    )


def whole_number(value: object, what: str, *, least: int = 1, most: int) -> int:
    """Read a number such as `1000`, `1,000` or `1e8`. `what` names it in the error."""
    text = str(value).strip()
    try:
        grouped = all(len(group) == 3 for group in text.split(",")[1:])
        number = Decimal(text.replace(",", "") if grouped else text)
        if least <= number <= most and number == int(number):
            return int(number)
    except ArithmeticError:
        pass
    raise InputError(
        f"{what} must be a whole number from {least:,} to {most:,}, not {quoted(value)}."
    )


def _system(choices: Choices) -> CountingSystem:
    return HI_LO if choices.count is None else CountingSystem.parse(choices.count)


def _ramp(choices: Choices) -> Ramp:
    below = choices.sit_out_below
    if below is not None:
        below = read_count(str(below), "The count to sit out below")
    if choices.ramp is None:
        return Ramp(sit_out_below=below)
    return Ramp.parse(choices.ramp, sit_out_below=below)


def _indices(choices: Choices, rules: Rules) -> tuple[Index, ...]:
    if choices.indices is not None:
        return read_indices(choices.indices, rules)
    if not choices.deviations:
        return ()
    require_hi_lo(_system(choices))
    return hi_lo_indices(rules)
