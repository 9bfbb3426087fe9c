"""Showing that one is the host, and the host's invitations to those who have lost their cookie."""

from typing import NamedTuple
from urllib.parse import urlencode

from starlette.exceptions import HTTPException
from starlette.requests import Request
from starlette.responses import Response
from starlette.routing import Route

from lead.phrases import _
from lead.players import limits
from lead.players.host import use_host_token
from lead.players.keys import INVITATION_DAYS, Key
from lead.players.store import Device, Player
from lead.service.codes import read_key
from lead.service.refusal import Refusal
from lead.service.work import paced
from lead.web.forms import form_fields, read_digits
from lead.web.players.sign_in_pages import key_link, key_qr
from lead.web.visit import Visit

WRONG_TOKEN = _("That link has been used, or is too old. Run “lead host” for a new one.")
NOT_HOST = _("This page is for the host. On the computer that runs Lead, run “lead host”.")
COMPANIONS_SHOWN = 4


class KnownPerson(NamedTuple):
    """Enough to tell two of one name apart. `device` is the one used last."""

    player: Player
    owned: list[str]
    companions: list[str]
    device: Device | None
    invitation: Key | None


async def show_form(request: Request) -> Response:
    return Visit(request).page("players/host.html", error=None)


async def prove(request: Request) -> Response:
    visit, token = Visit(request), read_key((await form_fields(request)).get("key", ""))
    guesses = visit.services.allowance(limits.WRONG_KEYS, visit.subscriber)
    if guesses.is_spent and not visit.is_host:
        raise Refusal(limits.WRONG_KEYS.refusal, "limit")
    is_right = use_host_token(visit.registry.database.folder, token)
    if not visit.is_host:
        if not is_right:
            guesses.take()
            return visit.page("players/host.html", 403, error=WRONG_TOKEN)
        await visit.players.make_host(visit.device)
    return visit.redirect("/")


async def people(request: Request) -> Response:
    visit, query = _hosting(request), request.query_params
    search, start = query.get("search", "").strip(), read_digits(query.get("start", "")) or 0
    return await visit.work.run(_people_page, visit, search, start)


async def invite(request: Request) -> Response:
    visit = _hosting(request)
    player = _player(visit)
    visit.spend(limits.CHANGES)
    await visit.services.sign_ins.keys.make("invitation", player.id, visit.device)
    return visit.redirect(f"/people/{player.id}")


async def show_invitation(request: Request) -> Response:
    visit = _hosting(request)
    player = _player(visit)
    secret = visit.services.sign_ins.keys.on_show("invitation", player.id, visit.device)
    if secret is None:
        return visit.redirect("/people")
    link = key_link(visit, secret)
    return visit.page("players/invitation.html", player=player, link=link, days=INVITATION_DAYS)


async def invitation_qr(request: Request) -> Response:
    visit = _hosting(request)
    return await key_qr(visit, "invitation", _player(visit).id)


async def withdraw(request: Request) -> Response:
    visit = _hosting(request)
    await visit.services.sign_ins.keys.withdraw("invitation", request.path_params["player"])
    return visit.redirect("/people")


def _hosting(request: Request) -> Visit:
    visit = Visit(request)
    if not visit.is_host:
        raise HTTPException(403, NOT_HOST)
    return visit


def _player(visit: Visit) -> Player:
    # The way back from sharing has it in capitals.
    id = visit.request.path_params["player"]
    player = visit.players.player(id) or visit.players.player(id.lower())
    if player is None:
        raise HTTPException(404, _("That player has been deleted, or merged with another."))
    return player


def _people_page(visit: Visit, search: str, start: int) -> Response:
    sign_ins, wanted = visit.services.sign_ins, search.casefold()
    others = (each for each in paced(visit.players.everyone()) if each.id != visit.player)
    found = [each for each in others if wanted in each.name.casefold()]
    end = start + limits.PEOPLE_SHOWN
    shown = [
        KnownPerson(
            each,
            sign_ins.summaries(each.id),
            visit.registry.games.companions(each.id)[:COMPANIONS_SHOWN],
            next(iter(visit.players.devices(each.id)), None),
            sign_ins.keys.latest("invitation", each.id),
        )
        for each in paced(found[start:end])
    ]
    more = end < len(found) and urlencode({"search": search, "start": end})
    return visit.page("players/people.html", people=shown, search=search, more=more)


ROUTES = [
    Route("/host", show_form),
    Route("/host", prove, methods=["POST"]),
    Route("/people", people),
    Route("/people/{player}", show_invitation),
    Route("/people/{player}", invite, methods=["POST"]),
    Route("/people/{player}/qr.svg", invitation_qr),
    Route("/people/{player}/withdraw", withdraw, methods=["POST"]),
]
