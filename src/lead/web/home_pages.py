"""The home page, and the ways to a table."""

from starlette.exceptions import HTTPException
from starlette.requests import Request
from starlette.responses import JSONResponse, Response
from starlette.routing import Route

from lead.service.codes import read_code
from lead.web.choice import remembered_choice
from lead.web.forms import form_fields, page_before
from lead.web.network import CannotListen
from lead.web.visit import Visit

# Where sharing returns to, by the field that its form has.
WAYS_BACK = {"table": "/t/{}", "pad": "/pad/{}#share", "deal": "/d/{}"}


async def home(request: Request) -> Response:
    return _home_page(Visit(request))


async def join(request: Request) -> Response:
    visit, typed = Visit(request), request.query_params.get("code", "")
    try:
        return visit.redirect(f"/t/{visit.table_code(typed)}")
    except HTTPException as error:
        return _home_page(visit, error.status_code, error.detail, typed)


async def share(request: Request) -> Response:
    visit = Visit(request)
    fields = await form_fields(request)
    codes = {name: read_code(fields.get(name, "")) for name in WAYS_BACK}
    ways_back = (WAYS_BACK[name].format(code) for name, code in codes.items() if code)
    if visit.can_share:
        try:
            await visit.site.share(visit.services.accept_on)
        except CannotListen as error:
            raise HTTPException(409, str(error)) from None
    elif not visit.site.shared_url:
        raise HTTPException(403, "Only the person at the server's computer can share it.")
    return visit.redirect(next(ways_back, "/"))


async def health(request: Request) -> Response:
    registry = Visit(request).registry
    ready = registry.bot_pool.bots_compiled.done()
    return JSONResponse({"lead": "ok", "live_tables": registry.live_tables, "bots_ready": ready})


def _home_page(visit: Visit, status: int = 200, error: str = "", typed: str = "") -> Response:
    lists: dict[str, object] = {}
    for name in ("unfinished", "finished", "pads"):
        before = page_before(visit.request.query_params.get(name))
        page = (
            visit.services.pads.listings(visit.player, before)
            if name == "pads"
            else visit.registry.games.listings(
                visit.player, finished=name == "finished", before=before
            )
        )
        lists[name] = page.listings
        lists[f"more_{name}"] = page.older and f"{visit.site.base}/?{name}={page.older}"
    return visit.page(
        "home.html",
        status,
        **lists,
        choice=remembered_choice(visit),
        can_share=visit.can_share,
        shared_url=visit.shared_url,
        join_error=error,
        join_code=typed,
    )


ROUTES = [
    Route("/", home),
    Route("/join", join),
    Route("/share", share, methods=["POST"]),
    Route("/health", health),
]
