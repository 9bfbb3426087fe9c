"""What makes Lead an app on a home screen: its manifest, and a page for when it is out of reach."""

import json
import re

from starlette.requests import Request
from starlette.responses import JSONResponse, Response
from starlette.routing import Route

from lead.phrases import _
from lead.web.assets import FOLDER, address_of
from lead.web.templating import THEME_COLOUR
from lead.web.visit import Visit

ICON_SIZES = 192, 512


async def manifest(request: Request) -> Response:
    visit = Visit(request)
    base = visit.site.base
    icons = [
        {
            "src": base + address_of(f"icons/{size}.png"),
            "sizes": f"{size}x{size}",
            "type": "image/png",
            "purpose": purpose,
        }
        for size in ICON_SIZES
        for purpose in ("any", "maskable")
    ]
    fields = {
        "name": "Lead",
        "description": visit.language.say(_("A trick-taking card game for 3 to 6 players.")),
        "lang": visit.language.code,
        "start_url": f"{base}/",
        "scope": f"{base}/",
        "display": "standalone",
        "background_color": THEME_COLOUR,
        "theme_color": THEME_COLOUR,
        "icons": icons,
    }
    return JSONResponse(fields, media_type="application/manifest+json")


async def worker(request: Request) -> Response:
    """It holds the offline page, so a new build or language makes it a new worker."""
    page = bytes(Visit(request).render("offline.html").body).decode()
    files = sorted(set(re.findall(r'"([^"]*/static/[^"]*\.(?:css|svg))"', page)))
    script = (FOLDER / "js/worker.js").read_text(encoding="utf-8")
    facts = json.dumps({"page": page, "files": files})
    return Response(f"globalThis.offline = {facts};\n{script}", media_type="text/javascript")


ROUTES = [Route("/manifest.webmanifest", manifest), Route("/worker.js", worker)]
