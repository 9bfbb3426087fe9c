"""Sent deals in the database, and the attempts at them."""

import asyncio
import hashlib

import msgspec

from lead.reviews.second_tries import practice_game
from lead.reviews.sent import Attempt, SentDeal
from lead.service import limits
from lead.service.codes import new_long_code
from lead.storage.database import as_json
from lead.storage.paging import NEWEST, Page, read_page
from lead.tables.commands import Speed
from lead.tables.game import Practice, Seat
from lead.tables.registry import TableRegistry
from lead.tables.store import insert_game

_ATTEMPTS = "SELECT number, player, name, game, moves FROM attempts WHERE sent = ?"


class SentDealStore:
    def __init__(self, registry: TableRegistry) -> None:
        self._registry = registry
        self._read = registry.database.read
        self._starting = asyncio.Lock()

    async def send(self, sent: SentDeal) -> str:
        """The deal's code. Sending it again gives the same one, so its results stay together."""
        terms = f"{sent.variant} {sent.level} {sent.dealer} {sent.seat} {sent.hands} "
        cards = hashlib.sha256(terms.encode() + sent.moves).digest()
        values = new_long_code(), sent.sender, cards, as_json(sent)
        insert = (
            "INSERT INTO sent_deals (code, sender, cards, deal) VALUES (?, ?, ?, ?)"
            " ON CONFLICT (sender, cards) DO UPDATE"
            " SET deal = json_set(deal, '$.name', json_extract(excluded.deal, '$.name'))"
        )
        await self._registry.database.write([(insert, values)])
        query = "SELECT code FROM sent_deals WHERE sender = ? AND cards = ?"
        code: str = self._read(query, sent.sender, cards)[0][0]
        return code

    async def withdraw(self, code: str) -> None:
        await self._registry.database.write([("DELETE FROM sent_deals WHERE code = ?", (code,))])

    def deal(self, code: str) -> SentDeal | None:
        rows = self._read("SELECT deal FROM sent_deals WHERE code = ?", code)
        return msgspec.json.decode(rows[0][0], type=SentDeal) if rows else None

    def sent_by(self, player: str, before: int = NEWEST) -> Page[tuple[str, SentDeal, int]]:
        """Each deal's code, the deal, and how many have finished it."""

        def listing(code: str, deal: str, results: int) -> tuple[str, SentDeal, int]:
            return code, msgspec.json.decode(deal, type=SentDeal), results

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

    def finished_attempts(self, code: str) -> list[Attempt]:
        query = f"{_ATTEMPTS} AND moves IS NOT NULL ORDER BY number DESC LIMIT ?"
        return [Attempt(*row) for row in self._read(query, code, limits.RESULTS_SHOWN)]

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

    async def start(self, code: str, sent: SentDeal, own: Seat, origin: str, speed: Speed) -> str:
        """The table at which to play. A first attempt counts from the moment that it is dealt."""
        player = own.owner
        assert player is not None
        async with self._starting:
            if table := self.table_in_play(code, player):
                return table
            is_first = not self.has_had_first_go(code, sent, player)
            (deal,) = sent.played().deals
            seats = [own if seat == sent.seat else Seat() for seat in range(sent.rules.players)]
            practice = Practice(
                "sent", origin, (0,) * len(seats), compared_with=code if is_first else None
            )
            game = practice_game(deal, seats, sent.level, practice)
            game.speed = speed
            statements = insert_game(table := self._registry.games.unused_code(), game)
            if is_first:
                insert = "INSERT INTO attempts (sent, player, name, game) VALUES (?, ?, ?, ?)"
                statements.append((insert, (code, player, own.name, table)))
            await self._registry.database.write(statements)
            return table
