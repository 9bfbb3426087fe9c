"""The You page, and all that can be done from it."""

from collections.abc import AsyncIterator

from starlette.exceptions import HTTPException
from starlette.requests import Request
from starlette.responses import Response, StreamingResponse
from starlette.routing import Route

from lead.phrases import _
from lead.players import limits
from lead.players.archive import zipped
from lead.players.keys import LINK_MINUTES
from lead.players.names import shown_name
from lead.service.codes import in_groups
from lead.service.limits import TRANSFER_SECONDS
from lead.web.choice import COOKIE as CHOICE_COOKIE
from lead.web.connections import ClientConnection
from lead.web.forms import FieldError, form_fields
from lead.web.players.sign_in_pages import key_link, key_qr
from lead.web.visit import Visit

STRANGER = _("Sit down at a table that you were invited to, or sign in, first.")


async def you(request: Request) -> Response:
    visit = Visit(request)
    await visit.note_seen()
    return await _you_page(visit, visit.device.name)


async def rename(request: Request) -> Response:
    typed = (await form_fields(request)).get("name", "")
    visit = _changing(request)
    try:
        name = shown_name(typed)
    except ValueError as error:
        return await _you_page(visit, typed, FieldError("name", str(error)))
    await visit.players.rename(visit.player, name)
    return visit.redirect("/you?done=name")


async def make_link(request: Request) -> Response:
    visit = _changing(request)
    await visit.services.sign_ins.keys.make("link", visit.player, visit.device)
    return visit.redirect("/you/link")


async def show_link(request: Request) -> Response:
    visit = Visit(request)
    secret = visit.services.sign_ins.keys.on_show("link", visit.player, visit.device)
    return visit.page(
        "players/link.html",
        link=secret and key_link(visit, secret),
        code=secret and in_groups(secret),
        minutes=LINK_MINUTES,
    )


async def link_qr(request: Request) -> Response:
    visit = Visit(request)
    return await key_qr(visit, "link", visit.player)


async def make_key(request: Request) -> Response:
    visit = _changing(request)
    await visit.services.sign_ins.keys.make("recovery", visit.player, visit.device)
    return visit.redirect("/you/key")


async def show_key(request: Request) -> Response:
    visit = Visit(request)
    secret = visit.services.sign_ins.keys.on_show("recovery", visit.player, visit.device)
    if secret is None:
        return visit.redirect("/you")
    return visit.page("players/key.html", key=in_groups(secret))


async def sign_out(request: Request) -> Response:
    visit, device_id = _changing(request), request.path_params["device"]
    await visit.services.sign_ins.sign_out(visit.device, device_id)
    if device_id != visit.device.id:
        return visit.redirect("/you#devices")
    return visit.with_cookie(visit.redirect("/you?done=sign-out"), CHOICE_COOKIE, "")


async def delete(request: Request) -> Response:
    asked_about = (await form_fields(request)).get("player")
    visit = _changing(request)
    if visit.device.has_player and asked_about != visit.player:
        raise HTTPException(409, _("This device has become another player. Nobody was deleted."))
    await visit.services.sign_ins.delete(visit.device)
    return visit.with_cookie(visit.redirect("/you?done=delete"), CHOICE_COOKIE, "")


async def dismiss_notice(request: Request) -> Response:
    visit = _changing(request)
    await visit.players.note_invitation_read(visit.device)
    return visit.redirect("/")


async def download(request: Request) -> Response:
    visit = Visit(request)
    if not visit.device.has_player:
        raise HTTPException(404, _("You have no records yet."))
    visit.spend(limits.DOWNLOADS)
    await visit.registry.rules_ready()
    connection: ClientConnection = request.scope["state"]["connection"]
    pieces = zipped(visit.services.sign_ins.features, visit.player)

    async def while_read() -> AsyncIterator[bytes]:
        while connection.is_open:
            connection.stop_waiting()
            piece = await visit.work.run(lambda: next(pieces, None))
            connection.wait_at_most(TRANSFER_SECONDS)
            if piece is None:
                break
            yield piece

    headers = {"content-disposition": 'attachment; filename="lead-records.zip"'}
    return StreamingResponse(while_read(), headers=headers, media_type="application/zip")


def _changing(request: Request) -> Visit:
    visit = Visit(request)
    visit.spend(limits.CHANGES)
    return visit


async def _you_page(visit: Visit, name: str, error: FieldError | None = None) -> Response:
    sign_ins, player = visit.services.sign_ins, visit.player
    return visit.page(
        "players/you.html",
        422 if error else 200,
        name=name,
        error=error,
        done=visit.request.query_params.get("done"),
        owned=await visit.work.run(sign_ins.summaries, player) if visit.device.has_player else [],
        key=sign_ins.keys.latest("recovery", player),
        devices=visit.players.devices(player),
        objection=STRANGER if visit.is_tunnelled and not visit.is_invited else None,
    )


ROUTES = [
    Route("/you", you),
    Route("/you/name", rename, methods=["POST"]),
    Route("/you/link", show_link),
    Route("/you/link", make_link, methods=["POST"]),
    Route("/you/link/qr.svg", link_qr),
    Route("/you/key", show_key),
    Route("/you/key", make_key, methods=["POST"]),
    Route("/you/devices/{device}/sign-out", sign_out, methods=["POST"]),
    Route("/you/notice", dismiss_notice, methods=["POST"]),
    Route("/you/records.zip", download),
    Route("/you/delete", delete, methods=["POST"]),
]
