"""Uvicorn, set up with the limits."""

import asyncio

import uvicorn
from starlette.types import ASGIApp
from uvicorn.protocols.http.h11_impl import H11Protocol

from blackjack.ui.web.server.limits import ServerLimits


def make_server(site: ASGIApp, limits: ServerLimits) -> uvicorn.Server:
    class LimitedProtocol(H11Protocol):
        """A protocol with limits, as Uvicorn's counts no idle connection and waits for ever."""

        def connection_made(self, transport: asyncio.Transport) -> None:  # type: ignore[override]
            super().connection_made(transport)
            if len(self.connections) > limits.connections:
                transport.abort()
            else:
                self.loop.call_later(limits.silent_seconds, self._end_if_silent)

        def _end_if_silent(self) -> None:
            if self in self.connections:  # a page's socket has passed to another protocol
                self.shutdown()

    config = uvicorn.Config(
        site,
        http=LimitedProtocol,
        ws="websockets-sansio",
        ws_max_size=limits.message_bytes,
        ws_per_message_deflate=False,
        ws_ping_interval=10,  # so that a locked phone soon shows as away
        ws_ping_timeout=10,
        lifespan="off",
        log_config=None,
        log_level="error",
        access_log=False,  # every line would hold a link
        proxy_headers=False,
        server_header=False,
        timeout_graceful_shutdown=1,
    )
    return uvicorn.Server(config)
