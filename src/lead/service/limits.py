"""The server's limits, all well above real use. docs/hosting.md states them."""

import time
from collections.abc import Callable
from functools import lru_cache
from typing import NamedTuple

from lead.phrases import _
from lead.service.refusal import Refusal

MESSAGE_BYTES = 4096
# Up to this size a message is refused in words; past it, the socket is closed unread.
FRAME_BYTES = 65_536
FORM_BYTES = 16_384
CHAT_LENGTH = 300
CHAT_LINES_KEPT = 50
WATCHERS = 50
TABS = 8
SOCKETS_PER_ADDRESS = 500
CONNECTIONS_PER_ADDRESS = 600
FIRST_REQUEST_SECONDS = 10
# To send a form, or to read an answer and ask for the next.
TRANSFER_SECONDS = 45
UNSENT_MESSAGES = 256
OPEN_CLAIMS = 3
PAD_DEALS = 500
FINDINGS_REMEMBERED = 10_000
DEALS_AT_HAND = 10_000
RECORD_BYTES = 500_000
RESULTS_SHOWN = 50
ALLOWANCES_REMEMBERED = 50_000
# They share the interpreter with the tables. With two, one address never holds up another.
WORK_THREADS = 2
WORK_PER_ADDRESS = 64
WORK_WAITING = 2_000


class Rate(NamedTuple):
    """So many at once, and then so many a second. `refusal` is the answer to one too many."""

    burst: int
    per_second: float
    refusal: str


MESSAGES = Rate(100, 30, _("That is too many messages at once. Slow down."))
CHAT_LINES = Rate(10, 1, _("That is a lot for the others to read at once. Wait a moment."))
NEW_TABLES = Rate(
    100, 100 / 3600, _("Too many tables were opened from your address. Try again in a minute.")
)
OPENED_RECORDS = Rate(
    30, 1 / 10, _("Too many records were opened from your address. Wait a minute.")
)
NEW_PADS = Rate(100, 100 / 3600, _("Too many pads were started from your address. Wait a minute."))
PAD_CHANGES = Rate(200, 1, _("That is too many changes at once. Wait a moment."))
WRONG_CODES = Rate(60, 1 / 10, _("Too many wrong codes came from your address. Wait a minute."))


class Allowance:
    """A token bucket."""

    def __init__(self, rate: Rate) -> None:
        self._rate = rate
        self._tokens = float(rate.burst)
        self._counted_at = time.monotonic()

    @property
    def is_spent(self) -> bool:
        now = time.monotonic()
        earned = (now - self._counted_at) * self._rate.per_second
        self._tokens, self._counted_at = min(self._rate.burst, self._tokens + earned), now
        return self._tokens < 1

    def take(self) -> bool:
        if self.is_spent:
            return False
        self._tokens -= 1
        return True

    def spend(self) -> None:
        if not self.take():
            raise Refusal(self._rate.refusal, "limit")


def allowances_by_address() -> Callable[[Rate, str], Allowance]:
    """An address's allowance at each rate, in bounded memory: the longest unused is forgotten."""
    return lru_cache(ALLOWANCES_REMEMBERED)(lambda rate, address: Allowance(rate))
