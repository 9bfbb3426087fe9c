"""A table's page, and what hangs from its address."""

from starlette.concurrency import run_in_threadpool
from starlette.exceptions import HTTPException
from starlette.requests import Request
from starlette.responses import Response
from starlette.routing import Route

from lead.web.choice import remembered_choice
from lead.web.learn_pages import lesson_html
from lead.web.qr import qr_picture
from lead.web.visit import NO_TABLE, Visit


async def table_page(request: Request) -> Response:
    visit = Visit(request)
    code = visit.table_code()
    game = visit.registry.games.without_cards(code)
    return visit.page(
        "table.html",
        code=code,
        name=remembered_choice(visit).name,
        guided=game.variant if game and game.guided else None,
        lesson_html=lesson_html,
    )


async def invitation_qr(request: Request) -> Response:
    visit = Visit(request)
    return qr_picture(visit.link_to(f"/t/{visit.table_code()}"))


async def record(request: Request) -> Response:
    visit = Visit(request)
    code = visit.table_code()
    game = await visit.registry.stored_game(code)
    if game is None:
        raise HTTPException(404, NO_TABLE)
    headers = {"content-disposition": f'attachment; filename="lead-{code}.toml"'}
    text = await run_in_threadpool(game.record)
    return Response(text, headers=headers, media_type="application/toml; charset=utf-8")


async def remove(request: Request) -> Response:
    visit = Visit(request)
    code = visit.table_code()
    table = await visit.registry.table(code)
    if table is None or not visit.registry.games.is_listed(code, visit.player):
        raise HTTPException(403, "That match is not on your list.")
    await table.remove_for(visit.player)
    return visit.redirect("/")


ROUTES = [
    Route("/t/{code}", table_page),
    Route("/t/{code}/qr.svg", invitation_qr),
    Route("/t/{code}/record.toml", record),
    Route("/t/{code}/remove", remove, methods=["POST"]),
]
