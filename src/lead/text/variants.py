"""What the variants are called, and each in a line."""

from lead.phrases import _, pgettext
from lead.rules.options import Variant

VARIANT_NAMES = {
    Variant.SEPARATE: pgettext("variant", "Separate"),
    Variant.TEAM: pgettext("variant", "Team"),
    Variant.ORIGINAL: pgettext("variant", "Original"),
}
VARIANT_LINES = {
    Variant.SEPARATE: _(
        "Only the bidder's own tricks count for the bid, so the partner changes no score. "
        "For a partner who matters, pick team or original."
    ),
    Variant.TEAM: _("Bidder and secret partner pool their tricks; both win or lose the bid."),
    Variant.ORIGINAL: _(
        "The call is a trump and shows the partner in the first trick; "
        "if the pair make the bid, both score all their tricks."
    ),
}
IDLE_CALL = _("In this variant no score depends on the call, so any card will do.")
