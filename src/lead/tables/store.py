"""Games in the database. A move writes only its own deal, however long the match is."""

import logging
import time
from collections.abc import Iterator
from contextlib import contextmanager, suppress
from datetime import UTC, datetime
from typing import NamedTuple, Self

import msgspec

from lead.phrases import _
from lead.rules.deal import Deal
from lead.rules.moves import MOVES
from lead.rules.notation import write_hand
from lead.rules.options import Rules
from lead.service.codes import new_code
from lead.service.refusal import Refusal
from lead.service.work import paced
from lead.storage.database import Database, Statement, as_json
from lead.storage.paging import NEWEST, PAGE_LENGTH, Page, read_page
from lead.tables.commands import USUAL_SPEED, Speed
from lead.tables.game import Game
from lead.tables.listings import DamagedListing, Listing, awaited_players, listings
from lead.tables.messages import Stage

# SQLite would otherwise look through all of a player's listings.
_BY_CODE = "listings INDEXED BY listings_by_code"
_NEWEST_FIRST = """
    SELECT position, code, CAST(listing AS BLOB) FROM listings WHERE player = ? AND finished = ?
"""
# A move rewrites its game's row anyway, and an index by these would double what it writes.
_AWAITED_FIRST = """
    SELECT * FROM (
        SELECT (is_awaited << 56) + played_at + position AS position,
            code, CAST(listing AS BLOB), is_awaited, played_at
        FROM (
            SELECT *, instr(awaited, json_quote(player)) > 0 AS is_awaited
            FROM listings JOIN games USING (code) WHERE player = ? AND finished = ?
        )
    ) WHERE true
"""

logger = logging.getLogger(__name__)


class DamagedMatch(Refusal):
    """What is stored of a match cannot be read, or does not fit together."""

    def __init__(self, code: str) -> None:
        reason = _("This match is damaged and cannot be opened. Remove it on the home page.")
        super().__init__(reason, "damaged")
        self.code = code


@contextmanager
def damage_in(code: str) -> Iterator[None]:
    """Round whatever makes sense of a match's rows."""
    try:
        yield
    except (msgspec.DecodeError, ValueError, TypeError, LookupError) as error:
        logger.error("The stored match %s is damaged: %s", code, error)
        raise DamagedMatch(code) from error


class StoredDeal(NamedTuple):
    """`hands` are hand text, parted by spaces, and `moves` have a move number in each byte."""

    dealer: int
    hands: str
    moves: bytes

    @classmethod
    def of(cls, deal: Deal) -> Self:
        return cls(deal.dealer, " ".join(map(write_hand, deal.dealt)), bytes(deal.history))

    def restore(self, rules: Rules, scores: tuple[int, ...]) -> Deal:
        """On its own, outside any match."""
        deal = Deal(rules, self.dealer, hands=self.hands.split())
        deal.scores = scores
        for move in self.moves:
            deal.play(MOVES[move])
        return deal


