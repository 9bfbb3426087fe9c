"""What a table tells a person. Moves and cards are move text: `pass`, `7`, `S`, `AS`, `TH`."""

from typing import Literal

from msgspec import Struct

from lead.service.refusal import Cause
from lead.tables.commands import Speed

Stage = Literal["lobby", "playing", "finished"]
Assistance = Literal["undo", "hints", "play-out"]
PracticeKind = Literal["retry", "sent"]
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


class SeatMove(Struct):
    seat: int
    move: str


class TrickState(Struct):
    """Cards in the order played. `winner` is null until the trick is complete."""

    leader: int
    cards: list[SeatMove]
    winner: int | None


class HandCard(Struct):
    """`refusal` says why the card cannot be played now; it is null for a legal card."""

    card: str
    refusal: str | None


class DealResult(Struct):
    """A finished deal, face up. Each list but `leftovers` has an entry for every seat."""

    made: bool
    points: list[int]
    explanations: list[str]
    hands: list[list[str]]
    leftovers: list[str]


class DealState(Struct):
    """The deal as one seat, or a watcher, may know it.

    `legal` is empty off turn. While `collecting`, `trick` is the one just finished and nobody
    may move. `partner` is set once this seat knows it, and `partner_public` once all do.
    `counted` is the tricks towards the bid, null while that would give the partner away.
    """

    number: int
    phase: Literal["auction", "trumps", "call", "play", "over"]
    dealer: int
    turn: int | None
    move_count: int
    last_move: SeatMove | None
    hand: list[HandCard]
    legal: list[str]
    cards_left: list[int]
    auction: list[SeatMove]
    bidder: int | None
    bid: int | None
    trumps: str | None
    called: str | None
    partner: int | None
    partner_public: bool
    counted: int | None
    collecting: bool
    trick: TrickState | None
    past_tricks: list[TrickState]
    tricks: list[int]
    result: DealResult | None


class SeatState(Struct):
    """`bot` is the level playing the seat: a bot's own, or that of a person's stand-in.

    The `can_` fields say what the receiver may do to this seat.
    """

    kind: Literal["empty", "person", "bot"]
    name: str
    bot: str | None
    present: bool
    idle: bool
    ready: bool
    score: int
    assisted: list[Assistance]
    can_vacate: bool
    can_hand_to_bot: bool
    can_claim: bool


class RequestState(Struct):
    """Something that waits for consent: `name` asks to undo the move of `seat`, or to have it."""

    id: int
    kind: Literal["undo", "claim"]
    name: str
    seat: int
    waiting_for: list[int]
    yours: bool
    can_answer: bool


class Abilities(Struct):
    """Which commands the receiver may send now."""

    sit: bool
    rename: bool
    start: bool
    ready: bool
    undo: bool
    play_out: bool
    take_back: bool
    say: bool
    hint: bool
    allow_hints: bool
    set_speed: bool
    rematch: bool


class Terms(Struct):
    """What was chosen for the table, and what follows from it."""

    players: int
    variant: str
    target: int
    level: str
    hand_size: int
    leftover_count: int


class PracticeState(Struct):
    """One old deal played again. If `compared`, it is a first attempt at a sent deal.

    `earlier_points` is what the seat scored before, and `origin` the path to go back to.
    """

    kind: PracticeKind
    compared: bool
    earlier_points: int | None
    origin: str | None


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


class State(Struct, tag="state"):
    """The whole table, for one receiver. `you` is null for a watcher.

    `solo` means one person among bots. `rematch` is the code of the table that follows this one.
    """

    version: int
    stage: Stage
    terms: Terms
    you: int | None
    host: int | None
    solo: bool
    seats: list[SeatState]
    watchers: int
    deal: DealState | None
    requests: list[RequestState]
    can: Abilities
    hints_allowed: bool
    speed: Speed
    winner: int | None
    rematch: str | None
    guide: Guide | None
    practice: PracticeState | None


class SheetRow(Struct):
    """A finished deal. `totals` are the scores after it."""

    number: int
    bidder: int
    bid: int
    trumps: str
    called: str
    partner: int | None
    made: bool
    tricks: list[int]
    points: list[int]
    totals: list[int]


class Sheet(Struct, tag="sheet"):
    """The running score sheet: sent on connecting and when it changes, ahead of the state."""

    rows: list[SheetRow]


class ChatLine(Struct, frozen=True):
    """`id` rises. A line with no `name` is the table's own notice, such as an undo."""

    id: int
    seat: int | None
    name: str | None
    text: str


class Chat(Struct, tag="chat"):
    """The latest lines: sent on connecting and when they change, ahead of the state."""

    lines: list[ChatLine]


class Invitation(Struct, tag="invitation"):
    """`url` is null while only this computer can reach the server; `can_share` can change that."""

    url: str | None
    can_share: bool


class HintChoice(Struct):
    """A move with its expected points and, for a bid, the chance of making it."""

    move: str
    points: float
    chance: float | None


class Hint(Struct, tag="hint"):
    """The expert's move and its reasons, good while the deal's `move_count` is unchanged."""

    move_count: int
    move: str
    lines: list[str]
    choices: list[HintChoice]


class Confirmed(Struct, tag="confirmed"):
    """The command is on disk. It follows the state that shows its effect."""

    id: str
    version: int


class Refused(Struct, tag="refused"):
    """The command changed nothing. `id` is null if it was unreadable, or a bot's move."""

    id: str | None
    cause: Cause
    reason: str


class Pong(Struct, tag="pong"):
    """The answer to a `ping`."""


class Closing(Struct, tag="closing"):
    """The last message of a socket that should not be opened again unasked."""

    reason: str


ServerMessage = State | Sheet | Chat | Invitation | Hint | Confirmed | Refused | Pong | Closing
