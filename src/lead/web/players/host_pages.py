"""Showing that one is the host."""

from starlette.requests import Request
from starlette.responses import Response
from starlette.routing import Route

from lead.phrases import _
from lead.players.host import use_host_token
from lead.players.limits import WRONG_KEYS
from lead.service.codes import read_key
from lead.service.refusal import Refusal
from lead.web.forms import form_fields
from lead.web.visit import Visit

WRONG_TOKEN = _("That link has been used, or is too old. Run “lead host” for a new one.")


async def show_form(request: Request) -> Response:
    return Visit(request).page("players/host.html", error=None)


async def prove(request: Request) -> Response:
    visit, token = Visit(request), read_key((await form_fields(request)).get("key", ""))
    guesses = visit.services.allowance(WRONG_KEYS, visit.subscriber)
    if guesses.is_spent and not visit.is_host:
        raise Refusal(WRONG_KEYS.refusal, "limit")
    is_right = use_host_token(visit.registry.database.folder, token)
    if not visit.is_host:
        if not is_right:
            guesses.take()
            return visit.page("players/host.html", 403, error=WRONG_TOKEN)
        await visit.players.make_host(visit.device)
    return visit.redirect("/")


ROUTES = [Route("/host", show_form), Route("/host", prove, methods=["POST"])]