class GameStore:
    """Reads games. Changes are made of the statements below, given to `database.write`."""

    def __init__(self, database: Database) -> None:
        self.database = database

    def has(self, code: str) -> bool:
        return bool(self.database.read("SELECT 1 FROM games WHERE code = ?", code))

    def unused_code(self) -> str:
        while self.has(code := new_code()):
            pass
        return code

    def load(self, code: str) -> Game | None:
        """It grows with the match, so it is for the work queue."""
        with self.database.snapshot():
            game, rows = self.without_cards(code), self.deal_rows(code)
        if game is None:
            return None
        with damage_in(code):
            if [row[0] for row in rows] != list(range(game.deal_count)):
                raise ValueError(f"Not all of its {game.deal_count} deals are there")
            for row in paced(rows):
                _add_deal(game, *row)
        return game

    def deal_rows(self, code: str, start: int = 0) -> list[tuple[int, int, bytes, bytes, bytes]]:
        """The number, dealer, hands, moves and bots' seats of each deal from `start` on."""
        query = (
            "SELECT number, dealer, CAST(hands AS BLOB), moves, bot_seats FROM deals"
            " WHERE code = ? AND number >= ? ORDER BY number"
        )
        return self.database.read(query, code, start)

    def without_cards(self, code: str) -> Game | None:
        """The people and their choices, with a match in which nothing has been dealt."""
        # As bytes, because SQLite refuses to hand over text that is not UTF-8.
        rows = self.database.read("SELECT CAST(game AS BLOB) FROM games WHERE code = ?", code)
        with damage_in(code):
            return msgspec.json.decode(rows[0][0], type=Game) if rows else None

    def add_last_deal(self, code: str, game: Game) -> None:
        """To a game without its cards: enough to tell whose turn it is, whatever its length."""
        with suppress(DamagedMatch), damage_in(code):
            for row in self.deal_rows(code, game.deal_count - 1):
                _add_deal(game, *row)

    async def note_awaited(self, code: str, game: Game) -> None:
        """Format 1 did not store it. A match still opens when nothing can be written."""
        awaited = _awaited(game)
        if self.database.read("SELECT 1 FROM games WHERE code = ? AND awaited != ?", code, awaited):
            with suppress(Refusal):
                update = "UPDATE games SET awaited = ? WHERE code = ?"
                await self.database.write([(update, (awaited, code))])

    def has_receipt(self, code: str, receipt: bytes) -> bool:
        query = "SELECT 1 FROM receipts WHERE code = ? AND receipt = ?"
        return bool(self.database.read(query, code, receipt))

    def is_listed(self, code: str, player: str) -> bool:
        query = f"SELECT 1 FROM {_BY_CODE} WHERE code = ? AND player = ?"
        return bool(self.database.read(query, code, player))

    def stage(self, code: str, game: Game) -> Stage:
        """Of a game without its cards."""
        if self.database.read("SELECT 1 FROM listings WHERE code = ? AND finished", code):
            return "finished"
        return "playing" if game.deal_count else "lobby"

    def latest_listing(self, player: str) -> Listing | None:
        return next(iter(self._recent_listings(player, length=1)), None)

    def companions(self, player: str) -> list[str]:
        """The names of the people that they have played with lately, the latest first."""
        codes = (listing.code for listing in self._recent_listings(player, PAGE_LENGTH))
        query = f"""
            SELECT name FROM {_BY_CODE} JOIN players ON players.id = player
            WHERE code = ? AND player != ? AND name != ''
        """
        rows = (row for code in codes for row in self.database.read(query, code, player))
        return list(dict.fromkeys(name for (name,) in rows))

    def latest_speed(self, player: str) -> Speed:
        """A new table starts at the speed of its founder's last."""
        latest = self.latest_listing(player)
        return latest.speed if latest else USUAL_SPEED

    def listings(
        self, player: str, *, finished: bool, before: int = NEWEST
    ) -> Page[Listing | DamagedListing]:
        """Those that wait for the player, and then the others; of each, the last played first."""
        query = _NEWEST_FIRST if finished else _AWAITED_FIRST
        return read_page(self.database, query, (player, finished), _listing, before)

    def _recent_listings(self, player: str, length: int) -> list[Listing]:
        pages = (
            read_page(self.database, _NEWEST_FIRST, (player, finished), _listing, NEWEST, length)
            for finished in (False, True)
        )
        whole = (each for page in pages for each in page.listings if isinstance(each, Listing))
        return sorted(whole, key=lambda listing: listing.updated.timestamp(), reverse=True)


def _add_deal(
    game: Game, number: int, dealer: int, hands: bytes, moves: bytes, bot_seats: bytes
) -> None:
    deal = game.match.next_deal(hands.decode().split(), dealer)
    if game.practice:
        deal.scores = game.practice.scores
    for move in moves:
        deal.play(MOVES[move])
    game.bot_seats[number] = bytes(map(game.rules.seat, bot_seats))


def _listing(
    code: str, row: bytes, is_awaited: int = 0, played_at: int = 0
) -> Listing | DamagedListing:
    try:
        with damage_in(code):
            listing = msgspec.json.decode(row, type=Listing)
    except DamagedMatch:
        return DamagedListing(code)
    listing.is_awaited = bool(is_awaited)
    if played_at:
        listing.updated = datetime.fromtimestamp(played_at / 1e6, UTC)
    return listing


def _microseconds() -> int:
    return time.time_ns() // 1000


