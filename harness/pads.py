"""Pads, and the forms that fill them. A deal is (bidder, bid, partner, tricks)."""

from lead import Rules
from lead.pads.pad import Pad, PadTerms
from lead.rules.outcome import Outcome

NAMES = "Ann Bo Cy Di"
WORKED = (0, 8, 2, (5, 3, 4, 1))
# A failed bid that gives the others so little that even a full pad has no winner at 1,000.
SINKING = (0, 13, 1, (6, 5, 1, 1))
# In team play to 30, nobody has won after these. Had Ann made her bid in deal 2, as in `CORRECTED`,
# she would have won at deal 5.
EIGHT_DEALS = [
    (0, 7, 2, (5, 3, 3, 2)),
    (0, 9, 3, (5, 2, 3, 3)),
    (1, 6, 3, (5, 3, 2, 3)),
    (0, 6, 1, (4, 3, 3, 3)),
    (2, 5, 3, (4, 3, 3, 3)),
    (1, 8, 3, (5, 2, 3, 3)),
    (3, 9, 1, (5, 3, 2, 3)),
    (1, 7, 3, (4, 3, 2, 4)),
]
CORRECTED = (0, 9, 3, (6, 2, 2, 3))


def filled_pad(deals, names=NAMES, variant="team", target=30, owner="Ann"):
    names = names.split() if isinstance(names, str) else names
    pad = Pad(owner, PadTerms(Rules(len(names), variant, target), names, 0))
    for deal in deals:
        pad.version += 1
        pad.add(Outcome(pad.rules, *deal))
    return pad


def terms_form(names=NAMES, **fields):
    names = names.split() if isinstance(names, str) else names
    usual = {"players": len(names), "variant": "team", "target": 30, "dealer": 0}
    return usual | {f"name{seat}": name for seat, name in enumerate(names)} | fields


def deal_form(version, bidder, bid, partner, tricks):
    form = {"version": version, "bidder": bidder, "bid": bid}
    form["partner"] = "none" if partner is None else partner
    return form | {f"tricks{seat}": taken for seat, taken in enumerate(tricks)}
