"""The application: every route, behind the guard."""

from functools import partial
from http import HTTPStatus

from starlette.applications import Starlette
from starlette.exceptions import HTTPException
from starlette.middleware import Middleware
from starlette.requests import ClientDisconnect, Request
from starlette.responses import Response
from starlette.types import ASGIApp

from lead.phrases import _
from lead.service import limits
from lead.service.refusal import Refusal
from lead.web import assets, health, home_pages, installing, learn_pages, sharing, translating
from lead.web.fairness import Fairness
from lead.web.guard import Guard
from lead.web.pads import changes as pad_changes
from lead.web.pads import pages as pad_pages
from lead.web.players import routes as player_routes
from lead.web.resending import AnswerOnce
from lead.web.reviews import addresses, record_pages, review_pages, sent_pages
from lead.web.services import Services
from lead.web.tables import opening as table_opening
from lead.web.tables import pages as table_pages
from lead.web.tables import socket as table_socket
from lead.web.tunnel import pages as tunnel_pages
from lead.web.tunnel.visitors import InvitedOnly, RealAddresses
from lead.web.visit import Visit, status_of

PAGES = (
    assets,
    health,
    installing,
    sharing,
    learn_pages,
    pad_changes,
    pad_pages,
    home_pages,
    player_routes,
    table_opening,
    table_pages,
    table_socket,
    record_pages,
    review_pages,
    sent_pages,
    translating,
    tunnel_pages,
)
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
    app = Starlette(
        routes=[route for pages in PAGES for route in pages.ROUTES],
        exception_handlers=dict.fromkeys((HTTPException, Refusal, ClientDisconnect, 500), _error),
        middleware=[Middleware(InvitedOnly)],
        max_body_size=limits.FORM_BYTES,
    )
    app.state.services = services
    services.registry.origin_exists = partial(addresses.origin_exists, services)
    services.sign_ins.handovers.resume()
    return RealAddresses(Fairness(Guard(AnswerOnce(app), services.site)), services.tunnel)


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
