"""The server's limits, all well above real use. docs/hosting.md states them."""

import time
from collections import OrderedDict
from typing import NamedTuple

MESSAGE_BYTES = 4096
# Up to this size a message is refused in words; past it, the socket is closed unread.
FRAME_BYTES = 65_536
FORM_BYTES = 16_384
CHAT_LENGTH = 300
CHAT_LINES_KEPT = 50
WATCHERS = 50
TABS = 8
SOCKETS_PER_ADDRESS = 500
UNSENT_MESSAGES = 256
OPEN_CLAIMS = 3
PAD_DEALS = 500
REVIEWS = 32
REVIEWS_PER_ADDRESS = 8
FINDINGS_REMEMBERED = 10_000
DEALS_AT_HAND = 10_000
RECORD_BYTES = 500_000
RESULTS_SHOWN = 50
ADDRESSES_REMEMBERED = 10_000


class Rate(NamedTuple):
    """So many at once, and then so many a second."""

    burst: int
    per_second: float


MESSAGES = Rate(100, 30)
CHAT_LINES = Rate(10, 1)
NEW_TABLES = Rate(100, 100 / 3600)
OPENED_RECORDS = Rate(30, 1 / 10)
NEW_PADS = Rate(100, 100 / 3600)
PAD_CHANGES = Rate(200, 1)
WRONG_CODES = Rate(60, 1 / 10)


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


class Allowances:
    """An allowance for each address, in bounded memory: the longest unseen is forgotten."""

    def __init__(self, rate: Rate) -> None:
        self._rate = rate
        self._by_address: OrderedDict[str, Allowance] = OrderedDict()

    def __getitem__(self, address: str) -> Allowance:
        allowance = self._by_address.pop(address, None) or Allowance(self._rate)
        self._by_address[address] = allowance
        if len(self._by_address) > ADDRESSES_REMEMBERED:
            self._by_address.popitem(last=False)
        return allowance