def _awaited(game: Game) -> str:
    return msgspec.json.encode(awaited_players(game)).decode()


def insert_game(code: str, game: Game) -> list[Statement]:
    return [
        (
            "INSERT INTO games VALUES (?, ?, ?, ?)",
            (code, as_json(game), _awaited(game), _microseconds()),
        ),
        *(save_deal(code, game, number) for number in range(len(game.match.deals))),
        *save_listings(code, game),
    ]


def save_change(
    code: str, game: Game, stored: str, *, relist: bool = False, is_new_deal: bool = False
) -> list[Statement]:
    """`stored` is the game as JSON. A game that has no players left is deleted."""
    if not game.owners:
        return [("DELETE FROM games WHERE code = ?", (code,))]
    has_moved, last = game.cards_version == game.version, game.deal_count - 1
    played_at = _microseconds() if has_moved or relist else None
    update = """
        UPDATE games SET game = ?, awaited = ?, played_at = coalesce(?, played_at) WHERE code = ?
    """
    statements: list[Statement] = [(update, (stored, _awaited(game), played_at, code))]
    if has_moved:
        statements.append((save_deal if is_new_deal else _save_moves)(code, game, last))
        statements += save_attempt(code, game)
    return statements + (save_listings(code, game) if relist else [])


def save_rewritten(code: str, game: Game, owners_before: dict[str, int]) -> list[Statement]:
    """For a game with only its last deal. Its listings keep their dates and their places."""
    statements = save_change(code, game, as_json(game))
    listed = "WHERE code = ? AND player = ?"
    for player, seat in owners_before.items():
        if (owner := game.seats[seat].owner) is None:
            statements.append((f"DELETE FROM {_BY_CODE} {listed}", (code, player)))
        elif owner != player:
            statements.append((f"UPDATE {_BY_CODE} SET player = ? {listed}", (owner, code, player)))
    restate = "UPDATE listings SET listing = json_patch(listing, ?)"
    compared = bool(game.practice and game.practice.compared_with)
    facts = msgspec.json.encode({"names": game.names, "compared": compared}).decode()
    return [*statements, (f"{restate} WHERE code = ? AND json_valid(listing)", (facts, code))]


def unlist(code: str, player: str) -> list[Statement]:
    """Removes a match that cannot be read from one list, and deletes it once it is on none."""
    unlisted = "NOT EXISTS (SELECT 1 FROM listings WHERE listings.code = games.code)"
    return [
        (f"DELETE FROM {_BY_CODE} WHERE code = ? AND player = ?", (code, player)),
        (f"DELETE FROM games WHERE code = ? AND {unlisted}", (code,)),
    ]


def save_deal(code: str, game: Game, number: int) -> Statement:
    deal = game.match.deals[number]
    values = (code, number, *StoredDeal.of(deal), game.bot_seats.get(number, b""))
    return "INSERT OR REPLACE INTO deals VALUES (?, ?, ?, ?, ?, ?)", values


def _save_moves(code: str, game: Game, number: int) -> Statement:
    values = bytes(game.match.deals[number].history), game.bot_seats.get(number, b""), code, number
    return "UPDATE deals SET moves = ?, bot_seats = ? WHERE code = ? AND number = ?", values


def save_attempt(code: str, game: Game) -> list[Statement]:
    """A first attempt at a sent deal is kept with that deal too, and so outlives its table."""
    if not (game.practice and game.practice.compared_with and game.deal and game.deal.is_over):
        return []
    values = bytes(game.deal.history), game.practice.compared_with, code
    return [("UPDATE attempts SET moves = ? WHERE sent = ? AND game = ?", values)]


def save_receipt(code: str, receipt: bytes) -> Statement:
    return "INSERT INTO receipts VALUES (?, ?)", (code, receipt)


def save_listings(code: str, game: Game) -> list[Statement]:
    insert = "INSERT INTO listings (code, player, finished, listing) VALUES (?, ?, ?, ?)"
    return [
        ("DELETE FROM listings WHERE code = ?", (code,)),
        *(
            (insert, (code, player, listing.stage == "finished", as_json(listing)))
            for player, listing in listings(code, game).items()
        ),
    ]
