"""Signing in, by a link, a recovery key or an invitation. Only the last button uses one up."""

import asyncio
from contextlib import suppress
from contextvars import Context

from starlette.exceptions import HTTPException
from starlette.requests import Request
from starlette.responses import Response
from starlette.routing import Route

from lead.phrases import _
from lead.players import limits
from lead.players.keys import Key, KeyKind
from lead.players.sign_ins import CHANGED
from lead.service.codes import LONG_CODE_LENGTH, read_key
from lead.service.refusal import Refusal
from lead.tables.belongings import announce_invitation
from lead.web.forms import form_fields
from lead.web.qr import qr_page
from lead.web.visit import Visit

UNKNOWN_KEY = _(
    "That does not work. A link works once and not for long, and a key only until it is replaced. "
    "If you typed it, check every character."
)


def key_link(visit: Visit, secret: str) -> str:
    """While nobody else can reach the server, it is for another browser on this computer."""
    path = f"/sign-in#{secret}"
    return visit.link_to(path) or visit.site.local_url + path


async def key_qr(visit: Visit, kind: KeyKind, player: str) -> Response:
    secret = visit.services.sign_ins.keys.on_show(kind, player, visit.device)
    if secret is None:
        raise HTTPException(404)
    return await qr_page(visit, f"/sign-in#{secret}")


async def show_form(request: Request) -> Response:
    return Visit(request).page("players/sign-in.html", typed="", error=None)


async def look_up(request: Request) -> Response:
    typed = (await form_fields(request)).get("key", "")
    visit, secret = Visit(request), read_key(typed)
    if len(secret) != LONG_CODE_LENGTH:
        reason = _("A key has {length} letters and digits, and this has {typed}.")
        error = reason.format(length=LONG_CODE_LENGTH, typed=len(secret))
        return visit.page("players/sign-in.html", 422, typed=typed, error=error)
    if (key := _guess(visit, secret)) is None:
        return visit.page("players/sign-in.html", 403, typed=typed, error=UNKNOWN_KEY)
    await visit.registry.rules_ready()
    return await visit.work.run(_question, visit, secret, key)


async def confirm(request: Request) -> Response:
    fields = await form_fields(request)
    visit, secret = Visit(request), read_key(fields.get("key", ""))
    if not visit.is_known:
        raise Refusal(_("Allow cookies for this site and start again: a cookie says who you are."))
    if (key := _guess(visit, secret)) is None:
        raise Refusal(UNKNOWN_KEY)
    if key.player == visit.player:
        return visit.redirect("/")
    if fields.get("player") != visit.player:
        raise Refusal(CHANGED, "stale")
    visit.spend(limits.CHANGES)
    await visit.registry.rules_ready()
    merging = bool(fields.get("merge")) and visit.device.has_player
    sign_ins = visit.services.sign_ins
    visit.switch_credential(await sign_ins.sign_in(visit.device, secret, merging=merging))
    if key.kind == "invitation":
        with suppress(Refusal):  # The key is used up, so the answer must carry the credential.
            announcing = announce_invitation(visit.registry, key.player)
            # In a context of its own, so that hanging up cannot stop it.
            await asyncio.create_task(announcing, context=Context())
    return visit.redirect("/")


def _guess(visit: Visit, secret: str) -> Key | None:
    guesses = visit.services.allowance(limits.WRONG_KEYS, visit.subscriber)
    if guesses.is_spent:
        raise Refusal(limits.WRONG_KEYS.refusal, "limit")
    key = visit.services.sign_ins.keys.find(secret)
    if key is None:
        guesses.take()
    return key


def _question(visit: Visit, secret: str, key: Key) -> Response:
    sign_ins, device = visit.services.sign_ins, visit.device
    if key.player == device.player:
        return visit.page("players/already.html")
    can_come_back = len(visit.players.devices(device.player)) > 1 or bool(
        sign_ins.keys.latest("recovery", device.player)
    )
    return visit.page(
        "players/confirm.html",
        secret=secret,
        kind=key.kind,
        player=visit.players.player(key.player),
        owned=sign_ins.summaries(key.player),
        owned_here=sign_ins.summaries(device.player),
        can_come_back=can_come_back,
        objection=sign_ins.objection(device, key, merging=False),
        objection_to_merging=sign_ins.objection(device, key, merging=True),
    )


ROUTES = [
    Route("/sign-in", show_form),
    Route("/sign-in", look_up, methods=["POST"]),
    Route("/sign-in/confirm", confirm, methods=["POST"]),
]
