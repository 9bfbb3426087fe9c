"""What the review's page is told. Moves and cards are move text, as at a table."""

from typing import Literal

from msgspec import Struct

from lead.tables.messages import DealResult


class Step(Struct):
    """A move. `trick` counts from 1, and is 0 before the play; `taker` is set on its last card."""

    seat: int
    move: str
    phase: Literal["auction", "trumps", "call", "play", "over"]
    forced: bool
    trick: int
    taker: int | None


class Replay(Struct, tag="replay"):
    """A finished deal, face up. `you` is the receiver's seat, if they had one."""

    names: list[str]
    you: int | None
    dealer: int
    bidder: int
    bid: int
    partner: int | None
    steps: list[Step]
    result: DealResult


class Mistake(Struct):
    """The marked move `steps[index]`. `cost` is short enough for a badge; `gravity` ranks."""

    index: int
    move: str
    better: str
    occasion: str
    cost: str
    gravity: float
    sentence: str


class Findings(Struct, tag="findings"):
    """How far one seat's decisions in a deal have been judged. Ask again until all have."""

    judged: int
    decisions: int
    mistakes: list[Mistake]


ReviewMessage = Replay | Findings
