"""From a review's address to the finished deals that its visitor may see, and the ways back."""

from collections.abc import Awaitable, Callable
from typing import NamedTuple

from starlette.exceptions import HTTPException
from starlette.requests import Request
from starlette.responses import JSONResponse, Response
from starlette.routing import Route

from lead.bots import DEFAULT_LEVEL
from lead.phrases import _
from lead.reviews.finished import FinishedDeals
from lead.reviews.sent import SentDeal
from lead.service.codes import read_code
from lead.service.refusal import Refusal
from lead.web.forms import read_digits
from lead.web.services import Services
from lead.web.visit import NO_TABLE, Visit, status_of

NO_RECORD = _("That record is no longer open: the server keeps no copy. Open the file again.")
NO_SENT_DEAL = _("There is no deal at this link. It may be cut short, or its sender withdrew it.")
SENDERS_PLAY = 0


class RecordClosed(HTTPException):
    def __init__(self) -> None:
        super().__init__(410, NO_RECORD)


class WayBack(NamedTuple):
    path: str
    label: str


class ReviewVisit(NamedTuple):
    """`path` is the review's own. `parent` leads to its table or its results; a record has none."""

    visit: Visit
    played: FinishedDeals
    path: str
    parent: WayBack | None

    def deal_index(self) -> int:
        """Of the deal that the address names. Addresses count from 1."""
        count = len(self.played.deals)
        number = read_digits(self.visit.request.path_params["number"])
        if number == count + 1 and self.played.has_unfinished_deal:
            hidden = _("Deal {number} is not finished, so its cards stay hidden.", number=number)
            raise HTTPException(404, hidden)
        if number is None or not 1 <= number <= count:
            raise HTTPException(404, _("There is no finished deal with that number."))
        return number - 1

    def seat(self, typed: str) -> int:
        seat = read_digits(typed)
        if seat is None or seat >= self.played.rules.players:
            raise HTTPException(422, _("This deal has no such seat."))
        return seat

    @property
    def own_seat(self) -> int | None:
        return self.played.owners.get(self.visit.player)

    @property
    def objection_to_sending(self) -> str | None:
        reason = _("Only a deal of a match can be sent, not one played again.")
        return None if self.played.is_match else reason

    @property
    def query(self) -> str:
        """Says where the visitor came from. Every link that stays among the deals passes it on."""
        source = self.visit.request.query_params.get("from")
        return f"?from={source}" if source in ("match", "home") else ""

    @property
    def way_back(self) -> WayBack:
        """From a deal."""
        if self.query == "?from=home":
            return WayBack("/", _("Back to the home page"))
        if self.parent and not (self.query and self.played.is_match):
            return self.parent
        return WayBack(self.path, _("Back to the match"))


Finder = Callable[[Visit], Awaitable[ReviewVisit]]
ReviewPage = Callable[[Request, ReviewVisit], Awaitable[Response]]


def origin_exists(services: Services, origin: str) -> bool:
    """Whether the review or the sent deal that a table was opened from is still there."""
    kind, code = origin.split("/")[1:3]
    if kind == "t":
        return services.registry.games.has(code)
    if kind == "r":
        return code in services.review_cache.records
    return services.sent_deals.sender_of(code) is not None


def level_now(visit: Visit, level: str) -> str:
    """Of the bots that would play at a new table: the host's own may have gone since."""
    return level if level in visit.registry.bot_pool.levels else DEFAULT_LEVEL


async def sent_deal(visit: Visit) -> tuple[str, SentDeal]:
    code = read_code(visit.request.path_params["code"])
    await visit.registry.rules_ready()
    sent = visit.services.sent_deals.deal(code)
    if sent is None:
        raise HTTPException(404, NO_SENT_DEAL)
    return code, sent


async def _table(visit: Visit) -> ReviewVisit:
    code = visit.table_code()
    played = await visit.services.review_cache.table(code)
    if played is None:
        raise HTTPException(404, NO_TABLE)
    table = WayBack(f"/t/{code}", _("Back to the table"))
    return ReviewVisit(visit, played, f"{table.path}/review", table)


async def _record(visit: Visit) -> ReviewVisit:
    code = read_code(visit.request.path_params["code"])
    played = visit.services.review_cache.records.get(code)
    if played is None:
        raise RecordClosed
    return ReviewVisit(visit, played, f"/r/{code}/review", None)


async def _play_of_sent_deal(visit: Visit) -> ReviewVisit:
    code, sent = await sent_deal(visit)
    sent_deals = visit.services.sent_deals
    if not sent_deals.has_had_first_go(code, sent, visit.player):
        raise HTTPException(403, _("Play the deal first: until then its cards stay hidden."))
    number = read_digits(visit.request.path_params["play"])
    attempt = sent_deals.attempt_numbered(code, number) if number else None
    if number != SENDERS_PLAY and not (attempt and sent.shows(attempt, visit.player)):
        raise HTTPException(404, _("You have no such result to look at."))
    played = sent_deals.play_of(code, sent, attempt)
    results = WayBack(f"/d/{code}", _("Back to the results"))
    return ReviewVisit(visit, played, f"/d/{code}/{number}/review", results)


_FINDERS: dict[str, Finder] = {
    "/t/{code}/review": _table,
    "/r/{code}/review": _record,
    "/d/{code}/{play}/review": _play_of_sent_deal,
}


def review_routes(suffix: str, page: ReviewPage, method: str = "GET") -> list[Route]:
    """The same page under every kind of review."""

    def route(prefix: str, finder: Finder) -> Route:
        async def endpoint(request: Request) -> Response:
            visit = Visit(request)
            try:
                return await page(request, await finder(visit))
            except RecordClosed:
                return visit.redirect("/review?closed=1")

        return Route(prefix + suffix, endpoint, methods=[method])

    return [route(*pair) for pair in _FINDERS.items()]


def script_routes(suffix: str, answer: ReviewPage) -> list[Route]:
    """Likewise for a script, which shows the reason of a refusal."""

    def route(prefix: str, finder: Finder) -> Route:
        async def endpoint(request: Request) -> Response:
            visit = Visit(request)
            try:
                return await answer(request, await finder(visit))
            except HTTPException as error:
                status, reason = error.status_code, error.detail
            except Refusal as refusal:
                status, reason = status_of(refusal), str(refusal)
            return JSONResponse({"reason": visit.language.say(reason)}, status)

        return Route(prefix + suffix, endpoint)

    return [route(*pair) for pair in _FINDERS.items()]
