"""Sends each request to its desk. Only the host's link reaches the host's."""

from blackjack.game.errors import InputError, quoted
from blackjack.ui.web.desks import for_guests
from blackjack.ui.web.desks.host import HostDesk
from blackjack.ui.web.desks.playing import PlayingDesk
from blackjack.ui.web.desks.study import StudyDesk
from blackjack.ui.web.room import Room
from blackjack.ui.web.server.connection import OpenPage
from blackjack.ui.web.server.requests import PageRequest


class Reception:
    def __init__(self, room: Room, host: HostDesk, study: StudyDesk) -> None:
        self._audience = room.audience
        self._for_anyone = PlayingDesk(room).requests | study.requests
        self._for_host = host.requests

    def arrive(self, page: OpenPage) -> None:
        self._audience.welcome(page)

    def depart(self, page: OpenPage) -> None:
        self._audience.see_off(page)

    async def handle(self, page: OpenPage, request: PageRequest) -> object:
        what, visitor = request.text("do"), page.visitor
        if what == "ping":
            return None
        if what in self._for_host and not visitor.is_host:
            raise InputError("Only the host can do that.")
        handler = self._for_host.get(what) or self._for_anyone.get(what)
        if handler is None:
            raise InputError(f"There is no request {quoted(what)}.")
        try:
            return await handler(visitor, request)
        except InputError as error:
            if visitor.is_host:
                raise
            raise InputError(for_guests(error)) from None
