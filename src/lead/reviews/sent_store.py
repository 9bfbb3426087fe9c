"""Sent deals in the database, and the attempts at them."""

import asyncio
import hashlib
import logging
from collections.abc import Iterator
from contextlib import contextmanager, suppress
from dataclasses import replace
from typing import NamedTuple

import msgspec

from lead.phrases import _
from lead.reviews.finished import FinishedDeals
from lead.reviews.sent import Attempt, SentDeal
from lead.service import limits
from lead.service.codes import new_long_code
from lead.service.refusal import Refusal
from lead.storage.database import as_json
from lead.storage.paging import NEWEST, Page, read_page
from lead.tables.game import Practice
from lead.tables.registry import TableRegistry
from lead.tables.store import insert_game

_ATTEMPTS = "SELECT number, player, name, game, moves FROM attempts WHERE sent = ?"
NAMES_LISTED = 4

logger = logging.getLogger(__name__)


class DamagedSentDeal(Refusal):
    def __init__(self) -> None:
        reason = _("This deal is damaged. Its sender can send it again, or withdraw it.")
        super().__init__(reason, "damaged")


class SentListing(NamedTuple):
    """`deal` is None if it is damaged. `friends` are the latest of the `results` who finished."""

    code: str
    deal: SentDeal | None
    results: int
    friends: list[str]


class SentDealStore:
    def __init__(self, registry: TableRegistry) -> None:
        self._registry = registry
        self._read = registry.database.read
        self._starting = asyncio.Lock()

    async def send(self, sent: SentDeal) -> str:
        """The deal's code. Sending it again gives the same one, so its results stay together."""
        terms = f"{sent.rules.variant} {sent.level} {sent.dealer} {sent.seat} {sent.hands} "
        key = sent.sender, hashlib.sha256(terms.encode() + sent.moves).digest()
        query = "SELECT code FROM sent_deals WHERE sender = ? AND cards = ?"
        for (code,) in self._read(query, *key):
            with suppress(DamagedSentDeal):
                sent = msgspec.structs.replace(self.deal(code) or sent, name=sent.name)
        insert = (
            "INSERT INTO sent_deals (code, sender, cards, deal) VALUES (?, ?, ?, ?)"
            " ON CONFLICT (sender, cards) DO UPDATE SET deal = excluded.deal"
        )
        await self._registry.database.write([(insert, (new_long_code(), *key, as_json(sent)))])
        return str(self._read(query, *key)[0][0])

    async def withdraw(self, code: str) -> None:
        await self._registry.database.write([("DELETE FROM sent_deals WHERE code = ?", (code,))])

    def sender_of(self, code: str) -> str | None:
        """Known even if the deal is damaged."""
        rows = self._read("SELECT sender FROM sent_deals WHERE code = ?", code)
        return rows[0][0] if rows else None

    def deal(self, code: str) -> SentDeal | None:
        """One that can be played, or else `DamagedSentDeal`."""
        rows = self._read("SELECT deal FROM sent_deals WHERE code = ?", code)
        if not rows:
            return None
        with _noticing_damage(code):
            sent = msgspec.json.decode(rows[0][0], type=SentDeal)
            sent.played()
        return sent

    def play_of(self, code: str, sent: SentDeal, attempt: Attempt | None) -> FinishedDeals:
        with _noticing_damage(code):
            return sent.played(attempt)

    def sent_by(self, player: str, before: int = NEWEST) -> Page[SentListing]:
        def listing(code: str, stored: str, results: int) -> SentListing:
            friends = [each.name for each in self.finished_attempts(code, NAMES_LISTED)]
            deal = None
            with suppress(DamagedSentDeal), _noticing_damage(code):
                deal = msgspec.json.decode(stored, type=SentDeal)
            return SentListing(code, deal, results, friends)

        query = (
            "SELECT position, code, deal, (SELECT count(moves) FROM attempts WHERE sent = code)"
            " FROM sent_deals WHERE sender = ?"
        )
        return read_page(self._registry.database, query, [player], listing, before)

    def attempt_by(self, code: str, player: str) -> Attempt | None:
        rows = self._read(f"{_ATTEMPTS} AND player = ?", code, player)
        return Attempt(*rows[0]) if rows else None

    def attempt_numbered(self, code: str, number: int) -> Attempt | None:
        rows = self._read(f"{_ATTEMPTS} AND number = ?", code, number)
        return Attempt(*rows[0]) if rows else None

    def finished_attempts(self, code: str, most: int = limits.RESULTS_SHOWN) -> list[Attempt]:
        query = f"{_ATTEMPTS} AND moves IS NOT NULL ORDER BY number DESC LIMIT ?"
        return [Attempt(*row) for row in self._read(query, code, most)]

    def table_in_play(self, code: str, player: str) -> str | None:
        """Where the player's first attempt is under way, unless they finished or removed it."""
        attempt = self.attempt_by(code, player)
        if attempt is None or attempt.moves is not None:
            return None
        return attempt.table if self._registry.games.is_listed(attempt.table, player) else None

    def has_had_first_go(self, code: str, sent: SentDeal, player: str) -> bool:
        """Only then may they see the cards and the results."""
        if player in sent.insiders:
            return True
        return self.attempt_by(code, player) is not None and not self.table_in_play(code, player)

    async def start(self, code: str, sent: SentDeal, player: str, name: str, origin: str) -> str:
        """The table at which to play. A first attempt counts from the moment that it is dealt."""
        games = self._registry.games
        # Two tabs must not both be dealt the first attempt.
        async with self._starting:
            if table := self.table_in_play(code, player):
                return table
            is_first = not self.has_had_first_go(code, sent, player)
            played = replace(sent.played(), names=sent.names(name))
            scores = (0,) * sent.rules.players
            practice = Practice("sent", origin, scores, compared_with=code if is_first else None)
            game = played.practice_game(played.deals[0], sent.seat, player, practice)
            game.speed = games.latest_speed(player)
            statements = insert_game(table := games.unused_code(), game)
            if is_first:
                insert = "INSERT INTO attempts (sent, player, name, game) VALUES (?, ?, ?, ?)"
                statements.append((insert, (code, player, name, table)))
            await self._registry.database.write(statements)
            return table


@contextmanager
def _noticing_damage(code: str) -> Iterator[None]:
    try:
        yield
    except (ValueError, TypeError, LookupError, msgspec.DecodeError) as error:
        logger.error("The sent deal %s is damaged: %s", code, error)
        raise DamagedSentDeal from error
