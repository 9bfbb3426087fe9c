"""What every request passes through: the checks of Host and Origin, and the safety headers."""

from urllib.parse import urlsplit

from starlette.datastructures import Headers, MutableHeaders
from starlette.requests import HTTPConnection
from starlette.responses import PlainTextResponse
from starlette.types import ASGIApp, Message, Receive, Scope, Send
from starlette.websockets import WebSocketClose

from lead.phrases import _
from lead.web.site import Site
from lead.web.translating import language_of

SAFETY_HEADERS = {
    "content-security-policy": (
        "default-src 'none'; script-src 'self'; style-src 'self'; img-src 'self' data:; "
        "connect-src 'self'; manifest-src 'self'; form-action 'self'; base-uri 'none'; "
        "frame-ancestors 'none'"
    ),
    "x-content-type-options": "nosniff",
    # `no-referrer` would also blank the Origin of our own forms.
    "referrer-policy": "same-origin",
}


def host_name(headers: Headers) -> str:
    try:
        return urlsplit(f"//{headers.get('host', '')}").hostname or ""
    except ValueError:
        return ""


def _plain(scope: Scope, text: str, status: int) -> ASGIApp:
    return PlainTextResponse(language_of(HTTPConnection(scope)).say(text), status)


class Guard:
    def __init__(self, app: ASGIApp, site: Site) -> None:
        self._app = app
        self._site = site

    async def __call__(self, scope: Scope, receive: Receive, send: Send) -> None:
        async def send_safely(message: Message) -> None:
            if message["type"] == "http.response.start":
                headers = MutableHeaders(scope=message)
                headers.update(SAFETY_HEADERS)
                headers.setdefault("cache-control", "no-store")
            await send(message)

        is_page = scope["type"] == "http"
        app = self._app
        if refusal := self._refusal(scope):
            app = refusal if is_page else WebSocketClose()
        await app(self._under_base(scope), receive, send_safely if is_page else send)

    def _refusal(self, scope: Scope) -> ASGIApp | None:
        headers = Headers(scope=scope)
        name = host_name(headers)
        if scope["state"]["connection"].is_tunnelled:
            own = [self._site.tunnel_url]
            is_ours = f"https://{name}" in own
        else:
            own = [f"http://{headers.get('host')}", self._site.public_origin]
            is_ours = self._site.answers_to(name)
        if not (name and is_ours):
            advice = _("Lead does not answer to that name. Its host can name it with --public-url.")
            return _plain(scope, advice, 400)
        # Browsers always say where a form or a socket comes from; other programs hold no cookie.
        if scope.get("method") not in ("GET", "HEAD") and headers.get("origin") not in (None, *own):
            advice = _("That came from another site. Behind a proxy, Lead needs --public-url.")
            return _plain(scope, advice, 403)
        return None

    def _under_base(self, scope: Scope) -> Scope:
        """A proxy may pass the sub-path on or strip it."""
        base, path = self._site.base, scope["path"]
        if f"{path}/".startswith(f"{base}/"):
            path = path.removeprefix(base)
        return {**scope, "root_path": base, "path": base + (path or "/")}
