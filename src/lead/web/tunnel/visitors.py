"""Those who come through the tunnel: their real addresses, and what a stranger may reach."""

import re

from starlette.datastructures import Headers
from starlette.requests import HTTPConnection
from starlette.types import ASGIApp, Receive, Scope, Send

from lead.web import network
from lead.web.tunnel.running import Tunnel
from lead.web.visit import Visit

UNKNOWN_ADDRESS = "0.0.0.0"
# What costs nothing, and what is found only by a code, which is then the invitation.
OPEN_TO_STRANGERS = re.compile(
    r"/(static|catalogue|t|d|pad)/.+|/(join|rules|you|host|sign-in.*|manifest.*|worker.js)"
)


class RealAddresses:
    """The carrier's own header is believed, and only on the tunnel's listener."""

    def __init__(self, app: ASGIApp, tunnel: Tunnel) -> None:
        self._app = app
        self._tunnel = tunnel

    async def __call__(self, scope: Scope, receive: Receive, send: Send) -> None:
        if scope["state"]["connection"].is_tunnelled and self._tunnel.program:
            told = ",".join(Headers(scope=scope).getlist(self._tunnel.program.address_header))
            address = network.as_address(told.rpartition(",")[2].strip())
            scope["client"] = str(address or UNKNOWN_ADDRESS), 0
        await self._app(scope, receive, send)


class InvitedOnly:
    """Anybody may find a tunnel's address. That alone must not let them use this computer."""

    def __init__(self, app: ASGIApp) -> None:
        self._app = app

    async def __call__(self, scope: Scope, receive: Receive, send: Send) -> None:
        app = self._app
        is_checked = scope["type"] == "http" and scope["state"]["connection"].is_tunnelled
        if is_checked and not OPEN_TO_STRANGERS.fullmatch(scope["path"]):
            visit = Visit(HTTPConnection(scope))
            if not visit.is_invited:
                app = visit.render("tunnel/stranger.html", 200 if scope["path"] == "/" else 403)
        await app(scope, receive, send)
