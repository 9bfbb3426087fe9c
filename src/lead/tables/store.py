"""Games in the database. A move writes only its own deal, however long the match is."""

from typing import NamedTuple, Self

import msgspec

from lead.rules.deal import Deal
from lead.rules.moves import MOVES
from lead.rules.notation import write_hand
from lead.rules.options import Rules
from lead.rules.records import MAX_DEALS
from lead.service.codes import new_code
from lead.storage.database import Database, Statement, as_json
from lead.storage.paging import NEWEST, PAGE_LENGTH, Page, read_page
from lead.tables.commands import USUAL_SPEED, Speed
from lead.tables.game import Game
from lead.tables.listings import Listing, listings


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


class StoredGame(NamedTuple):
    """A game's rows, which any thread may replay, once."""

    game: Game
    deals: list[StoredDeal]

    def replay(self) -> Game:
        game = self.game
        for dealer, hands, moves in self.deals:
            deal = game.match.next_deal(hands.split(), dealer)
            if game.practice:
                deal.scores = game.practice.scores
            for move in moves:
                deal.play(MOVES[move])
        return game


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
        game = self.without_cards(code)
        return None if game is None else StoredGame(game, self.deals(code))

    def without_cards(self, code: str) -> Game | None:
        """The people and their choices, with a match in which nothing has been dealt."""
        rows = self.database.read("SELECT game FROM games WHERE code = ?", code)
        return msgspec.json.decode(rows[0][0], type=Game) if rows else None

    def deals(self, code: str, start: int = 0, count: int = MAX_DEALS) -> list[StoredDeal]:
        query = (
            "SELECT dealer, hands, moves FROM deals"
            " WHERE code = ? AND number >= ? ORDER BY number LIMIT ?"
        )
        return [StoredDeal(*row) for row in self.database.read(query, code, start, count)]

    def load(self, code: str) -> Game | None:
        stored = self.fetch(code)
        return None if stored is None else stored.replay()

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

    def latest_speed(self, player: str) -> Speed:
        """A new table starts at the speed of its founder's last."""
        latest = self.latest_listing(player)
        return latest.speed if latest else USUAL_SPEED

    def listings(
        self, player: str, *, finished: bool, before: int = NEWEST, length: int = PAGE_LENGTH
    ) -> Page[Listing]:
        query = "SELECT position, listing FROM listings WHERE player = ? AND finished = ?"
        decode = msgspec.json.Decoder(Listing).decode
        return read_page(self.database, query, (player, finished), decode, before, length)


def insert_game(code: str, game: Game) -> list[Statement]:
    return [
        ("INSERT INTO games VALUES (?, ?)", (code, as_json(game))),
        *(save_deal(code, game, number) for number in range(len(game.match.deals))),
        *save_listings(code, game),
    ]


def update_game(code: str, game: Game) -> Statement:
    return "UPDATE games SET game = ? WHERE code = ?", (as_json(game), code)


def delete_game(code: str) -> Statement:
    return "DELETE FROM games WHERE code = ?", (code,)


def save_deal(code: str, game: Game, number: int) -> Statement:
    deal = game.match.deals[number]
    values = (code, number, *StoredDeal.of(deal))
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
            (insert, (code, player, listing.stage == "finished", as_json(listing)))
            for player, listing in listings(code, game).items()
        ),
    ]
