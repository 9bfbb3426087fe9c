"""Pads in the database. Each takes one change at a time: check, commit, and only then answer."""

import asyncio
import logging
from collections.abc import Callable
from datetime import UTC, datetime
from typing import ClassVar, NamedTuple
from weakref import WeakValueDictionary

import msgspec

from lead.pads.pad import Pad, PadSheet, add_up
from lead.phrases import _
from lead.rules.options import Rules
from lead.service.codes import new_long_code, receipt_for
from lead.service.refusal import Refusal
from lead.storage.database import Database, Statement, as_json
from lead.storage.paging import NEWEST, Page, read_page

NO_PAD = _("There is no score pad at this address. It may be mistyped, or the pad was removed.")
READ_ONLY = _("Only the browser that started this score pad can change it.")
STALE = _(
    "The pad was changed in another tab, so this was not saved. Check the scores and try again."
)
ARRIVED = _("Your first save did arrive, without what you changed since. Save again to correct it.")
DAMAGED = _("This score pad is damaged and cannot be read. It can be removed on the home page.")
_UNREADABLE = (msgspec.DecodeError, TypeError, ValueError)
_LISTED = "code, CAST(listing AS BLOB), json_valid(pad)"

logger = logging.getLogger(__name__)


class PadListing(msgspec.Struct):
    """A line of the home page, which is up before the kernel is ready to add anything.

    The players are in the order in which they sit.
    """

    code: str
    rules: Rules
    names: list[str]
    totals: tuple[int, ...]
    winner: int | None
    deals: int
    updated: datetime
    is_damaged: ClassVar[bool] = False

    def __post_init__(self) -> None:
        self.rules.seat(self.winner or 0)
        if not len(self.names) == len(self.totals) == self.rules.players:
            raise ValueError(f"A name and a total are due for {self.rules.players} players")


class DamagedPad(NamedTuple):
    """If only its listing is damaged, it `can_open`, and its next change mends it."""

    code: str
    can_open: bool
    is_damaged: bool = True


class PadHead(NamedTuple):
    """What can be known of a pad without reading its deals."""

    owner: str
    version: int


class NextPad(NamedTuple):
    code: str
    is_by_same_scorer: bool


class PadForm(NamedTuple):
    """A form as it was sent.

    It was drawn for `version` of the pad, and `token` is its own however often it is edited.
    `content` is any text that is the same when it is sent again unchanged, and only then.
    """

    version: int | None
    content: str
    token: str = ""


class FirstSaveArrived(Refusal):
    """The form has been saved, as change number `version`, and then edited and sent again."""

    def __init__(self, version: int) -> None:
        super().__init__(ARRIVED, "stale")
        self.version = version


