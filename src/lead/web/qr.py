"""The QR code of a link for other people."""

import io
from functools import lru_cache

import segno
from starlette.exceptions import HTTPException
from starlette.responses import Response


def qr_picture(link: str | None) -> Response:
    if link is None:
        raise HTTPException(404, "Only this computer can reach Lead, so there is no link to share.")
    return Response(_svg(link), media_type="image/svg+xml")


@lru_cache(maxsize=64)
def _svg(link: str) -> bytes:
    picture = io.BytesIO()
    segno.make_qr(link).save(picture, kind="svg", scale=8, light="white", xmldecl=False)
    return picture.getvalue()
