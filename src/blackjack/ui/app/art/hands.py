"""A spot's hands with their captions, as large as the room allows."""

from collections.abc import Iterator, Sequence
from functools import lru_cache
from typing import Final, NamedTuple

from blackjack.game.money import format_money
from blackjack.ui.app.art import captions, palette
from blackjack.ui.app.art.cards import SIZES, SMALL, CardSize, fan, fan_width
from blackjack.ui.app.art.palette import Finish
from blackjack.ui.app.art.picture import Picture, column, longest_fit, row, share_out
from blackjack.ui.app.art.scene import Place
from blackjack.variants import Rules

CAPTION_ROWS: Final = 2
GAP: Final = 2  # the least felt between two hands
_NARROWEST_HAND: Final = 8
_NARROWEST_ASIDE: Final = 5  # a hand that makes way for the one in play
_NARROWEST_NOTE: Final = 16


class Spread(NamedTuple):
    """A painted spot, and the size of the cards in play there. The picture is shared."""

    picture: Picture
    size: CardSize


def row_width(place: Place, size: CardSize) -> int:
    """The least width of a spot's hands, side by side with each in one row."""
    return (
        sum(_need(len(each.hand), size) + GAP for each in place.hands) - GAP
        if place.hands
        else _need(0, size)
    )


@lru_cache(maxsize=64)  # most spots stay as they are from one card to the next
def paint_spot(
    place: Place, rules: Rules, finish: Finish, room: tuple[int, int], largest: CardSize
) -> Spread:
    """The roomiest arrangement that fits, or else the tightest."""
    spread = Spread(Picture(), largest)
    for spread in _SpotPainter(place, rules, finish, room[0]).arrangements(largest):
        if spread.picture.fits(*room):
            break
    return spread


def _need(cards: int, size: CardSize) -> int:
    return max(_NARROWEST_HAND, fan_width(max(2, cards), size))


class _SpotPainter:
    def __init__(self, place: Place, rules: Rules, finish: Finish, width: int) -> None:
        self._place = place
        self._rules = rules
        self._finish = finish
        self._width = width

    def arrangements(self, largest: CardSize) -> Iterator[Spread]:
        """The hand in play is the last to shrink."""
        place = self._place
        if not place.hands:
            yield Spread(self._empty(), largest)
            return
        has_favourite = place.active_hand is not None and len(place.hands) > 1
        for at in range(SIZES.index(largest), len(SIZES)):
            size = SIZES[at]
            for others in SIZES[at:] if has_favourite and size <= SMALL else [size]:
                sizes = [
                    size if n == place.active_hand else others for n in range(len(place.hands))
                ]
                for hands in self._hand_layouts(sizes):
                    yield from (Spread(each, size) for each in self._with_extras(hands))

    def _empty(self) -> Picture:
        place = self._place
        if place.next_bet:
            label = captions.chips(format_money(place.next_bet), self._width)
        else:
            words = longest_fit(["sitting out", "out"], self._width) if place.sits_out else ""
            label = Picture.label(words, palette.FAINT)
        return column([captions.extras_in_full(place.extras, self._width), label, Picture(0, 1)])

    def _hand_layouts(self, sizes: Sequence[CardSize]) -> Iterator[Picture]:
        count = len(sizes)
        for widths, across, gap in self._grids(sizes):
            for is_brief in (False, True) if max(sizes) <= SMALL else (False,):
                hands = [self._hand(at, sizes[at], widths[at], is_brief) for at in range(count)]
                yield column([row(hands[at : at + across], gap) for at in range(0, count, across)])

    def _grids(self, sizes: Sequence[CardSize]) -> Iterator[tuple[list[int], int, int]]:
        """Ways to share the width: each hand's columns, the hands in a row, and the gap."""
        count, width, active = len(sizes), self._width, self._place.active_hand
        needs = [_need(len(each.hand), sizes[at]) for at, each in enumerate(self._place.hands)]
        if (spare := width - sum(needs) - GAP * (count - 1)) >= 0:
            gap = GAP + min(4, spare // (2 * count))
            yield share_out(width - gap * (count - 1), needs), count, gap
            return
        across = max(1, min(count, (width + GAP) // (_NARROWEST_HAND + GAP)))
        across = 2 if (count, across) == (4, 3) else across
        yield [(width + GAP) // across - GAP] * count, across, GAP
        left_over = width - (_NARROWEST_ASIDE + 1) * (count - 1)
        if len(set(sizes)) > 1 and left_over >= _NARROWEST_HAND:
            yield [left_over if at == active else _NARROWEST_ASIDE for at in range(count)], count, 1

    def _with_extras(self, hands: Picture) -> Iterator[Picture]:
        """Above the cards, or else beside them, before the cards have to shrink."""
        extras, margin = self._place.extras, (self._width - hands.width) // 2 - GAP
        yield column([captions.extras_in_full(extras, self._width), hands])
        if extras and margin >= _NARROWEST_NOTE:
            notes = column([captions.extras_in_full(extras, margin), Picture(0, CAPTION_ROWS)])
            yield row([Picture(notes.width, 0), hands, notes], GAP)
        if len(extras) > 1:
            yield column([captions.extras_in_brief(extras, self._width), hands])

    def _hand(self, index: int, size: CardSize, width: int, is_brief: bool) -> Picture:
        place, rules, hand = self._place, self._rules, self._place.hands[index].hand
        cards = fan(hand.cards, size, width, self._finish) if hand else Picture()
        total = captions.total_caption(place, index, rules, width // 2 if is_brief else width)
        if is_brief:
            money = captions.money_caption(place, index, rules, width - total.width - 1)
            return column([cards, row([total, money], gap=1)])
        return column([cards, total, captions.money_caption(place, index, rules, width)])
