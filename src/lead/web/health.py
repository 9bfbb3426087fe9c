"""What a monitor asks."""

from starlette.requests import Request
from starlette.responses import JSONResponse, Response
from starlette.routing import Route

from lead.service.refusal import Refusal
from lead.web.visit import Visit


async def health(request: Request) -> Response:
    """It fails whenever a move could not be made or saved, and says why."""
    registry = Visit(request).registry
    compiling = registry.bot_pool.rules_compiled, registry.bot_pool.bots_compiled
    failures = [str(each.exception()) for each in compiling if each.done() and each.exception()]
    is_ready = not failures and all(each.done() for each in compiling)
    try:
        await registry.database.check_writing()
    except Refusal as refusal:
        failures.append(str(refusal))
    facts = {"lead": "ok", "live_tables": registry.live_tables, "bots_ready": is_ready}
    if failures:
        return JSONResponse(facts | {"lead": "failing", "reason": failures[0]}, 503)
    return JSONResponse(facts)


ROUTES = [Route("/health", health)]
