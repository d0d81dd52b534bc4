"""What a person is asked, and reading their answer."""

from decimal import Decimal
from typing import Final

from blackjack.game.actions import Action
from blackjack.game.errors import InputError
from blackjack.game.money import format_money, money
from blackjack.game.variant import MAX_SEATS
from blackjack.game.view import View
from blackjack.table.betting import SIT_OUT, Slip
from blackjack.table.prompts import (
    BetPrompt,
    CountPrompt,
    DecisionPrompt,
    NextRoundPrompt,
    Prompt,
    RebuyPrompt,
    Reply,
)
from blackjack.training.counts import read_answer
from blackjack.ui.cards import Look, card_text
from blackjack.ui.present.drills import move_label
from blackjack.ui.present.narration import KEYS
from blackjack.ui.present.questions import keys_for, question_text, table_moves
from blackjack.ui.web.server.requests import PageRequest
from blackjack.ui.web.views.felt import short_name
from blackjack.ui.web.views.text import Data
from blackjack.variants.legacy import Decision

_CHIPS: Final = (1, 5, 25, 100, 500, 1000, 5000, 25_000, 100_000)
_CHIPS_IN_THE_RACK: Final = 5
_MAIN_MOVES: Final = (Action.HIT, Action.STAND)


def prompt_view(prompt: Prompt, prompt_id: str) -> Data:
    asked = {"id": prompt_id, "question": question_text(prompt)}
    match prompt:
        case DecisionPrompt(view=view):
            up = card_text(view.up_card, Look.WORDS).plain
            return asked | {
                "kind": "decision",
                "moves": moves_view(view),
                "is_offer": view.decision is not Decision.PLAY,
                "spoken": f"The dealer shows {up}.",
            }
        case BetPrompt():
            return asked | _bet_view(prompt)
        case RebuyPrompt():
            buy = _move("buy", f"Buy {format_money(prompt.amount)}", "y")
            return asked | {"kind": "rebuy", "moves": [buy, _move("leave", "Leave", "n")]}
        case CountPrompt():
            return asked | {"kind": "count"}
        case NextRoundPrompt():
            return asked | {"kind": "next"}


def moves_view(view: View) -> list[Data]:
    """Every move that the table has, open or not, so that each button keeps its place."""
    if view.decision is not Decision.PLAY:
        keys = keys_for(view)
        return [_move(move, move_label(view.move(move)), key) for move, key in keys.items()]
    return [
        _move(move, move.capitalize(), KEYS[move])
        | {"is_open": move in view.legal_actions, "is_main": move in _MAIN_MOVES}
        for move in table_moves(view.rules)
    ]


def read_reply(prompt: Prompt, request: PageRequest) -> Reply:
    match prompt:
        case DecisionPrompt(view=view):
            if (move := request.text("move")) not in view.legal_actions:
                raise InputError(f"The choices are: {', '.join(view.legal_actions)}.")
            return prompt.reply(Action(move))
        case BetPrompt():
            return prompt.reply(SIT_OUT if request.flag("sit_out") else _read_slip(request))
        case RebuyPrompt():
            return prompt.reply(request.flag("buys"))
        case CountPrompt():
            return prompt.reply(
                read_answer(request.text("count")) if request.has("count") else None
            )
        case NextRoundPrompt():
            return prompt.reply()


def _read_slip(request: PageRequest) -> Slip:
    side = tuple(money(stake, "A side stake") for stake in request.texts("side"))
    spots = request.number("spots", 1, MAX_SEATS, default=1)
    return Slip(money(request.text("amount"), "A bet"), spots, side)


def _move(value: str, label: str, key: str) -> Data:
    return {"value": value, "label": label, "key": key, "is_open": True, "is_main": True}


def _bet_view(prompt: BetPrompt) -> Data:
    terms, usual = prompt.terms, prompt.usual
    most = [terms.most(spots) for spots in range(1, max(terms.most_spots, 1) + 1)]
    side = zip(terms.on_offer, usual.side, strict=True)
    return {
        "kind": "bet",
        "amount": float(usual.amount),
        "spots": usual.spots,
        "side": [{"label": short_name(bet.name), "stake": float(stake)} for bet, stake in side],
        "least": float(terms.least),
        "most": [float(most[0]), *(float(each) for each in most[1:] if each >= terms.least)],
        "chips": _chips(terms.least, terms.rules.max_bet),
        "is_fixed": terms.fixed_bet is not None,
        "may_sit_out": terms.may_sit_out,
    }


def _chips(least: Decimal, most: Decimal) -> list[int]:
    """Those that suit the table's limits. The smallest makes up odd amounts."""
    useful = [chip for chip in _CHIPS if chip <= most or chip == 1]
    too_small = sum(chip * _CHIPS[2] <= least for chip in useful[:-_CHIPS_IN_THE_RACK])
    return useful[too_small:][:_CHIPS_IN_THE_RACK]
