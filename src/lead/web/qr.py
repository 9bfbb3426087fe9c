"""The QR code of a link for other people."""

import io
from functools import lru_cache

import segno
from starlette.exceptions import HTTPException
from starlette.responses import Response

from lead.phrases import _
from lead.web.visit import Visit


async def qr_page(visit: Visit, path: str) -> Response:
    link = visit.link_to(path)
    if link is None:
        reason = _("Only this computer can reach Lead, so there is no link to share.")
        raise HTTPException(404, reason)
    return Response(await visit.work.run(_svg, link), media_type="image/svg+xml")


@lru_cache(maxsize=64)
def _svg(link: str) -> bytes:
    picture = io.BytesIO()
    segno.make_qr(link).save(picture, kind="svg", scale=8, light="white", xmldecl=False)
    return picture.getvalue()
