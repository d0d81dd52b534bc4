"""The checks that every request passes before anything is served."""

from collections.abc import Mapping
from secrets import compare_digest
from typing import Final

from starlette.datastructures import Headers, MutableHeaders
from starlette.responses import PlainTextResponse
from starlette.types import ASGIApp, Message, Receive, Scope, Send

from blackjack.ui.web.server.network import Reach

_POLICY: Final = (
    "default-src 'none'; script-src 'self'; style-src 'self'; img-src 'self'; "
    "connect-src 'self'; base-uri 'none'; form-action 'none'; frame-ancestors 'none'; "
    "require-trusted-types-for 'script'"
)
_HEADERS: Final = {
    "Content-Security-Policy": _POLICY,
    "Referrer-Policy": "no-referrer",  # the link is the secret
    "X-Content-Type-Options": "nosniff",
    "Cross-Origin-Resource-Policy": "same-origin",
    "Cache-Control": "no-store",
}
_NO_LINK: Final = (
    "This link does not open the game. Use the whole link that blackjack serve printed, "
    "or ask the host for a new one."
)
_WRONG_HOST: Final = "The game is not served under this name. For a tunnel, start it with --tunnel."


class Guard:
    """Lets in requests under one of `links`, and notes in the scope whether it is the host's."""

    def __init__(self, app: ASGIApp, reach: Reach, links: Mapping[str, bool]) -> None:
        self._app = app
        self._reach = reach
        self._links = links

    async def __call__(self, scope: Scope, receive: Receive, send: Send) -> None:
        async def send_with_headers(message: Message) -> None:
            if message["type"] == "http.response.start":
                MutableHeaders(scope=message).update(_HEADERS)
            await send(message)

        refusal = self._refusal(scope)
        if refusal is None:
            scope["state"] = {"is_host": self._links[_key_of(scope)]}
            await self._app(scope, receive, send_with_headers)
        elif scope["type"] == "websocket":
            await send({"type": "websocket.close"})
        else:
            await refusal(scope, receive, send_with_headers)

    def _refusal(self, scope: Scope) -> PlainTextResponse | None:
        headers = Headers(scope=scope)
        host, origin = headers.get("host", ""), headers.get("origin")
        if not self._reach.knows_host(host):
            return PlainTextResponse(_WRONG_HOST, 403)
        # A browser always names the page that opens a socket, but not one that is only visited.
        must_have_origin = origin is not None or scope["type"] == "websocket"
        if must_have_origin and not self._reach.knows_origin(origin or "", host):
            return PlainTextResponse("Other sites cannot use the game.", 403)
        given = _key_of(scope).encode(errors="replace")
        if not any(compare_digest(given, key.encode()) for key in self._links):
            return PlainTextResponse(_NO_LINK, 404)
        return None


def _key_of(scope: Scope) -> str:
    path: str = scope["path"]
    return path[1:].partition("/")[0]
