"""Opening a table: in one tap, or by the form."""

from starlette.exceptions import HTTPException
from starlette.requests import Request
from starlette.responses import Response
from starlette.routing import Route

from lead.phrases import _
from lead.service import limits
from lead.tables.game import Game
from lead.web.choice import (
    TableChoice,
    changed_choice,
    read_choice,
    remember_choice,
    remembered_choice,
)
from lead.web.forms import RULES_OPTIONS, FieldError, Fields, form_fields
from lead.web.visit import Visit


async def play_now(request: Request) -> Response:
    """Its fields are the answer to the first match's question, or the next level after a win."""
    visit, fields = Visit(request), await form_fields(request)
    try:
        choice = changed_choice(visit, fields)
    except FieldError as error:
        raise HTTPException(422, str(error)) from None
    response = await _open(visit, choice, with_friends=False)
    return remember_choice(visit, choice, response) if fields else response


async def show_form(request: Request) -> Response:
    visit = Visit(request)
    return _form(visit, remembered_choice(visit).fields, _is_for_friends(request.query_params))


async def submit_form(request: Request) -> Response:
    visit, fields = Visit(request), await form_fields(request)
    with_friends = _is_for_friends(fields)
    try:
        choice = read_choice(visit, fields)
        if with_friends and not choice.name:
            raise FieldError("name", _("Type your name, so that your friends know who you are"))
    except FieldError as error:
        return _form(visit, read_choice(visit, {}).fields | fields, with_friends, error)
    return remember_choice(visit, choice, await _open(visit, choice, with_friends=with_friends))


def _is_for_friends(fields: Fields) -> bool:
    return fields.get("company") != "bots"


async def _open(visit: Visit, choice: TableChoice, *, with_friends: bool) -> Response:
    visit.spend(limits.NEW_TABLES)
    await visit.registry.rules_ready()
    game = Game.open(choice.rules, choice.level, visit.player, choice.name)
    game.hints_allowed = with_friends and choice.hints
    game.speed = visit.registry.games.latest_speed(visit.player)
    if not with_friends:
        game.start()
    code = await visit.registry.add(game)
    await visit.remember_name(choice.name)
    return visit.redirect(f"/t/{code}")


def _form(
    visit: Visit, typed: Fields, with_friends: bool, error: FieldError | None = None
) -> Response:
    return visit.page(
        "new.html",
        422 if error else 200,
        typed=typed,
        with_friends=with_friends,
        error=error,
        options=RULES_OPTIONS,
        levels=visit.registry.bot_pool.levels,
    )


ROUTES = [
    Route("/play", play_now, methods=["POST"]),
    Route("/new", show_form),
    Route("/new", submit_form, methods=["POST"]),
]
