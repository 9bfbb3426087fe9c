"""A table's chat: what people say, and the table's own notices, which are kept as facts."""

import unicodedata
from collections.abc import Sequence
from typing import Literal

from msgspec import Struct

from lead.phrases import _
from lead.service import limits
from lead.service.refusal import Refusal
from lead.tables.messages import ChatLine

Notice = Literal[
    "hints on",
    "hints off",
    "renamed",
    "removed",
    "stand-in",
    "back",
    "left",
    "bot took over",
    "undone",
    "undo refused",
    "undo overtaken",
    "claim refused",
    "claim lapsed",
    "seat taken",
    "seat moved",
    "rematch",
    "invitation used",
    "returned",
    "return refused",
]
NOTICES: dict[Notice, str] = {
    "hints on": _("Hints are now allowed."),
    "hints off": _("Hints are now off."),
    "renamed": _("New name for {other}: {name}."),
    "removed": _("{name} removed {other} from the table."),
    "stand-in": _("A bot now plays for {name}."),
    "back": _("{name} came back."),
    "left": _("{name} left the table."),
    "bot took over": _("{name} left the match, and a bot took the seat."),
    "undone": _("{name} took back a move."),
    "undo refused": _("{name} said no to the undo by {other}."),
    "undo overtaken": _("Play went on, so the undo by {name} is off."),
    "claim refused": _("{name} said no to the request for a seat by {other}."),
    "claim lapsed": _("{other} asked for a seat, but has gone."),
    "seat taken": _("{other} took the seat of {name}."),
    "seat moved": _("The seat of {name} moved to another browser."),
    "rematch": _("{name} has opened a rematch."),
    "invitation used": _("The host’s invitation for {name} was used on another device."),
    "returned": _("The table agreed, and {name} plays on from another device."),
    "return refused": _("{name} said no to the new device of {other}."),
}


def unnamed(seat: int) -> str:
    """What others see of somebody who has not given a name."""
    return _("Player {number}", number=seat + 1)


def in_sentences(names: Sequence[str]) -> list[str]:
    """Isolated, so that a right-to-left name does not reorder the words around it."""
    return [f"\u2068{name}\u2069" if name else unnamed(seat) for seat, name in enumerate(names)]


class StoredLine(Struct, frozen=True, omit_defaults=True):
    """What `seat` said under `name`, or a `notice` about it and perhaps some `other` person.

    The players are kept so that the line can go when either is deleted. Format 1 had no players,
    and kept its notices as English `text`, with no seat.
    """

    id: int
    seat: int | None
    name: str | None
    text: str = ""
    notice: Notice | None = None
    other: str = ""
    player: str | None = None
    other_player: str | None = None

    def shown(self) -> ChatLine:
        name = None if self.seat is None else self.name or unnamed(self.seat)
        if self.notice is None:
            return ChatLine(self.id, self.seat, name, self.text)
        words = NOTICES[self.notice].format(name=name, other=self.other)
        return ChatLine(self.id, None, None, words)


def clean_line(typed: str) -> str:
    printable = "".join(" " if unicodedata.category(c) == "Cc" else c for c in typed)
    line = " ".join(printable.split())
    if not line:
        raise Refusal(_("Type something to say."), "unreadable")
    if len(line) > limits.CHAT_LENGTH:
        reason = _("A line of chat can have {most} characters at most.", most=limits.CHAT_LENGTH)
        raise Refusal(reason, "limit")
    return line
