"""The application: every route, behind the guard."""

import mimetypes
from functools import partial
from http import HTTPStatus
from pathlib import Path

from starlette.applications import Starlette
from starlette.exceptions import HTTPException
from starlette.middleware import Middleware
from starlette.middleware.gzip import GZipMiddleware
from starlette.requests import ClientDisconnect, Request
from starlette.responses import Response
from starlette.routing import Mount
from starlette.staticfiles import StaticFiles
from starlette.types import ASGIApp

from lead.phrases import _
from lead.service import limits
from lead.service.refusal import Refusal
from lead.web import health, home_pages, learn_pages, sharing, translating
from lead.web.fairness import Fairness
from lead.web.guard import Guard
from lead.web.pads import changes as pad_changes
from lead.web.pads import pages as pad_pages
from lead.web.resending import AnswerOnce
from lead.web.reviews import addresses, record_pages, review_pages, sent_pages
from lead.web.services import Services
from lead.web.tables import opening as table_opening
from lead.web.tables import pages as table_pages
from lead.web.tables import socket as table_socket
from lead.web.visit import Visit, status_of

PAGES = (
    health,
    sharing,
    learn_pages,
    pad_changes,
    pad_pages,
    home_pages,
    table_opening,
    table_pages,
    table_socket,
    record_pages,
    review_pages,
    sent_pages,
    translating,
)
# Windows can map these to plain text, which browsers refuse to run or draw.
MEDIA_TYPES = {
    ".js": "text/javascript",
    ".css": "text/css",
    ".svg": "image/svg+xml",
    ".webmanifest": "application/manifest+json",
}
TITLES = {
    403: _("Not allowed"),
    404: _("Nothing here"),
    413: _("Too large"),
    429: _("Too many at once"),
    500: _("Something broke"),
    507: _("Not saved"),
}
# In place of the framework's own, which are only the status's name.
MESSAGES = {
    404: _("There is no page at this address."),
    405: _("This address is not a page of its own."),
    413: _("That form is larger than Lead accepts."),
}


def create_app(services: Services) -> ASGIApp:
    for suffix, media_type in MEDIA_TYPES.items():
        mimetypes.add_type(media_type, suffix)
    # Only static files are compressed: the size of a compressed page can betray what is in it.
    static = Mount(
        "/static",
        StaticFiles(directory=Path(__file__).parent / "static"),
        middleware=[Middleware(GZipMiddleware, compresslevel=6)],
    )
    app = Starlette(
        routes=[*(route for pages in PAGES for route in pages.ROUTES), static],
        exception_handlers=dict.fromkeys((HTTPException, Refusal, ClientDisconnect, 500), _error),
        max_body_size=limits.FORM_BYTES,
    )
    app.state.services = services
    services.registry.origin_exists = partial(addresses.origin_exists, services)
    return Fairness(Guard(AnswerOnce(app), services.site))


async def _error(request: Request, error: Exception) -> Response:
    message: str
    match error:
        case HTTPException(status_code=status) if error.detail == HTTPStatus(status).phrase:
            message = MESSAGES.get(status, _("The server could not read that request."))
        case HTTPException():
            status, message = error.status_code, error.detail
        case Refusal():
            status, message = status_of(error), str(error)
        case ClientDisconnect():
            status, message = 400, _("The form did not arrive whole.")
        case _:
            status, message = 500, _("The server failed at that. Its log has the cause.")
    is_damage = isinstance(error, Refusal) and error.cause == "damaged"
    title = _("Damaged") if is_damage else TITLES.get(status, _("That did not work"))
    return Visit(request).render("error.html", status, status=status, title=title, message=message)
