"""The review of a match and of a deal, and trying a deal again."""

from starlette.exceptions import HTTPException
from starlette.requests import Request
from starlette.responses import Response

from lead.phrases import _
from lead.reviews.messages import OpenCardsLine, Replay, ReviewMessage, SeatFindings
from lead.rules.outcome import match_winner
from lead.service import limits
from lead.service.work import paced
from lead.tables.deal_state import sheet_row
from lead.web.forms import form_fields, read_digits
from lead.web.reviews.addresses import ReviewVisit, level_now, review_routes, script_routes
from lead.web.reviews.chart import score_chart


async def match_page(request: Request, review: ReviewVisit) -> Response:
    played = review.played
    if not played.deals:
        raise HTTPException(409, _("No deal has been finished yet, so there is nothing to review."))
    if not played.is_match:
        # Of a single deal, only the home page links to the whole.
        return review.visit.redirect(f"{review.path}/1?from=home")
    return await review.visit.work.run(_match_page, review)


async def deal_page(request: Request, review: ReviewVisit) -> Response:
    visit, index = review.visit, review.deal_index()
    replay = Replay.of(review.played, index, visit.player)
    return visit.page(
        "reviews/deal.html",
        review=review,
        number=index + 1,
        deal=review.played.deals[index],
        level=level_now(visit, review.played.level),
        initials=_initials(review),
        replay=replay,
        replay_json=visit.language.encode_json(replay).decode(),
    )


async def findings(request: Request, review: ReviewVisit) -> Response:
    visit, deal = review.visit, review.played.deals[review.deal_index()]
    seat = review.seat(request.path_params["seat"])
    so_far = await visit.services.reviewer.review(deal, seat, visit.work)
    return _answer(review, SeatFindings.of(so_far, review.played))


async def open_cards(request: Request, review: ReviewVisit) -> Response:
    visit, deal = review.visit, review.played.deals[review.deal_index()]
    so_far = await visit.services.reviewer.solve(deal, visit.work)
    return _answer(review, OpenCardsLine.of(so_far, review.played, review.own_seat))


async def try_again(request: Request, review: ReviewVisit) -> Response:
    visit, fields, index = review.visit, await form_fields(request), review.deal_index()
    deal = review.played.deals[index]
    seat, given = review.seat(fields.get("seat", "")), read_digits(fields.get("given", ""))
    if given is None or given >= len(deal.history):
        raise HTTPException(422, _("This deal has no such move to play on from."))
    visit.spend(limits.NEW_TABLES)
    origin = f"{review.path}/{index + 1}{review.query}#move={given + 1}"
    game = review.played.second_try(deal, given, seat, visit.player, origin)
    game.speed = visit.registry.games.latest_speed(visit.player)
    return visit.redirect(f"/t/{await visit.registry.add(game)}")


def _answer(review: ReviewVisit, message: ReviewMessage) -> Response:
    answer = review.visit.language.encode_json(message)
    return Response(answer, media_type="application/json")


def _match_page(review: ReviewVisit) -> Response:
    played = review.played
    rows = [sheet_row(number, deal) for number, deal in enumerate(paced(played.deals), 1)]
    scores = rows[-1].totals
    return review.visit.page(
        "reviews/match.html",
        review=review,
        names=played.names_for(review.visit.player),
        initials=_initials(review),
        rows=paced(rows),
        scores=scores,
        winner=match_winner(played.rules, scores),
        chart=score_chart([row.totals for row in rows], played.rules.target),
    )


def _initials(review: ReviewVisit) -> list[str]:
    """For the seats' tokens. Those that are alike are numbered, as repeated names are."""
    visit = review.visit
    letters = [
        visit.language.say(name)[0].upper() for name in review.played.names_for(visit.player)
    ]
    return [
        f"{letter}{letters[: seat + 1].count(letter)}" if letters.count(letter) > 1 else letter
        for seat, letter in enumerate(letters)
    ]


ROUTES = [
    *review_routes("", match_page),
    *review_routes("/{number}", deal_page),
    *script_routes("/{number}/findings/{seat}", findings),
    *script_routes("/{number}/open-cards", open_cards),
    *review_routes("/{number}/retry", try_again, "POST"),
]
