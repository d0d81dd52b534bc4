"""Wraps the methods of a user's class, so that a mistake is reported with its line and the hand."""

import ast
import inspect
from collections.abc import Callable, Iterator
from dataclasses import replace
from functools import wraps
from typing import Any, Final, get_type_hints

from blackjack.files.answers import READERS, Reader, WrongAnswerError
from blackjack.files.user_code import UserCode
from blackjack.files.user_output import printing_to_stderr
from blackjack.game.errors import CodeError, InputError, nearest
from blackjack.game.hand import Hand
from blackjack.game.side_bet import Deal
from blackjack.game.variant import Variant
from blackjack.variants.features import as_real

_MAY_REFUSE: Final = ("check", "check_bet", "read")  # an `InputError` is their way to say no
_LONGEST_ANSWER: Final = 100


def guard_class(kind: type, code: UserCode, *, may_print: bool) -> None:
    """Put a guard on each method that the class overrides. Its own helpers run within those."""
    for name, inherited in _inherited(kind).items():
        own = inspect.getattr_static(kind, name)
        is_property = isinstance(inherited, property)
        if own is inherited or not (is_property or inspect.isfunction(inherited)):
            continue
        _check_form(code, name, own, is_property=is_property)
        first = inherited.fget if is_property else inherited
        read = READERS.get(get_type_hints(first).get("return"))
        guarded = _guarded(code, name, _as_function(own), read, may_print=may_print)
        setattr(kind, name, property(guarded) if is_property else guarded)
    if issubclass(kind, Variant):
        _guard_options(kind, code, may_print=may_print)


def unused_names(kind: type, code: UserCode) -> Iterator[tuple[int, str, str | None]]:
    """Yield the line of each member that changes nothing, its name, and the one perhaps meant."""
    tree, inherited = ast.parse(code.source), _inherited(kind)
    used = set(_names_read(tree))
    classes = (node for node in ast.walk(tree) if isinstance(node, ast.ClassDef))
    for body in (node.body for node in classes if node.name == kind.__name__):
        lines = dict(_names_defined(body))
        missing = [name for name in inherited if name not in lines]
        for name, line in lines.items():
            if name not in inherited and name not in used and not name.startswith("_"):
                yield line, name, nearest(name, missing, cutoff=0.75)


def _inherited(kind: type) -> dict[str, Any]:
    """Return the public members of the package's classes that this one builds on."""
    members: dict[str, Any] = {}
    for base in reversed(kind.__mro__):
        if base.__module__.startswith("blackjack."):
            members |= dict.fromkeys(inspect.get_annotations(base)) | dict(vars(base))
    return {name: each for name, each in members.items() if name[0] != "_" and hasattr(kind, name)}


def _names_read(tree: ast.AST) -> Iterator[str]:
    """A method that only calls its namesake on `super()` is not thereby in use."""
    for node in ast.walk(tree):
        match node:
            case ast.Attribute(value=ast.Call(func=ast.Name(id="super"))):
                pass
            case ast.Attribute(attr=name) | ast.Name(id=name, ctx=ast.Load()):
                yield name
            case ast.Constant(value=str(name)):
                yield name


def _names_defined(body: list[ast.stmt]) -> Iterator[tuple[str, int]]:
    for node in body:
        match node:
            case (
                ast.FunctionDef(name=name)
                | ast.Assign(targets=[ast.Name(id=name)])
                | ast.AnnAssign(target=ast.Name(id=name))
            ):
                yield name, node.lineno


def _check_form(code: UserCode, name: str, own: object, *, is_property: bool) -> None:
    if is_property and inspect.isfunction(own):
        raise code.fault(code.first_line(own), f"needs `@property` above `def {name}`.")
    if not is_property and not callable(own) and not isinstance(own, classmethod):
        raise code.fault(code.class_line, f"must define `{name}` as a method, with a plain `def`.")


def _as_function(member: Any) -> Callable[..., Any]:
    """Return a function of `self` that gives what the member does, whatever has decorated it."""
    function = member.fget if isinstance(member, property) else member
    if inspect.isfunction(function):
        return function

    def ask(self: object, *arguments: object) -> Any:
        value = member.__get__(self, self.__class__) if hasattr(member, "__get__") else member
        return value(*arguments) if callable(value) else value

    return ask


def _guard_options(game: type[Variant], code: UserCode, *, may_print: bool) -> None:
    rows = dict(game.options)
    for key, row in game.options.items():
        for column in ("read", "sentence", "placard"):
            function = getattr(row, column)
            if getattr(function, "__module__", None) == game.__module__:
                guarded: Any = _guarded(code, column, function, None, may_print=may_print)
                rows[key] = replace(rows[key], **{column: guarded})
    game.options = rows


def _guarded(
    code: UserCode, name: str, function: Callable[..., Any], read: Reader | None, *, may_print: bool
) -> Callable[..., Any]:
    """The compiler's `UnknownFeature` is no `Exception`, and so passes through."""
    passing = InputError if name in _MAY_REFUSE else CodeError
    call = printing_to_stderr()(function) if may_print else function

    @wraps(function)
    def guarded(self: object, *arguments: Any, **keywords: Any) -> Any:
        try:
            answer = call(self, *arguments, **keywords)
        except passing:
            raise
        except (Exception, SystemExit) as error:
            raise code.raised(error, _when(name, arguments), code.first_line(function)) from error
        try:
            return read(self, answer) if read else answer
        except WrongAnswerError as wrong:
            shown = [as_real(each) for each in arguments]
            line = code.line_that_answered(function, lambda: function(self, *shown), answer)
            problem = f"returned {_in_words(answer)} {_when(name, arguments)}"
            raise code.fault(line, f"{problem}. It must return {wrong}.") from None

    return guarded


def _when(name: str, arguments: tuple[object, ...]) -> str:
    """Return the method and its cards, as in ``in `verdict` with K♠ 9♥ (19) against 7♣ (7)``."""
    cards = []
    for each in map(as_real, arguments):
        if isinstance(each, Deal):
            cards += [Hand((each.first, each.second)), each.up]
        elif isinstance(each, Hand):
            cards.append(each)
    return f"in `{name}` with {' against '.join(map(str, cards))}" if cards else f"in `{name}`"


def _in_words(answer: object) -> str:
    if answer is None:
        return "None (is a return missing?)"
    text = repr(as_real(answer))
    return text if len(text) <= _LONGEST_ANSWER else text[:_LONGEST_ANSWER] + "..."
