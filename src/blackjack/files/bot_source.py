"""Runs the code of a user's bot, and says where in the file it went wrong."""

import re
import sys
import traceback
from collections.abc import Callable
from dataclasses import dataclass
from pathlib import Path
from types import ModuleType
from typing import TypeAlias, TypeVar

from blackjack.files.bot_output import printing_to_stderr
from blackjack.files.own_random import builtins_with_own_random
from blackjack.game.errors import InputError, suggest
from blackjack.game.player import Player

_Result = TypeVar("_Result")

OnNote: TypeAlias = Callable[[str], object]


@dataclass(frozen=True, slots=True)
class BotSource:
    """A bot's source text, which can travel to a machine that does not have the file."""

    path: str
    class_name: str
    source: str
    folder: str

    @property
    def class_line(self) -> int | None:
        found = re.search(rf"^[ \t]*class +{self.class_name}\b", self.source, re.MULTILINE)
        return self.source.count("\n", 0, found.start()) + 1 if found else None

    def load_class(self, seed: str | None) -> type[Player]:
        """Run the source afresh. A `seed` is for the file's `random`."""
        module = self.run(lambda: self._execute(seed), lambda: "while its file was loading")
        names = vars(module)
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
        """Call the user's code. An error in it becomes an `InputError`."""
        try:
            with printing_to_stderr():
                return code()
        except KeyboardInterrupt:
            raise
        except BaseException as error:  # exit() in a bot must not end the program either
            text = error.msg if isinstance(error, SyntaxError) else str(error)
            problem = f"raised {type(error).__name__} {when()}" + (f": {text}" if text else ".")
            raise self.fault(self._line_of(error), problem) from error

    def warning(self, kind: type, method: str, text: str) -> str:
        return f"{self._place_of(getattr(kind, method))}: {kind.__name__}.{method} {text}"

    def fault(self, line: int | None, problem: str) -> InputError:
        return InputError(f"{_place(self.path, line)}: {self.class_name} {problem}")

    def _execute(self, seed: str | None) -> ModuleType:
        module = ModuleType(f"_blackjack_bot_{self.class_name}")
        if seed is not None:
            vars(module)["__builtins__"] = builtins_with_own_random(seed)
        module.__file__ = str(Path(self.folder, Path(self.path).name))
        sys.modules[module.__name__] = module  # dataclasses look their module up
        if self.folder not in sys.path:
            sys.path.append(self.folder)  # so that it can import its neighbours, as a script can
        exec(compile(self.source, self.path, "exec", dont_inherit=True), vars(module))
        return module

    def _place_of(self, method: object) -> str:
        code = getattr(method, "__code__", None)
        if code is None:
            return _place(self.path, self.class_line)
        return _place(code.co_filename, code.co_firstlineno)

    def _line_of(self, error: BaseException) -> int | None:
        if isinstance(error, SyntaxError) and error.filename == self.path:
            return error.lineno
        frames = traceback.walk_tb(error.__traceback__)
        lines = [line for frame, line in frames if frame.f_code.co_filename == self.path]
        return lines[-1] if lines else self.class_line  # such as a method with wrong arguments


def _place(path: str, line: int | None) -> str:
    return f"{path}, line {line}" if line else path
