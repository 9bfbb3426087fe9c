"""What a table tells a person. Moves and cards are move text: `pass`, `7`, `S`, `AS`, `TH`."""

from typing import Literal

from msgspec import Struct

from lead.rules.options import Rules
from lead.service.refusal import Cause
from lead.tables.commands import Speed
from lead.tables.guide.messages import Guide
from lead.tables.hint_message import ShownHint

Stage = Literal["lobby", "playing", "finished"]
Assistance = Literal["undo", "hints", "play-out"]
PracticeKind = Literal["retry", "sent"]
RequestKind = Literal["undo", "claim", "return"]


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


class ClaimedTricks(Struct):
    """The hand with which `seat` claimed the rest of the deal: a trick for each card."""

    seat: int
    cards: list[str]


class DealState(Struct):
    """The deal as one seat, or a watcher, may know it.

    `legal` is empty off turn. While `collecting`, `trick` is the one just finished and nobody
    may move. `partner` is set once this seat knows it, and `partner_public` once all do.
    `counted` is the tricks towards the bid, null while that would give the partner away.
    A `claimed` deal is over, and while `collecting` the hand is shown in place of its last trick.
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
    claimed: ClaimedTricks | None


class SeatState(Struct):
    """`bot` is the level playing the seat: a bot's own, or that of a person's stand-in.

    `named` is false for a person who has given no name. `awaited` means that the table waits for
    them. The `can_` fields say what the receiver may do to this seat.
    """

    kind: Literal["empty", "person", "bot"]
    name: str
    named: bool
    bot: str | None
    present: bool
    awaited: bool
    idle: bool
    ready: bool
    score: int
    assisted: list[Assistance]
    can_vacate: bool
    can_hand_to_bot: bool
    can_claim: bool
    why_no_claim: str | None


class RequestState(Struct):
    """Something that waits for consent: `name` asks to undo the move of `seat`, or to have it.

    A `return` is asked by the seat's own player, on a device that came by the host's invitation.
    """

    id: int
    kind: RequestKind
    name: str
    seat: int
    waiting_for: list[int]
    yours: bool
    can_answer: bool
    can_agree: bool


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
    ask_return: bool
    claim_tricks: bool


class Reasons(Struct):
    """Why not, for those of the `Abilities` whose absence the page explains."""

    sit: str | None
    start: str | None
    ready: str | None
    undo: str | None
    play_out: str | None
    say: str | None
    hint: str | None
    ask_return: str | None


class TableTerms(Struct):
    """What was chosen for the table, and what follows from it."""

    rules: Rules
    level: str
    hand_size: int
    leftover_count: int
    partner_counts: bool


class PracticeState(Struct):
    """One old deal played again. If `compared`, it is a first attempt at a sent deal.

    `earlier_points` is what the seat scored before. `origin` is the path to go back to, null for
    a watcher, and null with `origin_is_gone` once there is nothing there.
    """

    kind: PracticeKind
    compared: bool
    earlier_points: int | None
    earlier_was_own: bool
    origin: str | None
    origin_is_gone: bool


class TableState(Struct, tag="state"):
    """The whole table, for one receiver. `you` is null for a watcher.

    `solo` means one person among bots. `rematch` is the code of the table that follows this one.
    `next_level` is offered to somebody who has beaten the bots. `returning_to` is the seat of a
    watcher who owns it, but may not see its hand yet.
    """

    version: int
    stage: Stage
    terms: TableTerms
    you: int | None
    returning_to: int | None
    host: int | None
    solo: bool
    seats: list[SeatState]
    watchers: int
    deal: DealState | None
    requests: list[RequestState]
    can: Abilities
    why_not: Reasons
    hints_allowed: bool
    speed: Speed
    winner: int | None
    next_level: str | None
    rematch: str | None
    guide: Guide | None
    practice: PracticeState | None


class SheetRow(Struct):
    """A finished deal. `totals` are the scores after it, and a bot moved in `bot_seats`."""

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
    bot_seats: list[int]


class SheetRows(Struct, tag="sheet"):
    """Rows to add to the score sheet, ahead of the state: on connecting, the latest ones."""

    rows: list[SheetRow]


class ChatLine(Struct, frozen=True):
    """`id` rises. A line with no `name` is the table's own notice, such as an undo."""

    id: int
    seat: int | None
    name: str | None
    text: str


class Chat(Struct, tag="chat"):
    """Lines to add to the chat, ahead of the state: on connecting, all that are kept."""

    lines: list[ChatLine]


class Invitation(Struct, tag="invitation"):
    """`url` is null while only this computer can reach the server.

    `was_shared` tells the person at that computer that a restart has shut their friends out.
    """

    url: str | None
    was_shared: bool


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
    """The last message of a socket that should not be opened again unasked.

    `build` is set if the page is from another version of Lead: reloading brings this one.
    """

    reason: str
    build: str | None = None


ServerMessage = (
    TableState | SheetRows | Chat | Invitation | ShownHint | Confirmed | Refused | Pong | Closing
)
