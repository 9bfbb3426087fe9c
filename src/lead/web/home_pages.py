"""The home page, and the ways to a table."""

from collections.abc import Callable
from functools import partial
from typing import Any

from starlette.exceptions import HTTPException
from starlette.requests import Request
from starlette.responses import Response
from starlette.routing import Route

from lead.storage.paging import Page
from lead.web.choice import remembered_choice
from lead.web.forms import page_before
from lead.web.visit import Visit


async def home(request: Request) -> Response:
    visit = Visit(request)
    return await visit.work.run(_home_page, visit)


async def join(request: Request) -> Response:
    visit, typed = Visit(request), request.query_params.get("code", "")
    try:
        return visit.redirect(f"/t/{visit.table_code(typed)}")
    except HTTPException as error:
        return await visit.work.run(_home_page, visit, error.status_code, error.detail, typed)


def _home_page(visit: Visit, status: int = 200, error: str = "", typed: str = "") -> Response:
    games, pads, player = visit.registry.games, visit.services.pads, visit.player
    readers: dict[str, Callable[..., Page[Any]]] = {
        "unfinished": partial(games.listings, finished=False),
        "finished": partial(games.listings, finished=True),
        "pads": partial(pads.listings, finished=False),
        "finished_pads": partial(pads.listings, finished=True),
        "sent": visit.services.sent_deals.sent_by,
    }
    lists: dict[str, object] = {}
    for name, read in readers.items():
        page = read(player, before=page_before(visit.request.query_params.get(name)))
        lists[name] = page.listings
        lists[f"more_{name}"] = page.older and f"{visit.site.base}/?{name}={page.older}"
    return visit.page(
        "home.html",
        status,
        **lists,
        latest=games.latest_listing(player),
        choice=remembered_choice(visit),
        join_error=error,
        join_code=typed,
    )


ROUTES = [Route("/", home), Route("/join", join)]
