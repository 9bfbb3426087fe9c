"""The limits on signing in. docs/you.md states them."""

from lead.phrases import _
from lead.service.limits import Rate

DEVICES = 30
FORMER_PLAYERS = 100
PEOPLE_SHOWN = 30
KEYS_ON_SHOW = 10_000
WRONG_KEYS = Rate(10, 1 / 60, _("Too many wrong keys came from your address. Wait a minute."))
DOWNLOADS = Rate(5, 1 / 60, _("Too many downloads came from your address. Wait a minute."))
CHANGES = Rate(100, 1 / 10, _("That is too many changes from your address. Wait a minute."))
