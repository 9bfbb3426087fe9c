"""What the guide tells the learner. Moves and cards are move text."""

from typing import Literal

from msgspec import Struct

Topic = Literal[
    "auction",
    "trumps",
    "call",
    "leading",
    "taking",
    "partner",
    "following",
    "void",
    "score",
    "match",
]


class ShownCard(Struct):
    card: str
    label: str = ""
    marked: bool = False


class Lesson(Struct):
    """How a rule shows in this deal. The page has the rule's own words, by `topic`."""

    topic: Topic
    text: str
    cards: list[ShownCard]


class Guide(Struct):
    """What the guide of a first deal says now. `move` is the one that `advice` suggests."""

    lessons: list[Lesson]
    advice: str
    move: str | None
