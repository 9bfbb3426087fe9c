"""The review of a match and of a deal, and trying a deal again."""

from functools import partial

import msgspec
from starlette.exceptions import HTTPException
from starlette.requests import Request
from starlette.responses import JSONResponse, Response

from lead.reviews.second_tries import second_try
from lead.rules.outcome import match_winner
from lead.service import limits
from lead.service.refusal import Refusal
from lead.tables.deal_state import scores_after, sheet_row
from lead.tables.game import Seat
from lead.tables.names import NAMELESS
from lead.web.choice import remembered_choice
from lead.web.forms import form_fields, read_digits
from lead.web.reviews.chart import score_chart
from lead.web.reviews.finding import Found, review_routes


async def match_page(_: Request, found: Found) -> Response:
    played = found.played
    if not played.deals:
        raise HTTPException(409, "No deal has been finished yet, so there is nothing to review.")
    if not played.is_match:
        return found.visit.redirect(f"{found.path}/1")
    return await found.visit.services.review_cache.in_turn(partial(_match_page, found))


async def deal_page(_: Request, found: Found) -> Response:
    visit, played = found.visit, found.played
    number, deal = found.deal()
    replay = played.replay(deal, visit.player)
    return visit.page(
        "reviews/deal.html",
        **_places(found),
        number=number,
        deal=deal,
        replay=replay,
        replay_json=msgspec.json.encode(replay).decode(),
    )


async def findings(request: Request, found: Found) -> Response:
    visit, (_, deal) = found.visit, found.deal()
    seat = found.seat(request.path_params["seat"])
    try:
        so_far = await visit.services.reviewer.findings(deal, seat, visit.subscriber)
    except Refusal as refusal:
        return JSONResponse({"reason": str(refusal)}, 429, {"retry-after": "1"})
    return Response(msgspec.json.encode(so_far), media_type="application/json")


async def try_again(request: Request, found: Found) -> Response:
    visit, fields = found.visit, await form_fields(request)
    number, deal = found.deal()
    seat, given = found.seat(fields.get("seat", "")), read_digits(fields.get("given", ""))
    if given is None or given >= len(deal.history):
        raise HTTPException(422, "This deal has no such move to play on from.")
    visit.spend(limits.NEW_TABLES)
    own = Seat(own_name(found) or NAMELESS, visit.player)
    origin = f"{found.path}/{number}#move={given + 1}"
    game = second_try(found.played, deal, given, seat, own, origin)
    game.speed = visit.registry.games.latest_speed(visit.player)
    return visit.redirect(f"/t/{await visit.registry.add(game)}")


def own_name(found: Found) -> str:
    """Empty for somebody who has never given one."""
    name = "" if found.own_seat is None else found.played.names[found.own_seat]
    return name if name not in ("", NAMELESS) else remembered_choice(found.visit).name


def _match_page(found: Found) -> Response:
    played = found.played
    rows = [sheet_row(number, deal) for number, deal in enumerate(played.deals, 1)]
    scores = scores_after(played.deals[-1])
    return found.visit.page(
        "reviews/match.html",
        **_places(found),
        rows=rows,
        scores=scores,
        winner=match_winner(played.rules, scores),
        chart=score_chart([row.totals for row in rows], played.rules.target),
    )


def _places(found: Found) -> dict[str, object]:
    return {
        "played": found.played,
        "path": found.path,
        "origin": found.origin,
        "you": found.own_seat,
    }


ROUTES = [
    *review_routes("", match_page),
    *review_routes("/{number}", deal_page),
    *review_routes("/{number}/findings/{seat}", findings),
    *review_routes("/{number}/retry", try_again, "POST"),
]
