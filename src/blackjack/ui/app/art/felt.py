"""The whole table: the dealer between the tray and the shoe, the spots, and the rail."""

from collections.abc import Sequence
from itertools import accumulate, pairwise
from typing import Final

from blackjack.ui.app.art.captions import dealer_caption
from blackjack.ui.app.art.cards import HUGE, LARGE, MEDIUM, SIZES, SMALL, CardSize, fan, fan_width
from blackjack.ui.app.art.hands import CAPTION_ROWS, GAP, Spread, paint_spot, row_width
from blackjack.ui.app.art.lettering import LETTERING_ROWS, paint_lettering
from blackjack.ui.app.art.palette import Finish
from blackjack.ui.app.art.picture import Picture, column, share_out
from blackjack.ui.app.art.piles import PILE_COLUMNS, paint_piles
from blackjack.ui.app.art.rail import RAIL_ROWS, paint_rail
from blackjack.ui.app.art.scene import Place, Scene

_NARROWEST_SPOT: Final = 9
_MOST_SLACK: Final = 44


def paint_felt(scene: Scene, width: int, height: int, finish: Finish) -> Picture:
    felt, room = Picture(width, height), height - RAIL_ROWS
    spot_size, spans = _share_table(scene.places, width, _card_size(room))
    dealer, spots = _fit_cards(scene, spans, spot_size, (width, room), finish)
    tallest = max((spot.height for spot in spots), default=0)
    spare = max(0, room - dealer.picture.height - max(tallest, spot_size.height + CAPTION_ROWS))
    top, bottom = min(spare, max(1, spare // 6)), spare // 6
    gap, under_dealer = spare - top - bottom, top + dealer.picture.height
    if gap < LETTERING_ROWS and not scene.table.seats:  # no cards are out yet
        gap = room - bottom - max(tallest, CAPTION_ROWS) - under_dealer

    lettering = paint_lettering(scene.rules, width, gap, finish)
    felt.paste_centred(lettering, under_dealer + (gap - lettering.height + 1) // 2)
    felt.paste_centred(dealer.picture, top)
    if scene.shows_shoe:
        felt.paste(paint_piles(scene, width, dealer.size.height - 1, finish), 0, top)
    for span, spot in zip(spans, spots, strict=True):
        felt.paste(spot, span.start + (len(span) - spot.width) // 2, room - bottom - spot.height)
    felt.paste(paint_rail(scene.places, spans, width, finish), 0, room)
    return felt


def _fit_cards(
    scene: Scene, spans: Sequence[range], spot_size: CardSize, room: tuple[int, int], finish: Finish
) -> tuple[Spread, list[Picture]]:
    """The dealer's cards and the spots'. The dealer gives way to a crowded spot."""
    between_piles, rows = room[0] - 2 * PILE_COLUMNS, room[1]
    for size in SIZES[SIZES.index(_card_size(rows)) : -1]:
        dealer = _dealer(scene, size, between_piles, finish)
        left_over = rows - dealer.height
        in_play, spots = _spots(scene, spans, left_over, spot_size, finish)
        tallest = max([spot_size.height + CAPTION_ROWS, *(spot.height for spot in spots)])
        is_squeezed = size > SMALL > in_play
        if tallest <= left_over and dealer.width <= between_piles and not is_squeezed:
            break
    return Spread(dealer, size), spots


def _is_in_play(place: Place) -> bool:
    return place.active_hand is not None


def _card_size(rows: int) -> CardSize:
    """The largest at which the dealer, a spot and their captions leave some felt showing."""
    air = {HUGE: 7, LARGE: 4, MEDIUM: 0}
    return next((s for s in air if 2 * s.height + 1 + CAPTION_ROWS + air[s] <= rows), SMALL)


def _spots(
    scene: Scene, spans: Sequence[range], rows: int, largest: CardSize, finish: Finish
) -> tuple[CardSize, list[Picture]]:
    """The size of the cards in play, which no other spot's pass, and every spot."""

    def paint(place: Place, span: range, size: CardSize) -> Spread:
        columns = len(span) - (GAP if largest > SMALL else 1)
        return paint_spot(place, scene.rules, finish, (columns, rows), size)

    spots = list(zip(scene.places, spans, strict=True))
    in_play = (paint(place, span, largest).size for place, span in spots if _is_in_play(place))
    limit = next(in_play, largest)
    return limit, [paint(place, span, limit).picture for place, span in spots]


def _share_table(
    places: Sequence[Place], width: int, largest: CardSize
) -> tuple[CardSize, list[range]]:
    """The size of the spots' cards, and each spot's columns. They stay put for ordinary hands."""
    if not places:
        return largest, []
    for size in SIZES[SIZES.index(largest) : SIZES.index(SMALL) + 1]:
        needs = [row_width(place, size) + GAP for place in places]
        ordinary = fan_width(4 if size > MEDIUM else 3, size) + GAP
        if sum(needs) <= width and (size == SMALL or ordinary * len(places) <= width):
            widths = share_out(min(width, sum(needs) + _MOST_SLACK * len(places)), needs)
            break
    else:
        widths = _crowded_widths(places, width)
    edges = accumulate(widths, initial=(width - sum(widths) + 1) // 2)
    return size, [range(start, stop) for start, stop in pairwise(edges)]


def _crowded_widths(places: Sequence[Place], width: int) -> list[int]:
    """Cards must go in several rows. A spot that has split takes what the others can spare."""
    hands = [max(1, len(place.hands)) for place in places]
    least = min(width // len(hands), max(_NARROWEST_SPOT, width // sum(hands)))
    extra = (width - least * len(hands)) // max(1, sum(hands) - len(hands))
    widths = [least + extra * (count - 1) for count in hands]
    for at, place in enumerate(places):
        if _is_in_play(place):
            _widen(widths, at, row_width(place, SMALL) + 1, [n == 1 for n in hands], width)
    return widths


def _widen(widths: list[int], at: int, need: int, can_give: Sequence[bool], total: int) -> None:
    """Take columns for the spot `at`: the unused ones, then those of the widest that can give."""
    widths[at] = max(widths[at], min(need, widths[at] + total - sum(widths)))
    givers = [other for other, can in enumerate(can_give) if can and other != at]
    while givers and widths[at] < need:
        giver = max(givers, key=widths.__getitem__)
        if widths[giver] < _NARROWEST_SPOT:
            return
        widths[giver] -= 1
        widths[at] += 1


def _dealer(scene: Scene, size: CardSize, width: int, finish: Finish) -> Picture:
    hand, is_down = scene.table.dealer, scene.table.hole_card_down
    cards = (
        fan([*hand, *[None] * is_down], size, width, finish) if hand else Picture(0, size.height)
    )
    return column([cards, dealer_caption(hand, scene.rules)])
