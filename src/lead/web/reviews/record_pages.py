"""The page for opening a record: a file, or one that is typed there."""

import sys

from starlette.datastructures import UploadFile
from starlette.exceptions import HTTPException
from starlette.requests import Request
from starlette.responses import Response
from starlette.routing import Route

from lead.phrases import _
from lead.service import limits
from lead.web.forms import read_digits
from lead.web.reviews.addresses import NO_RECORD
from lead.web.visit import Visit

MOST_KILOBYTES = limits.RECORD_BYTES // 1000
TOO_LARGE = _(
    "A record opened here has at most {most} KB, and this one is larger. "
    "In a terminal, `lead review FILE` reads longer ones.",
    most=MOST_KILOBYTES,
)


async def show_form(request: Request) -> Response:
    return _form(Visit(request), NO_RECORD if "closed" in request.query_params else "")


async def open_record(request: Request) -> Response:
    visit = Visit(request)
    length = read_digits(request.headers.get("content-length", ""))
    if length is None or "transfer-encoding" in request.headers:
        raise HTTPException(411, _("A record must be sent with its length."))
    if length > limits.RECORD_BYTES + limits.FORM_BYTES:
        return _form(visit, TOO_LARGE, 413)
    visit.spend(limits.OPENED_RECORDS)
    async with request.form(max_files=1, max_fields=1) as form:
        field = form.get("record", "")
        record = await field.read() if isinstance(field, UploadFile) else field
    typed = record if isinstance(record, str) else ""
    if len(record) > limits.RECORD_BYTES:
        return _form(visit, TOO_LARGE, 413)
    if not record:
        return _form(visit, _("No record came, or it is empty."), 422)
    try:
        code = await visit.services.review_cache.open_record(record)
    except ValueError as error:
        return _form(visit, str(error), 422, typed)
    return visit.redirect(f"/r/{code}/review")


def _form(visit: Visit, error: str, status: int = 200, typed: str = "") -> Response:
    return visit.page(
        "reviews/open.html", status, error=error, typed=typed, most_kilobytes=MOST_KILOBYTES
    )


ROUTES = [
    Route("/review", show_form),
    # It checks the size itself, before reading, so that its refusal is a page.
    Route("/review", open_record, methods=["POST"], max_body_size=sys.maxsize),
]
