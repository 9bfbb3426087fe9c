"""Games in the database. A move writes only its own deal, however long the match is."""

import hashlib
from typing import NamedTuple

import msgspec

from lead.rules.moves import MOVES
from lead.rules.notation import write_hand
from lead.rules.options import Variant
from lead.tables.codes import new_code
from lead.tables.game import Game
from lead.tables.storage.database import Database, Statement
from lead.tables.storage.listings import Listing, listings

PAGE_LENGTH = 20
MAX_POSITION = 2**63 - 1


class ListingPage(NamedTuple):
    """`older` is the `before` that gives the next page, if there is one."""

    listings: list[Listing]
    older: int | None


class StoredGame(NamedTuple):
    """A game's rows, which any thread may replay."""

    game: str
    deals: list[tuple[int, str, bytes]]

    def replay(self) -> Game:
        game = msgspec.json.decode(self.game, type=Game)
        for dealer, hands, moves in self.deals:
            deal = game.match.next_deal(hands.split(), dealer)
            if game.practice:
                deal.scores = game.practice.scores
            for move in moves:
                deal.play(MOVES[move])
        return game


def receipt_for(player: str, command_id: str) -> bytes:
    return hashlib.blake2b(f"{player} {command_id}".encode(), digest_size=12).digest()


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

    def fetch(self, code: str) -> StoredGame | None:
        rows = self.database.read("SELECT game FROM games WHERE code = ?", code)
        query = "SELECT dealer, hands, moves FROM deals WHERE code = ? ORDER BY number"
        return StoredGame(rows[0][0], self.database.read(query, code)) if rows else None

    def load(self, code: str) -> Game | None:
        stored = self.fetch(code)
        return None if stored is None else stored.replay()

    def guided_variant(self, code: str) -> Variant | None:
        """The variant of a game that began with a guide, found without replaying its deals."""
        rows = self.database.read("SELECT game FROM games WHERE code = ?", code)
        games = (msgspec.json.decode(text, type=Game) for (text,) in rows)
        return next((game.variant for game in games if game.guided), None)

    def has_receipt(self, code: str, receipt: bytes) -> bool:
        query = "SELECT 1 FROM receipts WHERE code = ? AND receipt = ?"
        return bool(self.database.read(query, code, receipt))

    def is_listed(self, code: str, player: str) -> bool:
        query = "SELECT 1 FROM listings INDEXED BY listings_by_code WHERE code = ? AND player = ?"
        return bool(self.database.read(query, code, player))

    def latest_listing(self, player: str) -> Listing | None:
        pages = (self.listings(player, finished=each, length=1) for each in (False, True))
        newest = [listing for page in pages for listing in page.listings]
        return max(newest, key=lambda listing: listing.updated, default=None)

    def listings(
        self, player: str, *, finished: bool, before: int = MAX_POSITION, length: int = PAGE_LENGTH
    ) -> ListingPage:
        rows = self.database.read(
            "SELECT position, listing FROM listings"
            " WHERE player = ? AND finished = ? AND position < ? ORDER BY position DESC LIMIT ?",
            *(player, finished, before, length + 1),
        )
        page = [msgspec.json.decode(listing, type=Listing) for _, listing in rows[:length]]
        return ListingPage(page, rows[length - 1][0] if len(rows) > length else None)


def insert_game(code: str, game: Game) -> list[Statement]:
    return [
        ("INSERT INTO games VALUES (?, ?)", (code, _json(game))),
        *(save_deal(code, game, number) for number in range(len(game.match.deals))),
        *save_listings(code, game),
    ]


def update_game(code: str, game: Game) -> Statement:
    return "UPDATE games SET game = ? WHERE code = ?", (_json(game), code)


def delete_game(code: str) -> Statement:
    return "DELETE FROM games WHERE code = ?", (code,)


def save_deal(code: str, game: Game, number: int) -> Statement:
    deal = game.match.deals[number]
    hands = " ".join(write_hand(hand) for hand in deal.dealt)
    values = (code, number, deal.dealer, hands, bytes(deal.history))
    return "INSERT OR REPLACE INTO deals VALUES (?, ?, ?, ?, ?)", values


def save_attempt(game: Game) -> list[Statement]:
    """A first attempt at a sent deal is kept with that deal too, and so outlives its table."""
    if not (game.practice and game.practice.compared_with and game.deal and game.deal.is_over):
        return []
    values = bytes(game.deal.history), game.practice.compared_with, game.founder
    return [("UPDATE attempts SET moves = ? WHERE sent = ? AND player = ?", values)]


def save_receipt(code: str, receipt: bytes) -> Statement:
    return "INSERT INTO receipts VALUES (?, ?)", (code, receipt)


def save_listings(code: str, game: Game) -> list[Statement]:
    insert = "INSERT INTO listings (code, player, finished, listing) VALUES (?, ?, ?, ?)"
    return [
        ("DELETE FROM listings WHERE code = ?", (code,)),
        *(
            (insert, (code, player, listing.stage == "finished", _json(listing)))
            for player, listing in listings(code, game).items()
        ),
    ]


def _json(value: msgspec.Struct) -> str:
    return msgspec.json.encode(value).decode()
