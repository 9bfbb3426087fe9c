"""What a person can ask of a table. On the socket each is a JSON object told apart by `type`."""

from typing import Annotated, Literal

from msgspec import Meta, Struct

Speed = Literal["slow", "normal", "fast"]
USUAL_SPEED: Speed = "normal"
SeatNumber = Annotated[int, Meta(ge=0)]


class Command(Struct, forbid_unknown_fields=True):
    """`id` makes a resend harmless; `version` is that of the state the person was looking at."""

    id: Annotated[str, Meta(min_length=1, max_length=64)]
    version: Annotated[int, Meta(ge=0)]


class Sit(Command, tag="sit"):
    """Take an empty seat before the match starts: the one given, or else the first."""

    name: str
    seat: SeatNumber | None = None


class Rename(Command, tag="rename"):
    """Change one's own name."""

    name: str


class Vacate(Command, tag="vacate"):
    """Empty a seat before the match starts: one's own or, for the host, anyone's."""

    seat: SeatNumber


class Start(Command, tag="start"):
    """Give the empty seats to bots and deal."""


class Play(Command, tag="play"):
    """Bid, pass, name trumps, call a card or play one."""

    move: str


class ClaimTricks(Command, tag="claim_tricks"):
    """Take all the remaining tricks, being sure of them wherever the unseen cards lie."""


class Ready(Command, tag="ready"):
    """Ask for the next deal, which comes when every person present has asked."""


class AskUndo(Command, tag="undo"):
    """Go back to before one's last move in this deal, if the other people agree."""


class PlayOut(Command, tag="play_out"):
    """Against bots, have the rest of this deal played quickly."""


class HandToBot(Command, tag="hand_to_bot"):
    """Have a bot stand in: for oneself, or for someone who is away or idle."""

    seat: SeatNumber


class TakeBack(Command, tag="take_back"):
    """Play one's own seat again, after `hand_to_bot` or `play_out`."""


class Claim(Command, tag="claim"):
    """As a watcher, ask the players for a seat: one's own from another browser, or a bot's."""

    seat: SeatNumber
    name: str


class AskToReturn(Command, tag="return"):
    """Having come by the host's invitation during a deal, ask the players to be let back in."""


class AnswerRequest(Command, tag="answer"):
    """Agree to a request or turn it down. Turning down one's own withdraws it."""

    request: int
    agree: bool


class Say(Command, tag="say"):
    """Add a line to the chat."""

    text: str


class AskHint(Command, tag="hint"):
    """Ask for the expert's move, which marks the result as assisted."""


class AllowHints(Command, tag="allow_hints"):
    """As host, allow or forbid hints at a table with other people."""

    allowed: bool


class SetSpeed(Command, tag="set_speed"):
    """As host, choose how quickly bots move and tricks are collected."""

    speed: Speed


class Rematch(Command, tag="rematch"):
    """After the match, open another table with the same seats."""


class LeaveGuide(Command, tag="leave_guide"):
    """Play the rest of a guided deal without the guide."""


class Ping(Struct, tag="ping"):
    """Ask for a `pong`, to learn whether the socket still lives."""


TableCommand = (
    Sit
    | Rename
    | Vacate
    | Start
    | Play
    | ClaimTricks
    | Ready
    | AskUndo
    | PlayOut
    | HandToBot
    | TakeBack
    | Claim
    | AskToReturn
    | AnswerRequest
    | Say
    | AskHint
    | AllowHints
    | SetSpeed
    | Rematch
    | LeaveGuide
)
ClientMessage = TableCommand | Ping
