"""Sending a deal, playing one that was sent, and comparing the results."""

from typing import NamedTuple

from starlette.exceptions import HTTPException
from starlette.requests import Request
from starlette.responses import Response
from starlette.routing import Route

from lead.reviews.sent import Attempt, SentDeal
from lead.rules.deal import Deal
from lead.rules.names import clean_name
from lead.service import limits
from lead.tables.game import Seat
from lead.tables.names import NAMELESS
from lead.web.choice import remembered_choice
from lead.web.forms import form_fields
from lead.web.qr import qr_picture
from lead.web.reviews.finding import SENDERS_PLAY, Found, review_routes, sent_deal
from lead.web.reviews.review_pages import own_name
from lead.web.visit import Visit


class Result(NamedTuple):
    """`play` numbers it in the address of its review."""

    play: int
    name: str
    names: list[str]
    deal: Deal
    is_yours: bool


async def show_form(_: Request, found: Found) -> Response:
    return _form(found, own_name(found), found.own_seat or 0)


async def send(request: Request, found: Found) -> Response:
    visit, fields = found.visit, await form_fields(request)
    seat = found.seat(fields.get("seat", "")) if found.own_seat is None else found.own_seat
    _, deal = _deal_to_send(found)
    try:
        name = clean_name(fields.get("name", ""))
    except ValueError as error:
        return _form(found, fields.get("name", ""), seat, str(error))
    visit.spend(limits.NEW_TABLES)
    sent = SentDeal.of(found.played, deal, seat, visit.player, name)
    return visit.redirect(f"/d/{await visit.services.sent_deals.send(sent)}")


async def sent_page(request: Request) -> Response:
    visit = Visit(request)
    return _sent_page(visit, *await sent_deal(visit))


async def play(request: Request) -> Response:
    visit, fields = Visit(request), await form_fields(request)
    code, sent = await sent_deal(visit)
    sent_deals = visit.services.sent_deals
    if attempt := sent_deals.attempt_by(code, visit.player):
        name = attempt.name
    elif visit.player in sent.insiders:
        name = remembered_choice(visit).name or NAMELESS
    else:
        try:
            name = clean_name(fields.get("name", ""))
        except ValueError as error:
            return _sent_page(visit, code, sent, fields.get("name", ""), str(error))
    visit.spend(limits.NEW_TABLES)
    speed = visit.registry.games.latest_speed(visit.player)
    table = await sent_deals.start(code, sent, Seat(name, visit.player), f"/d/{code}", speed)
    return visit.redirect(f"/t/{table}")


async def withdraw(request: Request) -> Response:
    visit = Visit(request)
    code, sent = await sent_deal(visit)
    if visit.player != sent.sender:
        raise HTTPException(403, "Only its sender can withdraw a deal.")
    await visit.services.sent_deals.withdraw(code)
    return visit.redirect("/review")


async def link_qr(request: Request) -> Response:
    visit = Visit(request)
    code, _ = await sent_deal(visit)
    return qr_picture(visit.link_to(f"/d/{code}"))


def _deal_to_send(found: Found) -> tuple[int, Deal]:
    if not found.played.is_match:
        raise HTTPException(403, "A deal that was played again cannot be sent: send the first.")
    return found.deal()


def _form(found: Found, name: str, seat: int, error: str = "") -> Response:
    number, deal = _deal_to_send(found)
    return found.visit.page(
        "reviews/send.html",
        422 if error else 200,
        path=f"{found.path}/{number}",
        replay=found.played.replay(deal, found.visit.player),
        level=found.played.level,
        name=name,
        seat=seat,
        error=error,
    )


def _sent_page(
    visit: Visit, code: str, sent: SentDeal, typed: str = "", error: str = ""
) -> Response:
    sent_deals, player = visit.services.sent_deals, visit.player
    if not sent_deals.has_had_first_go(code, sent, player):
        # Only what is passed here can reach somebody who has yet to play.
        return visit.page(
            "reviews/challenge.html",
            422 if error else 200,
            code=code,
            sender=sent.name,
            rules=sent.rules,
            level=sent.level,
            table=sent_deals.table_in_play(code, player),
            name=typed if error else remembered_choice(visit).name,
            error=error,
        )
    own, senders = sent_deals.attempt_by(code, player), sent.played()
    if player == sent.sender:
        attempts = sent_deals.finished_attempts(code)
    else:
        attempts = [own] if own and own.moves else []
    return visit.page(
        "reviews/results.html",
        code=code,
        seat=sent.seat,
        hand_cards=senders.replay(senders.deals[0], player).result.hands[sent.seat],
        assisted=sent.assisted,
        senders=_result(sent, None, player),
        friends=[_result(sent, attempt, player) for attempt in attempts],
        gave_up=own is not None and own.moves is None,
        link=visit.link_to(f"/d/{code}"),
        can_share=visit.can_share,
    )


def _result(sent: SentDeal, attempt: Attempt | None, player: str) -> Result:
    played = sent.played(attempt)
    names = list(played.names)
    play = attempt.number if attempt else SENDERS_PLAY
    return Result(play, names[sent.seat], names, played.deals[0], player in played.owners)


ROUTES = [
    *review_routes("/{number}/send", show_form),
    *review_routes("/{number}/send", send, "POST"),
    Route("/d/{code}", sent_page),
    Route("/d/{code}", play, methods=["POST"]),
    Route("/d/{code}/withdraw", withdraw, methods=["POST"]),
    Route("/d/{code}/qr.svg", link_qr),
]
