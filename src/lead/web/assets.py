"""Scripts, style sheets and pictures, each joined into one answer that a browser may keep for good.

Over a real network every file costs a round trip, and a table has sixty. An address has the build
in it, so nothing that was kept is ever used with another version's pages.
"""

import gzip
import posixpath
import re
from functools import cache, lru_cache
from graphlib import TopologicalSorter
from pathlib import Path

from starlette.exceptions import HTTPException
from starlette.requests import Request
from starlette.responses import Response
from starlette.routing import Route

from lead.web.build import BUILD

FOLDER = Path(__file__).parent / "static"
FILES = {path.relative_to(FOLDER).as_posix() for path in FOLDER.rglob("*.*")}
EVERY_PAGES_SCRIPT = "js/page.js"
# Not the system's own table: Windows can map these to plain text, which browsers refuse.
MEDIA_TYPES = {
    ".js": "text/javascript",
    ".css": "text/css",
    ".svg": "image/svg+xml",
    ".png": "image/png",
}
FOR_GOOD = {"cache-control": "public, max-age=31536000, immutable", "vary": "accept-encoding"}

_IMPORT = re.compile(r'^import (?:(\{[^}]*\})|\* as (\w+)) from "([^"]+)";$', re.MULTILINE)
_EXPORT = re.compile(r"^export ((?:async )?(?:function|const|class) (\w+))", re.MULTILINE)
_NOT_JOINABLE = re.compile(r"^(import|export)\b.*", re.MULTILINE)


def address_of(*names: str) -> str:
    """Several names are style sheets, in the order in which they apply."""
    return f"/static/{BUILD}/{','.join(names)}"


async def asset(request: Request) -> Response:
    names = tuple(dict.fromkeys(request.path_params["names"].split(",")))
    (kind, *others) = {posixpath.splitext(name)[1] for name in names}
    is_one_thing = len(names) == 1 or (kind == ".css" and not others)
    is_known = is_one_thing and kind in MEDIA_TYPES and FILES.issuperset(names)
    if not is_known or request.path_params["build"] != BUILD:
        raise HTTPException(404)
    plain, compressed = _contents(names)
    # Only these are compressed: the size of a compressed page can betray what is in it.
    if "gzip" in request.headers.get("accept-encoding", ""):
        return Response(compressed, 200, FOR_GOOD | {"content-encoding": "gzip"}, MEDIA_TYPES[kind])
    return Response(plain, 200, FOR_GOOD, MEDIA_TYPES[kind])


@lru_cache(maxsize=200)
def _contents(names: tuple[str, ...]) -> tuple[bytes, bytes]:
    if names[0].endswith(".js"):
        plain = joined_script(names[0]).encode()
    else:
        plain = b"".join((FOLDER / name).read_bytes() for name in names)
    return plain, gzip.compress(plain, 6)


def joined_script(entry: str) -> str:
    """A module with all that it imports, less what every page has loaded already."""
    loaded = [] if entry == EVERY_PAGES_SCRIPT else _in_order(EVERY_PAGES_SCRIPT)
    modules = (_wrapped(name)[0] for name in _in_order(entry) if name not in loaded)
    return "globalThis.modules ??= {};\n" + "".join(modules)


def _in_order(entry: str) -> list[str]:
    """Each after those that it imports. A circle of imports is an error."""
    imports, waiting = {}, [entry]
    while waiting:
        if (name := waiting.pop()) not in imports:
            imports[name] = _wrapped(name)[1]
            waiting += imports[name]
    return list(TopologicalSorter(imports).static_order())


@cache
def _wrapped(name: str) -> tuple[str, list[str]]:
    """A module as a function that runs once and returns its exports, and the modules it needs."""
    needed, exported = [], []

    def take(found: re.Match[str]) -> str:
        needed.append(posixpath.normpath(posixpath.join(name, "..", found[3])))
        names = (found[1] or found[2]).replace(" as ", ": ")
        return f'const {names} = modules["{needed[-1]}"];'

    def give(found: re.Match[str]) -> str:
        exported.append(found[2])
        return found[1]

    source = _EXPORT.sub(give, _IMPORT.sub(take, (FOLDER / name).read_text(encoding="utf-8")))
    if left := _NOT_JOINABLE.search(source):
        raise ValueError(f"{name} has a kind of import or export that is not joined: {left[0]}")
    body = f"{source}return {{ {', '.join(exported)} }};"
    return f'modules["{name}"] ??= (() => {{\n{body}\n}})();\n', needed


ROUTES = [Route("/static/{build}/{names:path}", asset)]
