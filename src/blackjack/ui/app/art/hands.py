"""A spot's hands with their captions, as large as the room allows."""

from collections.abc import Iterator, Sequence
from functools import lru_cache
from typing import Final, NamedTuple

from blackjack.ui.app.art import captions, palette
from blackjack.ui.app.art.cards import SIZES, SMALL, CardSize, fan, fan_width
from blackjack.ui.app.art.palette import Finish
from blackjack.ui.app.art.picture import Picture, column, longest_fit, row, share_out
from blackjack.ui.present.felt import Spot

CAPTION_ROWS: Final = 2
GAP: Final = 2  # the least felt between two hands
_NARROWEST_HAND: Final = 8
_NARROWEST_ASIDE: Final = 5  # a hand that makes way for the one in play
_NARROWEST_NOTE: Final = 16


class Spread(NamedTuple):
    """A painted spot, and the size of the cards in play there. The picture is shared."""

    picture: Picture
    size: CardSize


def row_width(spot: Spot, size: CardSize) -> int:
    """Return the least width of a spot's hands, side by side with each in one row."""
    return (
        sum(_need(len(each.hand), size) + GAP for each in spot.hands) - GAP
        if spot.hands
        else _need(0, size)
    )


@lru_cache(maxsize=64)  # most spots stay as they are from one card to the next
def paint_spot(spot: Spot, finish: Finish, room: tuple[int, int], largest: CardSize) -> Spread:
    """Return the roomiest arrangement that fits, or else the tightest."""
    spread = Spread(Picture(), largest)
    for spread in _SpotPainter(spot, finish, room[0]).arrangements(largest):
        if spread.picture.fits(*room):
            break
    return spread


def _need(cards: int, size: CardSize) -> int:
    return max(_NARROWEST_HAND, fan_width(max(2, cards), size))


class _SpotPainter:
    def __init__(self, spot: Spot, finish: Finish, width: int) -> None:
        self._spot = spot
        self._finish = finish
        self._width = width

    def arrangements(self, largest: CardSize) -> Iterator[Spread]:
        """Yield each way to lay the spot out. The hand in play is the last to shrink."""
        spot = self._spot
        if not spot.hands:
            yield Spread(self._empty(), largest)
            return
        has_favourite = spot.active_hand is not None and len(spot.hands) > 1
        for at in range(SIZES.index(largest), len(SIZES)):
            size = SIZES[at]
            for others in SIZES[at:] if has_favourite and size <= SMALL else [size]:
                sizes = [size if n == spot.active_hand else others for n in range(len(spot.hands))]
                for hands in self._hand_layouts(sizes):
                    yield from (Spread(each, size) for each in self._with_side_stakes(hands))

    def _empty(self) -> Picture:
        spot = self._spot
        if spot.next_bet:
            label = captions.chips(spot.next_bet, self._width)
        else:
            words = longest_fit(["sitting out", "out"], self._width) if spot.sits_out else ""
            label = Picture.label(words, palette.FAINT)
        return column(
            [captions.side_stakes_in_full(spot.side_stakes, self._width), label, Picture(0, 1)]
        )

    def _hand_layouts(self, sizes: Sequence[CardSize]) -> Iterator[Picture]:
        count = len(sizes)
        for widths, across, gap in self._grids(sizes):
            for is_brief in (False, True) if max(sizes) <= SMALL else (False,):
                hands = [self._hand(at, sizes[at], widths[at], is_brief) for at in range(count)]
                yield column([row(hands[at : at + across], gap) for at in range(0, count, across)])

    def _grids(self, sizes: Sequence[CardSize]) -> Iterator[tuple[list[int], int, int]]:
        """Yield ways to share the width: each hand's columns, the hands in a row, and the gap."""
        count, width, active = len(sizes), self._width, self._spot.active_hand
        needs = [_need(len(each.hand), sizes[at]) for at, each in enumerate(self._spot.hands)]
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

    def _with_side_stakes(self, hands: Picture) -> Iterator[Picture]:
        """Yield the side stakes above the cards, then beside them, and then in brief."""
        side_stakes, margin = self._spot.side_stakes, (self._width - hands.width) // 2 - GAP
        yield column([captions.side_stakes_in_full(side_stakes, self._width), hands])
        if side_stakes and margin >= _NARROWEST_NOTE:
            notes = column(
                [captions.side_stakes_in_full(side_stakes, margin), Picture(0, CAPTION_ROWS)]
            )
            yield row([Picture(notes.width, 0), hands, notes], GAP)
        if len(side_stakes) > 1:
            yield column([captions.side_stakes_in_brief(side_stakes, self._width), hands])

    def _hand(self, index: int, size: CardSize, width: int, is_brief: bool) -> Picture:
        shown = self._spot.hands[index]
        cards = fan(shown.cards, size, width, self._finish) if shown.hand else Picture()
        total = captions.total_caption(shown, width // 2 if is_brief else width)
        if is_brief:
            money = captions.money_caption(shown, width - total.width - 1)
            return column([cards, row([total, money], gap=1)])
        return column([cards, total, captions.money_caption(shown, width)])
