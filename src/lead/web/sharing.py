"""Letting the home network in, and out again. Only the person at the computer may."""

from collections.abc import Mapping

from starlette.exceptions import HTTPException
from starlette.requests import Request
from starlette.responses import Response
from starlette.routing import Route

from lead.phrases import _
from lead.service.codes import read_code
from lead.web.forms import form_fields
from lead.web.network import CannotListen
from lead.web.visit import Visit

# Where sharing returns to, by the field that its form has.
WAYS_BACK = {
    "table": "/t/{}",
    "pad": "/pad/{}#share",
    "deal": "/d/{}",
    "link": "/you/link",
    "person": "/people/{}",
}


async def share(request: Request) -> Response:
    visit, fields = Visit(request), await form_fields(request)
    if not visit.is_at_the_computer:
        raise HTTPException(403, _("Only the person at the server’s computer can share it."))
    try:
        if "stop" in fields:
            await visit.site.stop_sharing(visit.services.listeners)
        else:
            await visit.site.share(visit.services.listeners, fields.get("address"))
    except CannotListen as error:
        raise HTTPException(409, str(error)) from None
    return visit.redirect(way_back(fields))


def origin_in(fields: Mapping[str, str]) -> dict[str, str]:
    """What is being shared, if anything is: its kind and its code."""
    return {name: code for name in WAYS_BACK if (code := read_code(fields.get(name, "")))}


def way_back(fields: Mapping[str, str]) -> str:
    return next((WAYS_BACK[name].format(code) for name, code in origin_in(fields).items()), "/")


ROUTES = [Route("/share", share, methods=["POST"])]
