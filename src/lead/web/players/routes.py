"""Every route of this package."""

from lead.web.players import host_pages, sign_in_pages, you_pages

ROUTES = [*you_pages.ROUTES, *sign_in_pages.ROUTES, *host_pages.ROUTES]
