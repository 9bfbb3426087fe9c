"""Every screen of the product, reached one after another, for tests that judge them all.

    for screen in TOURS["lobby"](Walk(server, arrive, players=6)):
        judge(screen.name, screen.page)

Nothing is found by its words, so a walk works in any language. A new screen goes into a tour.
"""

from tests.browser.screens import at_the_table as table
from tests.browser.screens import away_from_the_table as away
from tests.browser.screens import between_devices
from tests.browser.screens.walk import PACE, Screen, Walk

__all__ = ["PACE", "SEATED_TOURS", "TOURS", "Screen", "Walk"]

# These look different with another number of players.
SEATED_TOURS = {
    "lobby": table.lobby,
    "auction": table.auction,
    "contract": table.contract,
    "play": table.play,
    "claim": table.claim,
    "results": table.results,
    "reviews": away.reviews,
    "pads": away.pads,
}
TOURS = SEATED_TOURS | {
    "dialogs": table.dialogs,
    "interruptions": table.interruptions,
    "guide": table.guide,
    "home": away.home,
    "hosting": away.hosting,
    "you": between_devices.you,
    "invitations": between_devices.invitations,
    "sent deals": away.sent_deals,
    "texts": away.texts,
}
