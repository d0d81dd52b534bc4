"""What can be chosen in the browser, and reading a choice. Nothing here can name a file."""

from dataclasses import replace
from functools import lru_cache
from typing import Final

from blackjack.files.saved_tables import saved_tables, table_key
from blackjack.game.errors import InputError, quoted
from blackjack.game.names import check_name
from blackjack.game.options import write_value
from blackjack.game.variant import MAX_SEATS
from blackjack.strategy.counting import SYSTEMS, CountingSystem
from blackjack.strategy.registry import BOT, is_bot_seat
from blackjack.table.seating import BOTS
from blackjack.table.setup import Setup
from blackjack.training.drill_options import DRILLS
from blackjack.training.options import CoachOptions
from blackjack.ui.console import rules_title
from blackjack.ui.present.rule_choices import DIALS, dial_text
from blackjack.ui.reports.rules import explain
from blackjack.ui.web.server.requests import PageRequest
from blackjack.ui.web.views.table import preset_name
from blackjack.ui.web.views.text import Data, choice, sentence_case
from blackjack.variants import Rules
from blackjack.variants.legacy import read_settings, read_shorthand, write_shorthand
from blackjack.variants.notation import PRESETS
from blackjack.variants.side_bets.kinds import SIDE_BETS
from blackjack.variants.side_bets.notation import read_side_bets

COUNTDOWN: Final = "countdown"
SWITCHES: Final = ("coach", "odds", "counting")
_read_system: Final = lru_cache(maxsize=64)(CountingSystem.parse)  # for each page, at every move
_LONGEST_MATCH: Final = 1000


def catalogue() -> Data:
    presets = [choice(key, preset_name(key), each.summary) for key, each in PRESETS.items()]
    kept = [choice(name, name, rules_title(rules)) for name, rules in saved_tables().items()]
    drills = {name: kind.summary for name, kind in DRILLS.items()}
    drills[COUNTDOWN] = "Count through a deck, against the clock"
    return {
        "tables": presets + kept,
        "rules": [
            {
                "key": key,
                "label": dial.label,
                "choices": [choice(write_value(v), dial_text(dial, v)) for v in dial.values],
            }
            for key, dial in DIALS.items()
        ],
        "bots": [
            choice(seat, sentence_case(seat.removeprefix(BOT)), note) for seat, note in BOTS.items()
        ],
        "side_bets": [
            choice(name, sentence_case(name), sentence_case(" / ".join(kind.categories)))
            | {"pays": "/".join(map(str, kind.usual_pays))}
            for name, kind in SIDE_BETS.items()
        ],
        "systems": [choice(key, system.name) for key, system in SYSTEMS.items()],
        "drills": [choice(name, sentence_case(name), note) for name, note in drills.items()],
        "seats": MAX_SEATS,
    }


def read_rules(text: str) -> Rules:
    """A kept table's name, a preset or shorthand."""
    return saved_tables().get(table_key(text)) or Rules.parse(text)


def rules_view(text: str, changes: list[str]) -> Data:
    """Rules may contradict each other while they are being changed; then it says how."""
    kept = saved_tables().get(table_key(text))
    settings = kept.settings() if kept else Rules().settings() | read_shorthand(text)
    settings |= read_settings(change.partition("=")[::2] for change in changes)
    view = {
        "shorthand": write_shorthand(settings, Rules().settings()),
        "values": {key: write_value(value) for key, value in settings.items()},
    }
    try:
        return view | {"facts": list(explain(Rules(**settings)).values()), "problem": ""}
    except InputError as error:
        return view | {"facts": [], "problem": str(error)}


def coach_view(options: CoachOptions) -> Data:
    return {each: getattr(options, each) for each in SWITCHES} | {"system": options.system.key}


def read_coach(chosen: Data, given: CoachOptions) -> CoachOptions:
    """The command line's indices and ramp hold for as long as its count is kept."""
    if not chosen:
        return given
    system = _read_system(chosen["system"])
    base = given if system == given.system else CoachOptions(system=system)
    return replace(base, **{each: chosen[each] for each in SWITCHES if each in chosen})


def read_name(text: str) -> str:
    name = check_name(text)
    if is_bot_seat(name):
        raise InputError(f"{quoted(name)} would be a bot. Give your own name.")
    return name


def read_table(request: PageRequest, given: Setup) -> Setup:
    """The table that the host has chosen, with no people yet. `given` is the command line's."""
    bots = request.texts("bots")
    if unknown := next((bot for bot in bots if bot not in BOTS), None):
        raise InputError(f"There is no bot {quoted(unknown)} here. Choose from: {', '.join(BOTS)}.")
    rounds = request.number("match", 0, _LONGEST_MATCH, default=0)
    return Setup(
        bankroll=given.bankroll,
        rules=read_rules(request.text("rules")),
        seats=tuple(bots),
        spots=request.number("spots", 1, MAX_SEATS, default=1),
        side_bets=read_side_bets(request.texts("side_bets")),
        is_match=rounds > 0,
        rounds=rounds or None,
        practice=request.flag("practice") or saves_nothing(given),
        is_hosted=True,
    )


def saves_nothing(given: Setup) -> bool:
    """Whether the command line asked for that. A match alone saves nothing of itself only."""
    return replace(given, is_match=False).is_practice
