"""A score pad's page, and what hangs from its address."""

import secrets
from collections.abc import Callable
from typing import Any, TypeVar

from starlette.exceptions import HTTPException
from starlette.requests import Request
from starlette.responses import Response
from starlette.routing import Route

from lead.pads.pad import GONE, PadSheet
from lead.pads.spreadsheet import to_csv
from lead.pads.store import NO_PAD, READ_ONLY
from lead.service.codes import read_code
from lead.service.refusal import Refusal
from lead.service.work import paced
from lead.web.forms import FieldError, Fields, read_digits
from lead.web.pads.forms import deal_fields
from lead.web.qr import qr_page
from lead.web.visit import Visit, status_of

T = TypeVar("T")
Problem = FieldError | Refusal


class PadVisit(Visit):
    """A request to a pad that exists."""

    def __init__(self, request: Request) -> None:
        super().__init__(request)
        self.code = read_code(request.path_params["code"])
        self.path = f"/pad/{self.code}"
        self.pads = self.services.pads
        head = self.pads.head(self.code)
        if head is None:
            raise HTTPException(404, NO_PAD)
        self.version = head.version
        self.is_owner = head.owner == self.player

    def require_owner(self) -> None:
        if not self.is_owner:
            raise HTTPException(403, READ_ONLY)

    async def with_sheet(self, use: Callable[[PadSheet], T]) -> T:
        """The only way to a pad's deals, so that a long pad holds up no table."""

        def work() -> T:
            sheet = self.pads.sheet(self.code)
            if sheet is None:
                raise HTTPException(404, NO_PAD)
            return use(sheet)

        await self.registry.rules_ready()
        return await self.work.run(work)

    def show(self, template: str, sheet: PadSheet, status: int = 200, **context: Any) -> Response:
        facts = {
            "code": self.code,
            "path": self.site.base + self.path,
            "sheet": sheet,
            "pad": sheet.pad,
            "names": sheet.pad.terms.names,
            "order": sheet.pad.terms.order,
            "rules": sheet.pad.rules,
            "is_owner": self.is_owner,
            "next_pad": self.pads.next_pad(self.code),
            "paced": paced,
        }
        return self.page(template, status, **facts, **context)

    async def show_pad(
        self, typed: Fields, entry_id: int | None = None, error: Problem | None = None
    ) -> Response:
        """With the form for the next deal or, given an entry, for that one."""

        def page(sheet: PadSheet) -> Response:
            shown, problem, correcting = typed, error, None
            if entry_id is not None:
                if number := sheet.pad.number_of(entry_id):
                    correcting = {"id": entry_id, "number": number}
                    shown = {**deal_fields(sheet.pad.entries[number - 1]), **typed}
                else:
                    # What was typed is dropped, or one more tap would add it as a new deal.
                    shown, problem = {}, Refusal(GONE, "stale")
            return self.show(
                "pad/pad.html",
                sheet,
                status_for(problem),
                link=self.link_to(self.path),
                correcting=correcting,
                typed=shown,
                identity=form_identity(shown, sheet.pad.version, problem),
                error=problem,
            )

        return await self.with_sheet(page)


def status_for(error: Problem | None) -> int:
    if isinstance(error, Refusal):
        return status_of(error)
    return 422 if error else 200


def is_stale(error: Problem | None) -> bool:
    return isinstance(error, Refusal) and error.cause == "stale"


def form_identity(typed: Fields, version: int, error: Problem | None) -> Fields:
    """A form's hidden fields. It is renewed only once its sender is told that it was stale."""
    fresh = {"version": str(version), "token": secrets.token_urlsafe(12)}
    return fresh if is_stale(error) else {name: typed.get(name, fresh[name]) for name in fresh}


def entry_in(request: Request) -> int:
    entry_id = read_digits(request.path_params["entry"])
    if entry_id is None:
        raise HTTPException(404)
    return entry_id


async def pad_page(request: Request) -> Response:
    return await PadVisit(request).show_pad({})


async def deal_page(request: Request) -> Response:
    visit = PadVisit(request)
    visit.require_owner()
    return await visit.show_pad({}, entry_in(request))


async def scores(request: Request) -> Response:
    """What a read-only page asks for every few seconds. Mostly there is no news."""
    visit, known = PadVisit(request), request.query_params
    next_pad = visit.pads.next_pad(visit.code)
    present = str(visit.version), next_pad.code if next_pad else ""
    if (known.get("version"), known.get("next", "")) == present:
        return Response(status_code=204)
    return await visit.with_sheet(lambda sheet: visit.show("pad/watching.html", sheet))


async def spreadsheet(request: Request) -> Response:
    visit = PadVisit(request)
    headers = {"content-disposition": f'attachment; filename="lead-scores-{visit.code}.csv"'}
    return Response(await visit.with_sheet(to_csv), 200, headers, "text/csv")


async def link_qr(request: Request) -> Response:
    visit = PadVisit(request)
    return await qr_page(visit, visit.path)


ROUTES = [
    Route("/pad/{code}", pad_page),
    Route("/pad/{code}/deals/{entry}", deal_page),
    Route("/pad/{code}/scores", scores),
    Route("/pad/{code}/scores.csv", spreadsheet),
    Route("/pad/{code}/qr.svg", link_qr),
]
