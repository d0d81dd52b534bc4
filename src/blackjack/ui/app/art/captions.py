"""The words around a hand: its total, its money, and the bets beside it."""

from collections.abc import Sequence
from typing import Final

from rich.style import Style

from blackjack.game.hand import Hand
from blackjack.game.money import ZERO, format_money
from blackjack.game.results import HandResult
from blackjack.game.verdict import Outcome
from blackjack.ui.app.art import palette
from blackjack.ui.app.art.picture import Picture, column, longest_fit, row
from blackjack.ui.app.art.scene import Extra, Place
from blackjack.variants import Rules
from blackjack.variants.legacy import INSURANCE

_NOTES: Final = {"doubled": ("doubled", "dbl"), "surrendered": ("surrendered", "surr")}
_ALL: Final = "side bets"
_SHORT_NAMES: Final = {INSURANCE.name: "ins", _ALL: "side"}
_SHORT_OUTCOMES: Final = {Outcome.BLACKJACK: "BJ", Outcome.SURRENDER: "SURR"}


def dealer_caption(hand: Hand, rules: Rules) -> Picture:
    if not hand:
        return Picture.label("Dealer", palette.FAINT)
    if len(hand) == 1:
        caption = f"Dealer shows {'an ace' if hand.is_soft else hand.score}"
    elif rules.push_on_22 and hand.score == 22:
        caption = "Dealer: 22 pushes"
    else:
        caption = f"Dealer: {'Blackjack' if rules.is_natural(hand) else _totals(hand)[0]}"
    return Picture.label(caption, palette.STRONG)


def total_caption(place: Place, index: int, rules: Rules, width: int) -> Picture:
    hand = place.hands[index].hand
    feats = _feats(hand, rules, was_split=len(place.hands) > 1)
    wordings = feats or _totals(hand)
    if index == place.active_hand:
        return _marked(wordings, (" ► {} ◄ ", "► {} ◄", "►{}"), width, palette.ACTIVE)
    if feats:
        return _marked(wordings, ("★ {} ★", "★{}★", "{}"), width, palette.STARRED)
    if hand.is_bust and not place.result:
        return _marked(wordings, (" {} ", "{}"), width, palette.LOST)
    return _marked(wordings, ("{}",), width, palette.STRONG)


def money_caption(place: Place, index: int, rules: Rules, width: int) -> Picture:
    """The bet, then the result; both if there is room."""
    staked, bet = place.hands[index], format_money(place.hands[index].bet)
    if not place.result:
        note = "doubled" if staked.doubled else "surrendered" if staked.surrendered else ""
        return chips(bet, width, note) if staked.bet else Picture(0, 1)
    badge = _badge(place.result.hands[index], width)
    both = row([chips(bet, width), badge], gap=1)
    return both if staked.bet and both.width <= width else badge


def chips(amount: str, width: int, note: str = "") -> Picture:
    notes = [f"● {amount} {wording}" for wording in _NOTES.get(note, ())]
    wordings = [*notes, f"● {amount}", f"●{amount}", amount]
    return Picture.label(longest_fit(wordings, width), palette.CHIPS)


def extras_in_full(extras: Sequence[Extra], width: int) -> Picture:
    """A line for each."""
    return column([_extra(each, width) for each in extras])


def extras_in_brief(extras: Sequence[Extra], width: int) -> Picture:
    """One line: what is still at stake, or else what they all came to."""
    if len(extras) < 2:
        return extras_in_full(extras, width)
    if open_bets := [each for each in extras if each.net is None]:
        return _extra(Extra(_ALL, sum((each.stake for each in open_bets), ZERO)), width)
    return _extra(Extra(_ALL, ZERO, sum((each.net or ZERO for each in extras), ZERO)), width)


def _extra(extra: Extra, width: int) -> Picture:
    names = [extra.name, _SHORT_NAMES.get(extra.name, extra.name.rpartition("-")[2])]
    if extra.net is None:
        stake = format_money(extra.stake)
        staked = [*(f"{name} ● {stake}" for name in names), f"side {stake}", "side"]
        wordings = ["insured"] if extra.name == INSURANCE.name else staked
        return Picture.label(longest_fit(wordings, width), palette.LETTERING)
    names = [name + ":" * name[-1].isdigit() for name in names]  # 21+3 -5 would read as a sum
    if extra.paid_for:
        names = [f"{extra.name}: {extra.paid_for}", f"{extra.paid_for}:", *names]
    net = format_money(extra.net, signed=True)
    wording = longest_fit([*(f"{name} {net}" for name in names), net], width)
    return Picture.label(wording, palette.GAINED if extra.net > 0 else palette.FAINT)


def _totals(hand: Hand) -> list[str]:
    if not hand:
        return [""]
    if hand.is_bust:
        return [f"{hand.score} bust", str(hand.score)]
    return [hand.total, f"s{hand.score}" if hand.is_soft else str(hand.score)]


def _feats(hand: Hand, rules: Rules, *, was_split: bool) -> list[str]:
    """What to call a hand that deserves a star."""
    if not was_split and rules.is_natural(hand):
        return ["Blackjack", "BJ"]
    if rules.is_charlie(hand):
        return [f"Charlie, {hand.score}", "Charlie", f"{len(hand)}CC"]
    return ["21"] if hand.score == 21 else []


def _marked(wordings: Sequence[str], marks: Sequence[str], width: int, style: Style) -> Picture:
    marked = [mark.format(wording) for wording in wordings for mark in marks]
    return Picture.label(longest_fit(marked, width), style)


def _badge(result: HandResult, width: int) -> Picture:
    word = result.outcome.upper()
    short = _SHORT_OUTCOMES.get(result.outcome, word)
    net = format_money(result.net, signed=True) if result.bet and result.net else ""
    texts = [f"{word} {net}".strip(), f"{short} {net}".strip()]
    if result.returned and net:
        texts.insert(0, f"{texts[0]}, {format_money(result.returned)} returned")
    elif result.returned:
        texts, short = ["RETURNED"], "BACK"
    wordings = [wording for text in texts for wording in (f" {text} ", text)]
    return Picture.label(
        longest_fit([*wordings, net or short], width), palette.result_style(result.net)
    )
