"""The page for opening a record, which also lists the deals that its visitor has sent."""

import sys

from starlette.datastructures import UploadFile
from starlette.exceptions import HTTPException
from starlette.requests import Request
from starlette.responses import Response
from starlette.routing import Route

from lead.service import limits
from lead.web.forms import page_before, read_digits
from lead.web.visit import Visit

TOO_LARGE = (
    f"A record opened here has at most {limits.RECORD_BYTES // 1000} KB, and this file is larger. "
    "In a terminal, `lead review FILE` reads longer ones"
)


async def show_form(request: Request) -> Response:
    return _form(Visit(request))


async def open_record(request: Request) -> Response:
    visit = Visit(request)
    length = read_digits(request.headers.get("content-length", ""))
    if length is None or "transfer-encoding" in request.headers:
        raise HTTPException(411, "A record must be sent with its length.")
    if length > limits.RECORD_BYTES + limits.FORM_BYTES:
        return _form(visit, TOO_LARGE, 413)
    visit.spend(limits.OPENED_RECORDS)
    async with request.form(max_files=1, max_fields=1) as form:
        file = form.get("record")
        data = await file.read() if isinstance(file, UploadFile) else b""
    if len(data) > limits.RECORD_BYTES:
        return _form(visit, TOO_LARGE, 413)
    if not data:
        return _form(visit, "No file came, or it is empty. Choose a record of Lead", 422)
    try:
        code = await visit.services.review_cache.open_record(data)
    except ValueError as error:
        return _form(visit, str(error), 422)
    return visit.redirect(f"/r/{code}/review")


def _form(visit: Visit, error: str = "", status: int = 200) -> Response:
    before = page_before(visit.request.query_params.get("before"))
    sent, older = visit.services.sent_deals.sent_by(visit.player, before)
    return visit.page(
        "reviews/open.html",
        status,
        error=error,
        sent=sent,
        older=older,
        most_kilobytes=limits.RECORD_BYTES // 1000,
    )


ROUTES = [
    Route("/review", show_form),
    # It checks the size itself, before reading, so that its refusal is a page.
    Route("/review", open_record, methods=["POST"], max_body_size=sys.maxsize),
]
