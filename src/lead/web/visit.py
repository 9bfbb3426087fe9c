"""One request: who made it, and the ways to answer."""

import re
import time
from contextlib import suppress
from typing import Any

from starlette.background import BackgroundTask
from starlette.exceptions import HTTPException
from starlette.requests import HTTPConnection
from starlette.responses import HTMLResponse, RedirectResponse, Response

from lead.phrases import _
from lead.players.store import PlayerStore
from lead.service import limits
from lead.service.codes import hash_of, new_credential, read_code
from lead.service.refusal import Refusal
from lead.service.work import WorkQueue
from lead.tables.registry import TableRegistry
from lead.web import network
from lead.web.guard import host_name
from lead.web.players.browsers import browser_and_system
from lead.web.services import Services
from lead.web.site import Site
from lead.web.templating import templates_for
from lead.web.translating import language_of

CREDENTIAL_COOKIE = "lead_seat"
# The longest that browsers allow; every page starts it afresh.
COOKIE_SECONDS = 400 * 24 * 60 * 60
LAST_SEEN_SECONDS = 300
NO_TABLE = _("There is no table with that code. It may be mistyped, or the match was removed.")
_STATUS_OF_CAUSE = {"limit": 429, "storage": 507, "stale": 409, "damaged": 409, "denied": 403}


def status_of(refusal: Refusal) -> int:
    return _STATUS_OF_CAUSE.get(refusal.cause, 422)


class Visit:
    """A browser that brought no credential gets a new one, and with it is a new player."""

    def __init__(self, request: HTTPConnection) -> None:
        self.request = request
        self.services: Services = request.app.state.services
        self.registry: TableRegistry = self.services.registry
        self.work: WorkQueue = self.registry.database.work
        self.site: Site = self.services.site
        brought = request.cookies.get(CREDENTIAL_COOKIE, "")
        self.is_known = bool(re.fullmatch(r"[\w-]{43}", brought, re.ASCII))
        self._credential = brought if self.is_known else new_credential()
        self.players = PlayerStore(self.registry.database)
        self.device = self.players.device(hash_of(self._credential))
        self.player = self.device.player
        self.language = language_of(request)
        self.client = request.client.host if request.client else ""
        self.is_tunnelled: bool = request.scope["state"]["connection"].is_tunnelled
        self.subscriber = network.subscriber(self.client)

    @property
    def is_host(self) -> bool:
        """Whether this device has shown access to the data folder."""
        return self.device.is_host

    @property
    def is_invited(self) -> bool:
        """Whether the server knows this player, who is more than a browser with a cookie."""
        return self.is_host or self.device.has_player

    @property
    def shared_url(self) -> str | None:
        return self.site.address_for_others(host_name(self.request.headers))

    @property
    def is_at_the_computer(self) -> bool:
        is_forwarded = self.is_tunnelled or "x-forwarded-for" in self.request.headers
        return self.site.is_own_computer(self.client) and not is_forwarded

    @property
    def can_share(self) -> bool:
        return self.is_at_the_computer and not self.site.home_url

    def link_to(self, path: str) -> str | None:
        """For other people: there is none while only this computer can reach the server."""
        return self.shared_url and self.shared_url + path

    async def remember_name(self, name: str) -> None:
        """One that they have just given themselves at a table, which stands even if this fails."""
        device = self.players.device(self.device.id)
        if name not in ("", device.name) and device.player == self.player:
            with suppress(Refusal):
                await self.players.rename(self.player, name)

    def spend(self, rate: limits.Rate) -> None:
        """Counts this request against its address, and refuses it past the limit."""
        self.services.allowance(rate, self.subscriber).spend()

    def table_code(self, typed: str | None = None) -> str:
        """The code of a table that exists: typed, or else in the path. Guessing is limited."""
        code = read_code(self.request.path_params["code"] if typed is None else typed)
        guesses = self.services.allowance(limits.WRONG_CODES, self.subscriber)
        # Someone else's guesses from the same address never shut a player out of their own match.
        if guesses.is_spent and not self.registry.games.is_listed(code, self.player):
            raise Refusal(limits.WRONG_CODES.refusal, "limit")
        if not self.registry.games.has(code):
            guesses.take()
            raise HTTPException(404, NO_TABLE)
        return code

    def render(self, template: str, status: int = 200, /, **context: Any) -> Response:
        templates = templates_for(self.site.base, self.language)
        return HTMLResponse(templates.get_template(template).render(context, visit=self), status)

    def page(self, template: str, status: int = 200, /, **context: Any) -> Response:
        """A page that also gives the browser its credential, as an error page must not."""
        response = self.render(template, status, **context)
        response.background = BackgroundTask(self.note_seen)
        return self.with_cookie(response, CREDENTIAL_COOKIE, self._credential)

    def redirect(self, path: str) -> Response:
        response = RedirectResponse(self.site.base + path, 303)
        return self.with_cookie(response, CREDENTIAL_COOKIE, self._credential)

    def switch_credential(self, credential: str) -> None:
        """For the answer to carry."""
        self._credential = credential

    async def note_seen(self) -> None:
        device, kind = self.device, browser_and_system(self.request.headers.get("user-agent", ""))
        is_old = time.time() - device.last_seen > LAST_SEEN_SECONDS
        if device.has_player and (is_old or (any(kind) and not (device.browser or device.system))):
            with suppress(Refusal):  # Pages are read on a full disk too.
                await self.players.note_seen(device, *kind)
                self.device = device._replace(
                    browser=kind[0], system=kind[1], last_seen=time.time()
                )

    def with_cookie(self, response: Response, name: str, value: str) -> Response:
        response.set_cookie(
            name,
            value,
            max_age=COOKIE_SECONDS,
            path=self.site.base or "/",
            secure=self.site.is_secure or self.is_tunnelled,
            httponly=True,
            samesite="lax",
        )
        return response
