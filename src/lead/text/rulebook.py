"""The rules in a player's words: `rules.md` in a language's folder, for the terminal and the web.

A passage that a lesson quotes or a picture follows ends with its id, as in `<!-- ranks -->`. A
translation keeps the ids, and is otherwise free.
"""

import re
from functools import cache
from pathlib import Path
from typing import NamedTuple

from lead.rules.options import Variant

PAGE = "rules.md"
ENGLISH_FOLDER = Path(__file__).parent / "locale" / "en"

_ID = re.compile(r"\s*<!-- ([\w-]+) -->")
# The passages that teach each topic, and those that a variant adds.
_LESSONS = {
    "basics": ["aim", "ranks", "trick"],
    "auction": ["bid", "bidder"],
    "trumps": ["trumps"],
    "call": ["call"],
    "leading": ["lead"],
    "taking": ["taking"],
    "partner": [],
    "following": ["following"],
    "void": ["void"],
    "score": ["made"],
    "match": ["target"],
}
_VARIANT_LESSONS = {
    ("score", Variant.SEPARATE): ["separate"],
    ("score", Variant.TEAM): ["team"],
    ("score", Variant.ORIGINAL): ["original"],
    ("trumps", Variant.ORIGINAL): ["original-trumps"],
    ("call", Variant.ORIGINAL): ["original-call"],
    ("leading", Variant.ORIGINAL): ["original-lead", "original-partner"],
}


class Passage(NamedTuple):
    """A paragraph, a list or a table, in Markdown."""

    text: str
    ids: list[str]


class Chapter(NamedTuple):
    title: str
    passages: list[Passage]


def rules_markdown(folder: Path = ENGLISH_FOLDER) -> str:
    """CommonMark with tables."""
    return _ID.sub("", _source(folder))


def chapters(folder: Path = ENGLISH_FOLDER) -> list[Chapter]:
    texts = re.split(r"^##? ", _source(folder), flags=re.MULTILINE)[1:]
    blocks = (text.strip().split("\n\n") for text in texts)
    return [
        Chapter(title, [Passage(_ID.sub("", text), _ID.findall(text)) for text in passages])
        for title, *passages in blocks
    ]


def lesson(topic: str, variant: Variant, folder: Path = ENGLISH_FOLDER) -> list[str]:
    """What the rules say on a topic for one variant, as paragraphs of Markdown."""
    quotes = _quotes(folder)
    return [quotes[id] for id in _LESSONS[topic] + _VARIANT_LESSONS.get((topic, variant), [])]


@cache
def _quotes(folder: Path) -> dict[str, str]:
    """Paragraphs and items of lists by id, without the marks that only the whole page explains."""
    return {
        id: _ID.sub("", text).removeprefix("- ").replace("†", "")
        for text in re.split(r"\n\n|\n(?=- )", _source(folder))
        for id in _ID.findall(text)
    }


@cache
def _source(folder: Path) -> str:
    """A language that has no page of its own has the English one."""
    page = folder / PAGE
    return (page if page.exists() else ENGLISH_FOLDER / PAGE).read_text(encoding="utf-8")
