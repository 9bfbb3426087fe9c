"""Every route of this package."""

from lead.web.players import host_pages

ROUTES = [*host_pages.ROUTES]
