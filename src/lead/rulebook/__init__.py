"""The rules in a player's words, for the terminal, the web page and the docs."""

import re
from functools import cache
from importlib.resources import files
from typing import NamedTuple

from lead.rules.options import Variant
from lead.text.variants import VARIANT_LINES as VARIANT_LINES

# The passages that teach each topic, by their first words.
_LESSONS = {
    "basics": ["Lead is a card game", "Use one pack", "In a **trick**"],
    "auction": ["A **bid**", "The auction ends"],
    "trumps": ["The bidder names"],
    "call": ["Next the bidder"],
    "leading": ["The bidder **leads**"],
    "taking": ["The highest trump"],
    "partner": [],
    "following": ["The others must"],
    "void": ["If you have none"],
    "score": ["The bid is **made**"],
    "match": ["Add up the points"],
}
_ORIGINAL_LESSONS = {
    "trumps": ["- Trumps must"],
    "call": ["- The called card must"],
    "leading": ["- The bidder must lead", "- The partner must"],
}


class Chapter(NamedTuple):
    """Its passages are paragraphs, lists and tables, in Markdown."""

    title: str
    passages: list[str]


def rules_markdown() -> str:
    """CommonMark with tables."""
    return files(__name__).joinpath("rules.md").read_text(encoding="utf-8")


@cache
def chapters() -> list[Chapter]:
    texts = re.split(r"^##? ", rules_markdown(), flags=re.MULTILINE)[1:]
    blocks = (text.strip().split("\n\n") for text in texts)
    return [Chapter(title, passages) for title, *passages in blocks]


def lesson(topic: str, variant: Variant) -> list[str]:
    """What the rules say on a topic for one variant, as paragraphs of Markdown."""
    openings = list(_LESSONS[topic])
    if variant is Variant.ORIGINAL:
        openings += _ORIGINAL_LESSONS.get(topic, [])
    if topic == "score":
        openings.append(f"- **{variant.capitalize()}")
    variant_line = [VARIANT_LINES[variant]] if topic == "partner" else []
    return [*map(_passage, openings), *variant_line]


def _passage(opening: str) -> str:
    """A paragraph or an item of a list, without the marks that only the whole text explains."""
    passages = re.split(r"\n\n|\n(?=- )", rules_markdown())
    (found,) = (passage for passage in passages if passage.startswith(opening))
    return found.removeprefix("- ").replace("†", "")
