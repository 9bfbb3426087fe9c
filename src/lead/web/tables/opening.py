"""Opening a table: in one tap, or by the form."""

from collections.abc import Mapping

from starlette.requests import Request
from starlette.responses import Response
from starlette.routing import Route

from lead.bots import LEVELS
from lead.rules.options import MAX_PLAYERS, MIN_PLAYERS
from lead.service import limits
from lead.tables.game import Game
from lead.tables.names import NAMELESS
from lead.web.choice import VARIANT_OPTIONS, Choice, read_choice, remember_choice, remembered_choice
from lead.web.forms import FieldError, form_fields
from lead.web.visit import Visit

PLAY_NOW_PLAYERS = 4


async def play_now(request: Request) -> Response:
    visit = Visit(request)
    choice = remembered_choice(visit)._replace(players=PLAY_NOW_PLAYERS)
    return await _open(visit, choice, with_friends=False)


async def show_form(request: Request) -> Response:
    visit = Visit(request)
    return _form(visit, remembered_choice(visit)._asdict(), _is_for_friends(request.query_params))


async def submit_form(request: Request) -> Response:
    visit, fields = Visit(request), await form_fields(request)
    with_friends = _is_for_friends(fields)
    try:
        choice = read_choice(visit, fields)
        if with_friends and not choice.name:
            raise FieldError("name", "Type your name, so that your friends know who you are")
    except FieldError as error:
        return _form(visit, read_choice(visit, {})._asdict() | fields, with_friends, error)
    return remember_choice(visit, choice, await _open(visit, choice, with_friends=with_friends))


def _is_for_friends(fields: Mapping[str, str]) -> bool:
    return fields.get("company") != "bots"


async def _open(visit: Visit, choice: Choice, *, with_friends: bool) -> Response:
    visit.spend(limits.NEW_TABLES)
    await visit.registry.rules_ready()
    game = Game.open(choice.rules, choice.level, visit.player, choice.name or NAMELESS)
    game.hints_allowed = with_friends and choice.hints
    game.speed = visit.registry.games.latest_speed(visit.player)
    if not with_friends:
        game.start()
    return visit.redirect(f"/t/{await visit.registry.add(game)}")


def _form(
    visit: Visit, choice: Mapping[str, object], with_friends: bool, error: FieldError | None = None
) -> Response:
    return visit.page(
        "new.html",
        422 if error else 200,
        choice=choice,
        company="friends" if with_friends else "bots",
        error=str(error or ""),
        error_field=error.field if error else "",
        player_counts=range(MIN_PLAYERS, MAX_PLAYERS + 1),
        variants=VARIANT_OPTIONS,
        levels=[
            {"value": level, "label": level.capitalize() if level in LEVELS else level}
            for level in visit.registry.bot_pool.levels
        ],
    )


ROUTES = [
    Route("/play", play_now, methods=["POST"]),
    Route("/new", show_form),
    Route("/new", submit_form, methods=["POST"]),
]