class PadStore:
    def __init__(self, database: Database) -> None:
        self._database = database
        self._locks: WeakValueDictionary[str, asyncio.Lock] = WeakValueDictionary()
        self._unreadable: set[str] = set()
        self._logged: set[str] = set()

    def head(self, code: str) -> PadHead | None:
        rows = self._database.read("SELECT owner, version FROM pads WHERE code = ?", code)
        return PadHead(*rows[0]) if rows else None

    def sheet(self, code: str) -> PadSheet | None:
        """The pad, added up: work for the queue."""
        rows = self._database.read("SELECT CAST(pad AS BLOB) FROM pads WHERE code = ?", code)
        try:
            return add_up(msgspec.json.decode(rows[0][0], type=Pad)) if rows else None
        except _UNREADABLE as error:
            self._unreadable.add(code)
            self._log_damage(code, error)
            raise Refusal(DAMAGED, "damaged") from None

    def listings(
        self, player: str, *, finished: bool, before: int = NEWEST
    ) -> Page[PadListing | DamagedPad]:
        query = f"SELECT position, {_LISTED} FROM pads WHERE owner = ? AND finished = ?"
        return read_page(self._database, query, [player, finished], self._listing, before)

    def listing(self, code: str) -> PadListing | DamagedPad | None:
        rows = self._database.read(f"SELECT {_LISTED} FROM pads WHERE code = ?", code)
        return self._listing(*rows[0]) if rows else None

    def latest(self, player: str) -> str:
        """The code of the pad that they last changed. It is empty if they have none."""
        query = (
            "SELECT position, code FROM pads WHERE owner = ? AND finished = ?"
            " ORDER BY position DESC LIMIT 1"
        )
        rows = (row for each in (False, True) for row in self._database.read(query, player, each))
        code: str = max(rows, default=(0, ""))[1]
        return code

    def next_pad(self, code: str) -> NextPad | None:
        """Where the scoring went on. Someone else's copy counts until the original is changed."""
        query = """
            SELECT next.code, next.owner = this.owner AS is_same
            FROM pads AS this JOIN pads AS next ON next.follows = this.code
            WHERE this.code = ? AND (is_same OR next.position > this.position)
            ORDER BY is_same DESC, next.position DESC LIMIT 1
        """
        rows = self._database.read(query, code)
        return NextPad(*rows[0]) if rows else None

    async def open(self, pad: Pad, content: str, follows: str = "") -> str:
        """Stores a new pad, unless a form with this `content` has, and returns its code."""
        receipt = receipt_for(pad.owner, content)
        async with self.lock(pad.owner):
            if (code := self._changed_by(receipt)) is None:
                code = new_long_code()
                statements = await self._database.work.run(save_pad, code, pad, receipt)
                link = "UPDATE pads SET follows = (SELECT code FROM pads WHERE code = ?)"
                await self._database.write(
                    [*statements, (f"{link} WHERE code = ?", (follows, code))]
                )
        return code

    async def change(
        self, code: str, player: str, form: PadForm, edit: Callable[[PadSheet], None]
    ) -> None:
        """Makes the form's edit of the sheet's pad, unless it has been made."""
        receipts = [receipt_for(player, f"{code} {form.version} {form.content}")]
        if form.token:
            receipts.append(receipt_for(player, f"{code} {form.version} token {form.token}"))

        def edited() -> list[Statement]:
            sheet = self.sheet(code)
            if sheet is None:
                raise Refusal(NO_PAD)
            sheet.pad.version += 1
            edit(sheet)
            return save_pad(code, sheet.pad, *receipts)

        async with self.lock(code):
            version = self._owned(code, player).version
            if self._changed_by(receipts[0]):
                return
            if form.version is not None and self._changed_by(receipts[-1]):
                raise FirstSaveArrived(form.version + 1)
            if form.version != version:
                raise Refusal(STALE, "stale")
            await self._database.write(await self._database.work.run(edited))
            self._unreadable.discard(code)

    async def remove(self, code: str, player: str) -> None:
        async with self.lock(code):
            if self.head(code):
                self._owned(code, player)
                await self._database.write([("DELETE FROM pads WHERE code = ?", (code,))])

    def lock(self, key: str) -> asyncio.Lock:
        return self._locks.setdefault(key, asyncio.Lock())

    def _owned(self, code: str, player: str) -> PadHead:
        head = self.head(code)
        if head is None or head.owner != player:
            raise Refusal(NO_PAD if head is None else READ_ONLY)
        return head

    def _changed_by(self, receipt: bytes) -> str | None:
        rows = self._database.read("SELECT code FROM pad_receipts WHERE receipt = ?", receipt)
        return rows[0][0] if rows else None

    def _listing(self, code: str, text: bytes, is_whole: bool) -> PadListing | DamagedPad:
        can_open = is_whole and code not in self._unreadable
        try:
            if not can_open:
                raise ValueError("its deals cannot be read")
            return msgspec.json.decode(text, type=PadListing)
        except _UNREADABLE as error:
            self._log_damage(code, error)
            return DamagedPad(code, can_open)

    def _log_damage(self, code: str, error: Exception) -> None:
        """Once, so that a page that keeps asking cannot flood the log."""
        if code not in self._logged:
            self._logged.add(code)
            logger.error("Score pad %s is damaged: %s", code, error)


def save_pad(code: str, pad: Pad, *receipts: bytes) -> list[Statement]:
    sheet, order = add_up(pad), pad.terms.order
    listing = PadListing(
        code=code,
        rules=pad.rules,
        names=[pad.terms.names[player] for player in order],
        totals=tuple(sheet.totals[player] for player in order),
        winner=None if sheet.winner is None else order.index(sheet.winner),
        deals=len(sheet.counted),
        updated=datetime.now(UTC),
    )
    upsert = """
        INSERT INTO pads (code, owner, version, finished, listing, pad) VALUES (?, ?, ?, ?, ?, ?)
        ON CONFLICT (code) DO UPDATE SET
            position = (SELECT max(position) + 1 FROM pads), version = excluded.version,
            finished = excluded.finished, listing = excluded.listing, pad = excluded.pad
    """
    is_finished = sheet.winner is not None
    return [
        (upsert, (code, pad.owner, pad.version, is_finished, as_json(listing), as_json(pad))),
        *(("INSERT INTO pad_receipts VALUES (?, ?)", (receipt, code)) for receipt in receipts),
    ]
