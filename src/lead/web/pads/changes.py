"""Starting, changing and removing a score pad. A refused form comes back as it was typed."""

from collections.abc import Callable

from msgspec.structs import replace
from starlette.requests import Request
from starlette.responses import Response
from starlette.routing import Route

from lead.pads.pad import Pad, PadSheet
from lead.pads.store import FirstSaveArrived, PadListing
from lead.phrases import _
from lead.rules.options import DEFAULT_RULES, MAX_PLAYERS
from lead.service import limits
from lead.service.codes import read_code
from lead.service.refusal import Refusal
from lead.web.choice import remembered_choice
from lead.web.forms import RULES_OPTIONS, FieldError, Fields, form_fields, rules_fields
from lead.web.pads.forms import edits_in, read_deal, read_form, read_order, read_terms, terms_fields
from lead.web.pads.pages import PadVisit, Problem, entry_in, form_identity, is_stale, status_for
from lead.web.visit import Visit


async def new_form(request: Request) -> Response:
    """The same people often play again, so it starts as the pad in `like`, or else the latest."""
    visit = Visit(request)
    pads, like = visit.services.pads, read_code(request.query_params.get("like", ""))
    last = pads.listing(like or pads.latest(visit.player))
    if isinstance(last, PadListing):
        rules, names = last.rules, last.names
    else:
        choice, last = remembered_choice(visit), None
        rules, names = DEFAULT_RULES if choice.is_first else choice.rules, [choice.name]
    typed = rules_fields(rules) | {f"name{player}": name for player, name in enumerate(names)}
    running = last if last and last.winner is None else None
    return _terms_page(visit, typed | {"follows": like}, running=running)


async def start(request: Request) -> Response:
    visit, fields = Visit(request), await form_fields(request)
    follows = read_code(fields.get("follows", ""))
    try:
        return await _open(visit, Pad(visit.player, read_terms(fields)), fields, follows)
    except (FieldError, Refusal) as error:
        return _terms_page(visit, fields, error)


async def copy(request: Request) -> Response:
    """Lets someone else carry on, when the scorer's phone has died."""
    visit = PadVisit(request)
    pad = await visit.with_sheet(lambda sheet: replace(sheet.pad, owner=visit.player))
    return await _open(visit, pad, {"version": str(pad.version)}, visit.code)


async def terms_form(request: Request) -> Response:
    visit = PadVisit(request)
    visit.require_owner()
    pad = await visit.with_sheet(lambda sheet: sheet.pad)
    return _terms_page(visit, terms_fields(pad.terms), pad=pad)


async def change_terms(request: Request) -> Response:
    def edit(sheet: PadSheet) -> None:
        sheet.pad.terms = read_terms(fields, sheet.pad.terms)

    fields, visit = await form_fields(request), PadVisit(request)
    if error := await _attempt(visit, fields, edit):
        pad = await visit.with_sheet(lambda sheet: sheet.pad)
        typed = terms_fields(pad.terms) | (edits_in(fields) if is_stale(error) else fields)
        return _terms_page(visit, typed, error, pad)
    return visit.redirect(visit.path)


async def save_deal(request: Request) -> Response:
    def edit(sheet: PadSheet) -> None:
        if entry_id is None:
            sheet.add_deal(read_deal(fields, sheet.pad))
        elif "remove" in fields:
            sheet.pad.remove(entry_id)
        else:
            sheet.pad.correct(entry_id, read_deal(fields, sheet.pad))

    fields, visit = await form_fields(request), PadVisit(request)
    entry_id = entry_in(request) if "entry" in request.path_params else None
    if error := await _attempt(visit, fields, edit):
        if entry_id is None and isinstance(error, FirstSaveArrived):
            entry_id = error.version
        return await visit.show_pad(fields, entry_id, error)
    return visit.redirect(visit.path)


async def remove(request: Request) -> Response:
    visit = Visit(request)
    await visit.services.pads.remove(read_code(request.path_params["code"]), visit.player)
    return visit.redirect("/")


async def _open(visit: Visit, pad: Pad, fields: Fields, follows: str) -> Response:
    if not visit.is_known:
        raise Refusal(
            _("Allow cookies for this site and try again: a cookie makes the pad yours."),
        )
    visit.spend(limits.NEW_PADS)
    await visit.registry.rules_ready()
    content = read_form(visit.request.scope["path"], fields).content
    return visit.redirect(f"/pad/{await visit.services.pads.open(pad, content, follows)}")


async def _attempt(
    visit: PadVisit, fields: Fields, edit: Callable[[PadSheet], None]
) -> Problem | None:
    """Why the edit was not made, if it was not."""
    visit.require_owner()
    await visit.registry.rules_ready()
    form = read_form(visit.request.scope["path"], fields)
    try:
        visit.spend(limits.PAD_CHANGES)
        await visit.pads.change(visit.code, visit.player, form, edit)
    except (FieldError, Refusal) as error:
        return error
    return None


def _terms_page(
    visit: Visit,
    typed: Fields,
    error: Problem | None = None,
    pad: Pad | None = None,
    running: PadListing | None = None,
) -> Response:
    return visit.page(
        "pad/terms.html",
        status_for(error),
        pad=pad,
        path=visit.site.base + (visit.path if isinstance(visit, PadVisit) else "/pad"),
        order=read_order(typed, pad.terms.order) if pad else range(MAX_PLAYERS),
        identity=form_identity(typed, pad.version if pad else 0, error),
        typed=typed,
        error=error,
        running=running,
        options=RULES_OPTIONS,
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
