"""From a request's address to the finished deals that its visitor may see."""

from collections.abc import Awaitable, Callable
from typing import NamedTuple

from starlette.exceptions import HTTPException
from starlette.requests import Request
from starlette.responses import Response
from starlette.routing import Route

from lead.reviews.finished import FinishedDeals
from lead.reviews.sent import SentDeal
from lead.rules.deal import Deal
from lead.service.codes import read_code
from lead.web.forms import read_digits
from lead.web.visit import NO_TABLE, Visit

NO_RECORD = "This record is no longer open: the server keeps no copy. Open the file again."
NO_SENT_DEAL = "There is no deal at this link. It may be cut short, or its sender withdrew it."
SENDERS_PLAY = 0


class Found(NamedTuple):
    """`path` is the review's own, and `origin` that of the page that it belongs to."""

    visit: Visit
    played: FinishedDeals
    path: str
    origin: str

    def deal(self) -> tuple[int, Deal]:
        """The deal that the address names, and its number."""
        deals = self.played.deals
        number = read_digits(self.visit.request.path_params["number"])
        if number == len(deals) + 1 and self.played.has_unfinished_deal:
            raise HTTPException(404, f"Deal {number} is not finished, so its cards stay hidden.")
        if number is None or not 1 <= number <= len(deals):
            raise HTTPException(404, "There is no finished deal with that number.")
        return number, deals[number - 1]

    def seat(self, typed: str) -> int:
        seat = read_digits(typed)
        if seat is None or seat >= self.played.rules.players:
            raise HTTPException(422, "This deal has no such seat.")
        return seat

    @property
    def own_seat(self) -> int | None:
        return self.played.owners.get(self.visit.player)


Finder = Callable[[Visit], Awaitable[Found]]
Page = Callable[[Request, Found], Awaitable[Response]]


async def sent_deal(visit: Visit) -> tuple[str, SentDeal]:
    code = read_code(visit.request.path_params["code"])
    await visit.registry.rules_ready()
    sent = visit.services.sent_deals.deal(code)
    if sent is None:
        raise HTTPException(404, NO_SENT_DEAL)
    return code, sent


async def _table(visit: Visit) -> Found:
    code = visit.table_code()
    played = await visit.services.review_cache.table(code)
    if played is None:
        raise HTTPException(404, NO_TABLE)
    return Found(visit, played, f"/t/{code}/review", f"/t/{code}")


async def _record(visit: Visit) -> Found:
    code = read_code(visit.request.path_params["code"])
    played = visit.services.review_cache.record(code)
    if played is None:
        raise HTTPException(404, NO_RECORD)
    return Found(visit, played, f"/r/{code}/review", "/review")


async def _play_of_sent_deal(visit: Visit) -> Found:
    """The sender's play is open to all who have had their go; a friend's, to the two of them."""
    code, sent = await sent_deal(visit)
    sent_deals = visit.services.sent_deals
    if not sent_deals.has_had_first_go(code, sent, visit.player):
        raise HTTPException(403, "Play the deal first: until then its cards stay hidden.")
    number = read_digits(visit.request.path_params["play"])
    attempt = sent_deals.attempt_numbered(code, number) if number else None
    is_open = attempt and attempt.moves and visit.player in (attempt.player, sent.sender)
    if number != SENDERS_PLAY and not is_open:
        raise HTTPException(404, "You have no such result to look at.")
    return Found(visit, sent.played(attempt), f"/d/{code}/{number}/review", f"/d/{code}")


_FINDERS: dict[str, Finder] = {
    "/t/{code}/review": _table,
    "/r/{code}/review": _record,
    "/d/{code}/{play}/review": _play_of_sent_deal,
}


def review_routes(suffix: str, page: Page, method: str = "GET") -> list[Route]:
    """The same page under every kind of review."""

    def route(prefix: str, finder: Finder) -> Route:
        async def endpoint(request: Request) -> Response:
            return await page(request, await finder(Visit(request)))

        return Route(prefix + suffix, endpoint, methods=[method])

    return [route(*pair) for pair in _FINDERS.items()]
