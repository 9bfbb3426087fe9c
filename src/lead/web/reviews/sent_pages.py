"""Sending a deal, playing one that was sent, and comparing the results."""

from collections.abc import Sequence
from contextlib import suppress
from typing import NamedTuple

from starlette.exceptions import HTTPException
from starlette.requests import Request
from starlette.responses import Response
from starlette.routing import Route

from lead.phrases import _
from lead.players.names import shown_name
from lead.reviews.messages import Replay
from lead.reviews.sent import Attempt, SentDeal
from lead.reviews.sent_store import DamagedSentDeal
from lead.rules.outcome import Outcome
from lead.service import limits
from lead.service.codes import read_code
from lead.service.refusal import refuse_if
from lead.service.work import paced
from lead.tables.chat import unnamed
from lead.web.choice import remembered_choice
from lead.web.forms import form_fields
from lead.web.qr import qr_page
from lead.web.reviews.addresses import (
    SENDERS_PLAY,
    ReviewVisit,
    level_now,
    review_routes,
    sent_deal,
)
from lead.web.visit import Visit


class ComparedPlay(NamedTuple):
    """`number` names it in the address of its review. A damaged one has no `outcome`."""

    number: int
    name: str
    is_yours: bool
    names: Sequence[str] = ()
    outcome: Outcome | None = None
    trumps: str = ""


async def show_form(request: Request, review: ReviewVisit) -> Response:
    refuse_if(review.objection_to_sending)
    seat = review.own_seat
    name = "" if seat is None else review.played.names[seat]
    return _form(review, name or remembered_choice(review.visit).name, seat or 0)


async def send(request: Request, review: ReviewVisit) -> Response:
    refuse_if(review.objection_to_sending)
    visit, fields, index = review.visit, await form_fields(request), review.deal_index()
    seat = review.seat(fields.get("seat", "")) if review.own_seat is None else review.own_seat
    try:
        name = shown_name(fields.get("name", ""))
    except ValueError as error:
        return _form(review, fields.get("name", ""), seat, str(error))
    visit.spend(limits.NEW_TABLES)
    sent = SentDeal.of(review.played, index, seat, visit.player, name)
    return visit.redirect(f"/d/{await visit.services.sent_deals.send(sent)}")


async def sent_page(request: Request) -> Response:
    visit = Visit(request)
    code, sent = await sent_deal(visit)
    if visit.services.sent_deals.has_had_first_go(code, sent, visit.player):
        return await visit.work.run(_results, visit, code, sent)
    return _challenge(visit, code, sent, remembered_choice(visit).name)


async def play(request: Request) -> Response:
    visit, fields = Visit(request), await form_fields(request)
    code, sent = await sent_deal(visit)
    sent_deals = visit.services.sent_deals
    if attempt := sent_deals.attempt_by(code, visit.player):
        name = attempt.name
    elif visit.player in sent.insiders:
        name = sent.name if visit.player == sent.sender else remembered_choice(visit).name
    else:
        try:
            name = shown_name(fields.get("name", ""))
        except ValueError as error:
            return _challenge(visit, code, sent, fields.get("name", ""), str(error))
    visit.spend(limits.NEW_TABLES)
    table = await sent_deals.start(code, sent, visit.player, name, f"/d/{code}")
    return visit.redirect(f"/t/{table}")


async def withdraw(request: Request) -> Response:
    visit, code = Visit(request), read_code(request.path_params["code"])
    # One that has gone already, as from a second tab, is as its sender wished.
    if visit.services.sent_deals.sender_of(code) not in (None, visit.player):
        raise HTTPException(403, _("Only its sender can withdraw a deal."))
    await visit.services.sent_deals.withdraw(code)
    return visit.redirect("/")


async def link_qr(request: Request) -> Response:
    visit = Visit(request)
    code, _sent = await sent_deal(visit)
    return await qr_page(visit, f"/d/{code}")


def _form(review: ReviewVisit, name: str, seat: int, error: str = "") -> Response:
    visit, played, index = review.visit, review.played, review.deal_index()
    return visit.page(
        "reviews/send.html",
        422 if error else 200,
        path=f"{review.path}/{index + 1}",
        query=review.query,
        replay=Replay.of(played, index, visit.player),
        level=level_now(visit, played.level),
        name=name,
        seat=seat,
        error=error,
    )


def _challenge(visit: Visit, code: str, sent: SentDeal, name: str, error: str = "") -> Response:
    # Only what is passed here can reach somebody who has yet to play.
    return visit.page(
        "reviews/challenge.html",
        422 if error else 200,
        code=code,
        sender=sent.name or unnamed(sent.seat),
        by_bot=sent.by_bot,
        rules=sent.rules,
        level=level_now(visit, sent.level),
        table=visit.services.sent_deals.table_in_play(code, visit.player),
        name=name,
        error=error,
    )


def _results(visit: Visit, code: str, sent: SentDeal) -> Response:
    sent_deals, player = visit.services.sent_deals, visit.player

    def compared(attempt: Attempt | None) -> ComparedPlay:
        number, owner, name = attempt[:3] if attempt else (SENDERS_PLAY, sent.sender, sent.name)
        name = name or (_("You") if owner == player else unnamed(sent.seat))
        with suppress(DamagedSentDeal):
            played = sent_deals.play_of(code, sent, attempt)
            deal, names = played.deals[0], played.names_for(player)
            return ComparedPlay(
                number, name, owner == player, names, deal.outcome, str(deal.trumps)
            )
        return ComparedPlay(number, name, owner == player)

    own = sent_deals.attempt_by(code, player)
    # After a merge, the sender may have an attempt too.
    attempts = [own] if own and player != sent.sender else sent_deals.finished_attempts(code)
    friends = [compared(each) for each in paced(attempts) if sent.shows(each, player)]
    return visit.page(
        "reviews/results.html",
        code=code,
        sent=sent,
        hand_cards=Replay.of(sent.played(), 0, player).result.hands[sent.seat],
        senders=compared(None),
        friends=friends,
        gave_up=own is not None and own.moves is None,
        link=visit.link_to(f"/d/{code}"),
    )


ROUTES = [
    *review_routes("/{number}/send", show_form),
    *review_routes("/{number}/send", send, "POST"),
    Route("/d/{code}", sent_page),
    Route("/d/{code}", play, methods=["POST"]),
    Route("/d/{code}/withdraw", withdraw, methods=["POST"]),
    Route("/d/{code}/qr.svg", link_qr),
]
