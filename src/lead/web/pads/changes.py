"""Starting, changing and removing a score pad. A refused form comes back as it was typed."""

import secrets
from collections.abc import Callable

from msgspec.structs import replace
from starlette.requests import HTTPConnection, Request
from starlette.responses import Response
from starlette.routing import Route

from lead.pads.pad import Pad, Terms
from lead.pads.store import add_deal
from lead.rules.options import MAX_PLAYERS, MIN_PLAYERS
from lead.service import limits
from lead.service.codes import read_code
from lead.service.refusal import Refusal
from lead.web.choice import VARIANT_OPTIONS, remembered_choice
from lead.web.forms import FieldError, form_fields
from lead.web.pads.forms import BY_LOT, Fields, read_deal, read_terms, read_version, terms_fields
from lead.web.pads.pages import PadVisit, entry_in
from lead.web.visit import Visit, status_of

Problem = FieldError | Refusal
PLAYER_COUNTS = range(MIN_PLAYERS, MAX_PLAYERS + 1)


async def new_form(request: Request) -> Response:
    """The same people often play again, so it starts as the pad in `like`, or else the latest."""
    visit = Visit(request)
    pads = visit.services.pads
    latest = next((listing.code for listing in pads.listings(visit.player).listings), "")
    if pad := pads.load(read_code(request.query_params.get("like", latest))):
        typed = terms_fields(pad.terms)
    else:
        choice = remembered_choice(visit)
        names = [choice.name, *[""] * (choice.players - 1)]
        typed = terms_fields(Terms(names, choice.variant, choice.target, 0))
    return _terms_page(visit, typed | {"dealer": BY_LOT})


async def start(request: Request) -> Response:
    visit, fields = Visit(request), await form_fields(request)
    try:
        return await _open(visit, Pad(visit.player, read_terms(fields)), _identity(request, fields))
    except (FieldError, Refusal) as error:
        return _terms_page(visit, fields, error)


async def copy(request: Request) -> Response:
    """Lets someone else carry on, when the scorer's phone has died."""
    fields, visit = await form_fields(request), PadVisit(request)
    pad = replace(visit.pad, owner=visit.player)
    return await _open(visit, pad, f"{pad.version} {_identity(request, fields)}")


async def terms_form(request: Request) -> Response:
    visit = PadVisit(request)
    visit.require_owner()
    return _terms_page(visit, terms_fields(visit.pad.terms))


async def change_terms(request: Request) -> Response:
    def edit(pad: Pad) -> None:
        pad.terms = read_terms(fields, pad.rules.players)

    fields, visit = await form_fields(request), PadVisit(request)
    if error := await _attempt(visit, fields, edit):
        return _terms_page(visit, fields, error)
    return visit.redirect(visit.path)


async def save_deal(request: Request) -> Response:
    def edit(pad: Pad) -> None:
        if entry_id is None:
            add_deal(pad, read_deal(fields, pad))
        elif "remove" in fields:
            pad.remove(entry_id)
        else:
            pad.correct(entry_id, read_deal(fields, pad))

    fields, visit = await form_fields(request), PadVisit(request)
    entry_id = entry_in(request) if "entry" in request.path_params else None
    if error := await _attempt(visit, fields, edit):
        return await visit.show_pad(fields, entry_id, _status(error), error)
    return visit.redirect(visit.path)


async def remove(request: Request) -> Response:
    visit = Visit(request)
    await visit.services.pads.remove(read_code(request.path_params["code"]), visit.player)
    return visit.redirect("/")


async def _open(visit: Visit, pad: Pad, identity: str) -> Response:
    if not visit.is_known:
        raise Refusal("Allow cookies for this site and try again: a cookie makes the pad yours.")
    visit.spend(limits.NEW_PADS)
    await visit.registry.rules_ready()
    return visit.redirect(f"/pad/{await visit.services.pads.open(pad, identity)}")


async def _attempt(visit: PadVisit, fields: Fields, edit: Callable[[Pad], None]) -> Problem | None:
    """Why the edit was not made, if it was not; the visit then has the pad as it now stands."""
    visit.require_owner()
    await visit.registry.rules_ready()
    identity = _identity(visit.request, fields)
    try:
        visit.spend(limits.PAD_CHANGES)
        await visit.services.pads.change(
            visit.code, visit.player, read_version(fields), identity, edit
        )
    except (FieldError, Refusal) as error:
        visit.pad = visit.load()
        return error
    return None


def _identity(request: HTTPConnection, fields: Fields) -> str:
    """All that the form says: one that was edited after Back must not pass for a resent one."""
    return ascii((request.scope["path"], sorted(fields.items())))


def _status(error: Problem | None) -> int:
    if isinstance(error, Refusal):
        return status_of(error)
    return 422 if error else 200


def _terms_page(visit: Visit, typed: Fields, error: Problem | None = None) -> Response:
    existing = visit if isinstance(visit, PadVisit) else None
    return visit.page(
        "pad/terms.html",
        _status(error),
        pad=existing and existing.pad,
        path=visit.site.base + (existing.path if existing else "/pad"),
        token=secrets.token_urlsafe(12),
        typed=typed,
        error=error,
        player_counts=PLAYER_COUNTS,
        variants=VARIANT_OPTIONS,
    )


ROUTES = [
    Route("/pad", new_form),
    Route("/pad", start, methods=["POST"]),
    Route("/pad/{code}/terms", terms_form),
    Route("/pad/{code}/terms", change_terms, methods=["POST"]),
    Route("/pad/{code}/deals", save_deal, methods=["POST"]),
    Route("/pad/{code}/deals/{entry}", save_deal, methods=["POST"]),
    Route("/pad/{code}/copy", copy, methods=["POST"]),
    Route("/pad/{code}/remove", remove, methods=["POST"]),
]
