"""A user's own bot, from `FILE.py:Class`. The file is run as Python code, with the user's rights.

Whatever goes wrong in it becomes an `InputError` that names the file, the line and the hand.
"""

from __future__ import annotations

import inspect
import re
import sys
import traceback
from collections.abc import Callable
from contextlib import redirect_stdout, suppress
from dataclasses import dataclass
from decimal import Decimal
from pathlib import Path
from types import FrameType, ModuleType
from typing import Any, TypeVar

from blackjack.files.own_random import builtins_with_own_random
from blackjack.files.text import read_text
from blackjack.game.actions import Action
from blackjack.game.cards import Card
from blackjack.game.errors import InputError, quoted, suggest
from blackjack.game.money import ZERO, Amount, format_money
from blackjack.game.player import STARTING_BANKROLL, Player
from blackjack.game.view import BetView, View

_Result = TypeVar("_Result")


class UnaffordableBetError(InputError):
    """A bot wants to bet more than it has."""


def is_bot_spec(text: str) -> bool:
    """Whether the text means a Python file, with or without its class."""
    return re.search(r"\.py(:[^:/\\]*)?$", text.strip(), re.IGNORECASE) is not None


def load_bot(spec: str, name: str, bankroll: Amount = STARTING_BANKROLL) -> Player:
    """Run the file in `FILE.py:Class`, and return a player of that class."""
    return BotFile.read(spec).player(name, bankroll)


@dataclass(frozen=True, slots=True)
class BotFile:
    """A bot's source text, which can travel to a machine that does not have the file."""

    path: str
    class_name: str
    source: str
    folder: str

    @classmethod
    def read(cls, spec: str) -> BotFile:
        path, _, class_name = spec.strip().rpartition(":")
        if not path or not class_name.isidentifier():
            raise InputError(
                f"{quoted(spec, 200)} does not name a class. Write FILE.py:Class, "
                "such as my_bot.py:Careful."
            )
        source = read_text(path, "bot file")
        return cls(path, class_name, source, str(Path(path).expanduser().absolute().parent))

    @property
    def class_line(self) -> int | None:
        found = re.search(rf"^[ \t]*class +{self.class_name}\b", self.source, re.MULTILINE)
        return self.source.count("\n", 0, found.start()) + 1 if found else None

    def checked(self, on_note: Callable[[str], object]) -> BotFile:
        """Try the file, so that a broken one fails now and not on every worker."""
        self.player("Bot", STARTING_BANKROLL, on_note=on_note)
        return self

    def player(
        self,
        name: str,
        bankroll: Amount,
        seed: str | None = None,
        *,
        on_note: Callable[[str], object] = lambda _: None,
    ) -> Player:
        """Run the source afresh, and make one player. A `seed` is for the file's `random`."""
        bot_class = self._find_class(seed)
        bot = self.run(lambda: _construct(bot_class, name, bankroll), lambda: "on being made")
        return _GuardedBot(self, bot, name, bankroll)

    def _find_class(self, seed: str | None) -> type[Player]:
        names = vars(self.run(lambda: self._run_source(seed), lambda: "while its file was loading"))
        classes = {name: value for name, value in names.items() if isinstance(value, type)}
        bots = {name: value for name, value in classes.items() if issubclass(value, Player)}
        if self.class_name in bots:
            return bots[self.class_name]
        if self.class_name in names:
            raise InputError(
                f"{self.path}: {self.class_name} is not a kind of Player. Write "
                f"`from blackjack import Player` and `class {self.class_name}(Player):`."
            )
        own = [name for name, value in bots.items() if value is not Player]
        fix = suggest(self.class_name, own) if own else "Define it as a subclass of Player."
        raise InputError(f"{self.path} has no class {self.class_name}. {fix}")

    def run(self, code: Callable[[], _Result], when: Callable[[], str]) -> _Result:
        """Call the user's code. What it prints goes to stderr, as stdout may be carrying JSON."""
        try:
            with redirect_stdout(sys.stderr):
                return code()
        except KeyboardInterrupt:
            raise
        except BaseException as error:  # exit() in a bot must not end the program either
            text = error.msg if isinstance(error, SyntaxError) else str(error)
            problem = f"raised {type(error).__name__} {when()}" + (f": {text}" if text else ".")
            raise self.fault(self._line_of(error), problem) from error

    def fault(self, line: int | None, problem: str) -> InputError:
        place = f"{self.path}, line {line}" if line else self.path
        return InputError(f"{place}: {self.class_name} {problem}")

    def _run_source(self, seed: str | None) -> ModuleType:
        module = ModuleType(f"_blackjack_bot_{self.class_name}")
        if seed is not None:
            vars(module)["__builtins__"] = builtins_with_own_random(seed)
        module.__file__ = str(Path(self.folder, Path(self.path).name))
        sys.modules[module.__name__] = module  # dataclasses look their module up
        if self.folder not in sys.path:
            sys.path.append(self.folder)  # so that it can import its neighbours, as a script can
        exec(compile(self.source, self.path, "exec", dont_inherit=True), vars(module))
        return module

    def _line_of(self, error: BaseException) -> int | None:
        if isinstance(error, SyntaxError) and error.filename == self.path:
            return error.lineno
        frames = traceback.walk_tb(error.__traceback__)
        lines = [line for frame, line in frames if frame.f_code.co_filename == self.path]
        return lines[-1] if lines else self.class_line  # such as a method with wrong arguments


