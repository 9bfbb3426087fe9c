"""The rules in a player's words, for the terminal, the web page and the docs."""

from importlib.resources import files

from lead.rules.options import Variant

VARIANT_LINES = {
    Variant.SEPARATE: (
        "Only the bidder's own tricks count for the bid, so the partner changes no score. "
        "For a partner who matters, pick team or original."
    ),
    Variant.TEAM: "Bidder and secret partner pool their tricks; both win or lose the bid.",
    Variant.ORIGINAL: (
        "The call is a trump and shows the partner in the first trick; "
        "if the pair make the bid, both score all their tricks."
    ),
}


def rules_markdown() -> str:
    """CommonMark with tables."""
    return files(__name__).joinpath("rules.md").read_text(encoding="utf-8")
