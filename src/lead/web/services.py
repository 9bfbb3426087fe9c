"""What all requests share."""

import socket
from collections import Counter
from collections.abc import Awaitable, Callable
from dataclasses import dataclass, field
from functools import cached_property

from lead.tables.hall import Hall
from lead.tables.limits import Allowance, Rate, allowances_by_address
from lead.tables.pads.store import PadStore
from lead.tables.study.desk import Desk
from lead.web.site import Site


@dataclass
class Services:
    """`accept_on` has the server take connections from one more listening socket."""

    hall: Hall
    site: Site
    accept_on: Callable[[socket.socket], Awaitable[None]]
    default_level: str
    allowance: Callable[[Rate, str], Allowance] = field(default_factory=allowances_by_address)
    open_sockets: Counter[str] = field(default_factory=Counter)

    @cached_property
    def pads(self) -> PadStore:
        return PadStore(self.hall.database)

    @cached_property
    def desk(self) -> Desk:
        return Desk(self.hall)
