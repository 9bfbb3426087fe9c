"""The host's page for starting and stopping the tunnel."""

from collections.abc import Mapping
from urllib.parse import urlencode

from starlette.requests import Request
from starlette.responses import Response
from starlette.routing import Route

from lead.phrases import _
from lead.service.refusal import Refusal, refuse_if
from lead.web.forms import form_fields
from lead.web.sharing import origin_in, way_back
from lead.web.tunnel.programs import install_command, installed_programs
from lead.web.visit import Visit

PATH = "/anywhere"


async def page(request: Request) -> Response:
    visit, query = Visit(request), request.query_params
    objection = _objection(visit)
    return visit.page(
        "tunnel/anywhere.html",
        403 if objection else 200,
        objection=objection,
        tunnel=visit.services.tunnel,
        programs=[] if objection else installed_programs().values(),
        install_command=install_command(),
        here=_here(query),
        back=way_back(query),
        is_for_something=bool(origin_in(query)),
    )


async def stage(request: Request) -> Response:
    """What the page asks for, to learn when it is out of date."""
    visit = Visit(request)
    refuse_if(_objection(visit))
    return Response(visit.services.tunnel.stage, media_type="text/plain")


async def change(request: Request) -> Response:
    visit, fields = Visit(request), await form_fields(request)
    refuse_if(_objection(visit))
    if "stop" in fields:
        await visit.services.tunnel.stop()
    elif program := installed_programs().get(fields.get("program", "")):
        visit.services.tunnel.start(program)
    else:
        raise Refusal(_("That program is not installed on this computer."), "stale")
    return visit.redirect(_here(request.query_params))


def _objection(visit: Visit) -> str | None:
    if visit.site.public_url:
        return _("This Lead has a public address already, so it needs no tunnel.")
    if not visit.is_host:
        return _("Only the host can open a tunnel.")
    return None


def _here(query: Mapping[str, str]) -> str:
    return f"{PATH}?{urlencode(origin_in(query))}".rstrip("?")


ROUTES = [
    Route(PATH, page),
    Route(PATH, change, methods=["POST"]),
    Route(f"{PATH}/stage", stage),
]
