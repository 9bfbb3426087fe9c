"""Pads in the database. Each takes one change at a time: check, commit, and only then answer."""

import asyncio
from collections.abc import Callable
from datetime import UTC, datetime
from weakref import WeakValueDictionary

import msgspec

from lead.pads.pad import Pad, add_up
from lead.rules.outcome import Outcome
from lead.service import limits
from lead.service.codes import new_long_code, receipt_for
from lead.service.refusal import Refusal
from lead.storage.database import Database, Statement, as_json
from lead.storage.paging import NEWEST, Page, read_page

NO_PAD = "There is no score pad at this address. It may be mistyped, or the pad was removed."
READ_ONLY = "Only the browser that started this score pad can change it."
STALE = "The pad was changed in another tab, so this was not saved. Check the scores and try again."


class PadListing(msgspec.Struct):
    """A line of the home page, which is up before the kernel is ready to add anything."""

    code: str
    names: list[str]
    totals: tuple[int, ...]
    winner: int | None
    deals: int
    variant: str
    target: int
    updated: datetime


class PadStore:
    """A `request` is any text that is the same when a form is sent again, and only then."""

    def __init__(self, database: Database) -> None:
        self._database = database
        self._locks: WeakValueDictionary[str, asyncio.Lock] = WeakValueDictionary()

    def load(self, code: str) -> Pad | None:
        rows = self._database.read("SELECT pad FROM pads WHERE code = ?", code)
        return msgspec.json.decode(rows[0][0], type=Pad) if rows else None

    def version(self, code: str) -> int | None:
        rows = self._database.read("SELECT version FROM pads WHERE code = ?", code)
        return rows[0][0] if rows else None

    def listings(self, player: str, before: int = NEWEST) -> Page[PadListing]:
        query = "SELECT position, listing FROM pads WHERE owner = ?"
        decode = msgspec.json.Decoder(PadListing).decode
        return read_page(self._database, query, [player], decode, before)

    async def open(self, pad: Pad, request: str) -> str:
        """Stores a new pad and returns its code."""
        receipt = receipt_for(pad.owner, request)
        async with self._lock(pad.owner):
            if (code := self._changed_by(receipt)) is None:
                code = new_long_code()
                await self._save(code, pad, receipt)
        return code

    async def change(
        self, code: str, player: str, version: int | None, request: str, edit: Callable[[Pad], None]
    ) -> None:
        """Makes an edit that was meant for `version` of the pad, unless it has been made."""
        receipt = receipt_for(player, f"{code} {version} {request}")
        async with self._lock(code):
            pad = self._owned(code, player)
            if self._changed_by(receipt):
                return
            if version != pad.version:
                raise Refusal(STALE, "stale")
            pad.version += 1
            await asyncio.to_thread(edit, pad)
            await self._save(code, pad, receipt)

    async def remove(self, code: str, player: str) -> None:
        async with self._lock(code):
            if self.version(code) is not None:
                self._owned(code, player)
                await self._database.write([("DELETE FROM pads WHERE code = ?", (code,))])

    async def _save(self, code: str, pad: Pad, receipt: bytes) -> None:
        """A long pad is added up off the event loop, so that it holds up no table."""
        await self._database.write(await asyncio.to_thread(save_pad, code, pad, receipt))

    def _lock(self, key: str) -> asyncio.Lock:
        return self._locks.setdefault(key, asyncio.Lock())

    def _owned(self, code: str, player: str) -> Pad:
        pad = self.load(code)
        if pad is None or pad.owner != player:
            raise Refusal(NO_PAD if pad is None else READ_ONLY)
        return pad

    def _changed_by(self, receipt: bytes) -> str | None:
        rows = self._database.read("SELECT code FROM pad_receipts WHERE receipt = ?", receipt)
        return rows[0][0] if rows else None


def add_deal(pad: Pad, outcome: Outcome) -> None:
    if len(pad.entries) >= limits.PAD_DEALS:
        raise Refusal(f"A score pad holds {limits.PAD_DEALS} deals at most.", "limit")
    if (winner := add_up(pad).winner) is not None:
        name = pad.terms.names[winner]
        raise Refusal(f"{name} has already won. To play on, raise the target.", "illegal")
    pad.add(outcome)


def save_pad(code: str, pad: Pad, receipt: bytes) -> list[Statement]:
    sheet, terms = add_up(pad), pad.terms
    listing = PadListing(
        code=code,
        names=terms.names,
        totals=sheet.totals,
        winner=sheet.winner,
        deals=len(sheet.counted),
        variant=terms.variant,
        target=terms.target,
        updated=datetime.now(UTC),
    )
    upsert = """
        INSERT INTO pads (code, owner, version, listing, pad) VALUES (?, ?, ?, ?, ?)
        ON CONFLICT (code) DO UPDATE SET
            position = (SELECT max(position) + 1 FROM pads),
            version = excluded.version, listing = excluded.listing, pad = excluded.pad
    """
    return [
        (upsert, (code, pad.owner, pad.version, as_json(listing), as_json(pad))),
        ("INSERT INTO pad_receipts VALUES (?, ?)", (receipt, code)),
    ]