class _GuardedBot(Player):
    """Sits in for the user's bot, keeps its money and cards, and checks each of its answers."""

    def __init__(self, file: BotFile, bot: Player, name: str, bankroll: Amount) -> None:
        super().__init__(name, bankroll)
        self._file = file
        self._bot = bot

    def take_card(self, card: Card) -> None:
        if type(self._bot).take_card is not Player.take_card:
            self._ask("take_card", card, lambda: f"on adding {card} to {self.hand}")
        super().take_card(card)

    def decide(self, view: View) -> Action:
        def when() -> str:
            return f"with {view.hand} against {view.up_card}"

        answer = self._ask("decide", view, when)
        if isinstance(answer, str) and answer in view.legal_actions:
            return Action(answer)
        asked = "Insurance is on offer (view.is_insurance), so the" if view.is_insurance else "The"
        raise self._file.fault(
            self._line_that_answered("decide", view, answer),
            f"chose {quoted(answer)} {when()}, which is not a legal move. "
            f"{asked} choices in view.legal_actions are: {', '.join(view.legal_actions)}.",
        )

    def bet(self, view: BetView) -> Decimal:
        def when() -> str:
            return f"when betting from a bankroll of {format_money(view.bankroll)}"

        answer = self._ask("bet", view, when)
        if str(answer) in ("0", "0.0", "0.00"):
            return ZERO
        within_limits = False
        try:
            within_limits = bool(view.rules.check_bet(answer))
            return view.rules.check_bet(answer, view.bankroll)
        except InputError as error:
            line = self._line_that_answered("bet", view, answer)
            fault = self._file.fault(line, f"made a bet that cannot be taken. {error}")
            raise UnaffordableBetError(*fault.args) if within_limits else fault from None

    def _ask(self, method: str, argument: object, when: Callable[[], str]) -> Any:
        def call() -> Any:
            bot = self._bot
            bot.name, bot.bankroll, bot.hand = self.name, self.bankroll, self.hand
            return getattr(bot, method)(argument)

        return self._file.run(call, when)

    def _line_that_answered(self, method: str, view: BetView, answer: object) -> int | None:
        """Ask once more, watching for the `return`. Failing that, it is the method's first line."""
        code = getattr(getattr(self._bot, method), "__code__", None)
        if code is None or code.co_filename != self._file.path:
            return self._file.class_line
        lines = [code.co_firstlineno]

        def watch(frame: FrameType, event: str, value: object) -> None:
            if event == "return" and frame.f_code is code and repr(value) == repr(answer):
                lines.append(frame.f_lineno)

        profiler = sys.getprofile()
        sys.setprofile(watch)
        try:
            with suppress(InputError):
                self._ask(method, view, str)
        finally:
            sys.setprofile(profiler)
        return int(lines[-1])


def _construct(bot_class: type[Player], name: str, bankroll: Amount) -> Player:
    """Make the bot, giving its own `__init__` only those of the two arguments that it takes."""
    parameters = inspect.signature(bot_class).parameters
    known: dict[str, Any] = {"name": name, "bankroll": bankroll}
    by_name = {key: value for key, value in known.items() if key in parameters}
    # A first argument that is required under another name can only be the player's name.
    first = next(iter(parameters.values()), None)
    if first and first.name not in known and first.default is first.empty:
        if first.kind is first.VAR_KEYWORD:
            return bot_class(**known)
        if "name" not in by_name:
            return bot_class(name, **by_name)
    return bot_class(**by_name)
