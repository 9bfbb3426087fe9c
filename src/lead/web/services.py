"""What all requests share."""

from collections import Counter
from collections.abc import Callable
from dataclasses import dataclass, field
from functools import cached_property

from lead.pads.belongings import PadBelongings
from lead.pads.store import PadStore
from lead.players.sign_ins import SignIns
from lead.reviews.belongings import SentBelongings
from lead.reviews.cache import ReviewCache
from lead.reviews.reviewer import Reviewer
from lead.reviews.sent_store import SentDealStore
from lead.service.limits import Allowance, Rate, allowances_by_address
from lead.tables.belongings import MatchBelongings
from lead.tables.registry import TableRegistry
from lead.web.connections import Listeners
from lead.web.site import Site
from lead.web.tunnel.running import Tunnel


@dataclass
class Services:
    registry: TableRegistry
    site: Site
    listeners: Listeners
    tunnel: Tunnel
    default_level: str
    allowance: Callable[[Rate, str], Allowance] = field(default_factory=allowances_by_address)
    open_sockets: Counter[str] = field(default_factory=Counter)

    @cached_property
    def pads(self) -> PadStore:
        return PadStore(self.registry.database)

    @cached_property
    def review_cache(self) -> ReviewCache:
        return ReviewCache(self.registry)

    @cached_property
    def reviewer(self) -> Reviewer:
        return Reviewer(self.registry.bot_pool)

    @cached_property
    def sent_deals(self) -> SentDealStore:
        return SentDealStore(self.registry)

    @cached_property
    def sign_ins(self) -> SignIns:
        """A feature that keeps anything for a player adds its part here."""
        database = self.registry.database
        features = (
            MatchBelongings(self.registry),
            PadBelongings(database, self.pads),
            SentBelongings(self.registry, self.sent_deals),
        )
        return SignIns(database, features)
