"""A table's page, and what hangs from its address."""

from dataclasses import asdict

import msgspec
from starlette.exceptions import HTTPException
from starlette.requests import Request
from starlette.responses import Response
from starlette.routing import Route

from lead.phrases import _
from lead.service.work import paced
from lead.tables.deal_state import sheet_rows
from lead.tables.game import Game
from lead.web.choice import remembered_choice
from lead.web.learn_pages import lesson_html
from lead.web.qr import qr_page
from lead.web.visit import NO_TABLE, Visit


async def table_page(request: Request) -> Response:
    visit = Visit(request)
    code = visit.table_code()
    game = _found(visit.registry.games.without_cards(code))
    return visit.page(
        "table.html",
        code=code,
        name=remembered_choice(visit).name,
        game=game,
        warming=not visit.registry.bot_pool.bots_compiled.done(),
        rule_fields=asdict(game.rules),
        guided=game.rules.variant if game.guided else None,
        lesson_html=lesson_html,
    )


async def invitation_qr(request: Request) -> Response:
    visit = Visit(request)
    return await qr_page(visit, f"/t/{visit.table_code()}")


async def record(request: Request) -> Response:
    visit = Visit(request)
    code = visit.table_code()
    await visit.registry.rules_ready()
    # One piece of work, so that no loaded match waits in memory for a second turn.
    text = await visit.work.run(lambda: _found(visit.registry.games.load(code)).record().encode())
    headers = {"content-disposition": f'attachment; filename="lead-{code}.toml"'}
    return Response(text, headers=headers, media_type="application/toml; charset=utf-8")


async def whole_sheet(request: Request) -> Response:
    visit = Visit(request)
    code = visit.table_code()

    def encoded() -> bytes:
        game = _found(visit.registry.games.load(code))
        return msgspec.json.encode(sheet_rows(game, paced(range(game.finished_deals))))

    await visit.registry.rules_ready()
    return Response(await visit.work.run(encoded), media_type="application/json")


async def onward(request: Request) -> Response:
    """To the rematch, or to where a deal was played again from.

    Either may have gone since the button was drawn, and then the table says so.
    """
    visit = Visit(request)
    code, registry = visit.table_code(), visit.registry
    game = _found(registry.games.without_cards(code))
    if game.rematch and registry.games.has(game.rematch):
        return visit.redirect(f"/t/{game.rematch}")
    origin = game.practice.origin if game.practice and visit.player in game.owners else None
    return visit.redirect(origin if origin and registry.origin_exists(origin) else f"/t/{code}")


async def remove(request: Request) -> Response:
    visit = Visit(request)
    try:
        code = visit.table_code()
    except HTTPException:
        # It has been removed already, perhaps in another tab.
        return visit.redirect("/")
    if not visit.registry.games.is_listed(code, visit.player):
        raise HTTPException(403, _("That match is not on your list."))
    await visit.registry.remove_for(code, visit.player)
    return visit.redirect("/")


def _found(game: Game | None) -> Game:
    if game is None:
        raise HTTPException(404, NO_TABLE)
    return game


ROUTES = [
    Route("/t/{code}", table_page),
    Route("/t/{code}/qr.svg", invitation_qr),
    Route("/t/{code}/record.toml", record),
    Route("/t/{code}/sheet.json", whole_sheet),
    Route("/t/{code}/onward", onward),
    Route("/t/{code}/remove", remove, methods=["POST"]),
]
