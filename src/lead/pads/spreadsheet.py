"""A pad as CSV."""

import csv
import io
import re

from lead.pads.pad import PadSheet
from lead.service.work import paced

# A spreadsheet set to another separator ignores our quotes, and starts a cell inside the name.
_FORMULA_START = re.compile(r'(^|[;,])(?=[\s"]*[-=+@－＝＋＠])')
_NUMBER_OR_DATE = re.compile(r"^(?=[\W\d]*\d[\W\d]*$)(?!')")


def as_text(name: str) -> str:
    """The name, with an apostrophe wherever a spreadsheet would start to calculate."""
    return _NUMBER_OR_DATE.sub("'", _FORMULA_START.sub(r"\1'", name))


def to_csv(sheet: PadSheet) -> bytes:
    """With a byte order mark, without which Excel misreads all but ASCII."""
    names, order = [as_text(name) for name in sheet.pad.terms.names], sheet.pad.terms.order
    text = io.StringIO()
    lines = csv.writer(text)
    per_player = [f"{names[n]} {what}" for what in ("tricks", "points", "total") for n in order]
    lines.writerow(["Deal", "Bidder", "Bid", "Partner", "Made", "Counted", *per_player])
    for _, number, outcome, totals in paced(sheet.counted + sheet.uncounted):
        partner = "" if outcome.partner is None else names[outcome.partner]
        answers = ["yes" if fact else "no" for fact in (outcome.made, totals)]
        columns = outcome.tricks, outcome.points, totals or [""] * len(names)
        figures = [column[player] for column in columns for player in order]
        lines.writerow([number, names[outcome.bidder], outcome.bid, partner, *answers, *figures])
    return text.getvalue().encode("utf-8-sig")
