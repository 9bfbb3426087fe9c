"""A score pad's page, and what hangs from its address."""

from typing import Any

from starlette.concurrency import run_in_threadpool
from starlette.exceptions import HTTPException
from starlette.requests import Request
from starlette.responses import Response
from starlette.routing import Route

from lead.pads.pad import GONE, Pad, add_up
from lead.pads.spreadsheet import to_csv
from lead.pads.store import NO_PAD, READ_ONLY
from lead.service.codes import read_code
from lead.web.forms import read_digits
from lead.web.pads.forms import Fields, deal_fields, read_version
from lead.web.qr import qr_picture
from lead.web.visit import Visit


class PadVisit(Visit):
    """A request to a pad that exists."""

    def __init__(self, request: Request) -> None:
        super().__init__(request)
        self.code = read_code(request.path_params["code"])
        self.path = f"/pad/{self.code}"
        self.pad = self.load()

    def load(self) -> Pad:
        pad = self.services.pads.load(self.code)
        if pad is None:
            raise HTTPException(404, NO_PAD)
        return pad

    def require_owner(self) -> None:
        if self.pad.owner != self.player:
            raise HTTPException(403, READ_ONLY)

    async def show(self, template: str, status: int = 200, /, **context: Any) -> Response:
        """Off the event loop, so that a long pad holds up no table."""

        def render() -> Response:
            facts = {
                "path": self.site.base + self.path,
                "pad": self.pad,
                "names": self.pad.terms.names,
                "rules": self.pad.rules,
                "sheet": add_up(self.pad),
                "is_owner": self.pad.owner == self.player,
            }
            return self.page(template, status, **facts, **context)

        await self.registry.rules_ready()
        return await run_in_threadpool(render)

    async def show_pad(
        self,
        typed: Fields,
        entry_id: int | None = None,
        status: int = 200,
        error: Exception | None = None,
    ) -> Response:
        """With the form for the next deal or, given an entry that is still there, for that one."""
        number = None if entry_id is None else self.pad.number_of(entry_id)
        return await self.show(
            "pad/pad.html",
            status,
            code=self.code,
            link=self.link_to(self.path),
            can_share=self.can_share,
            correcting=number and {"id": entry_id, "number": number},
            typed=typed,
            error=error,
        )


async def pad_page(request: Request) -> Response:
    return await PadVisit(request).show_pad({})


async def deal_page(request: Request) -> Response:
    visit, entry_id = PadVisit(request), entry_in(request)
    visit.require_owner()
    number = visit.pad.number_of(entry_id)
    if number is None:
        raise HTTPException(404, GONE)
    return await visit.show_pad(deal_fields(visit.pad.entries[number - 1]), entry_id)


async def scores(request: Request) -> Response:
    """What a read-only page asks for every few seconds. Mostly there is no news."""
    version = Visit(request).services.pads.version(read_code(request.path_params["code"]))
    if version is not None and version == read_version(request.query_params):
        return Response(status_code=204)
    return await PadVisit(request).show("pad/watching.html")


async def spreadsheet(request: Request) -> Response:
    visit = PadVisit(request)
    await visit.registry.rules_ready()
    headers = {"content-disposition": f'attachment; filename="lead-scores-{visit.code}.csv"'}
    return Response(await run_in_threadpool(to_csv, visit.pad), 200, headers, "text/csv")


async def link_qr(request: Request) -> Response:
    visit = PadVisit(request)
    return qr_picture(visit.link_to(visit.path))


def entry_in(request: Request) -> int:
    entry_id = read_digits(request.path_params["entry"])
    if entry_id is None:
        raise HTTPException(404)
    return entry_id


ROUTES = [
    Route("/pad/{code}", pad_page),
    Route("/pad/{code}/deals/{entry}", deal_page),
    Route("/pad/{code}/scores", scores),
    Route("/pad/{code}/scores.csv", spreadsheet),
    Route("/pad/{code}/qr.svg", link_qr),
]
