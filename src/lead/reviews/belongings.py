"""A player's sent deals and attempts, when they merge, download their records or are deleted."""

from collections.abc import Iterator
from contextlib import suppress

from msgspec.structs import replace

from lead.phrases import _, ngettext
from lead.players.belongings import OwnedFile
from lead.players.store import Identity
from lead.reviews.finished import FinishedDeals
from lead.reviews.sent_store import DamagedSentDeal, SentDealStore
from lead.rules.match import Match
from lead.rules.records import dumps
from lead.service.work import paced
from lead.storage.database import Statement
from lead.tables.game import Game
from lead.tables.messages import Stage
from lead.tables.registry import TableRegistry

ROWS_AT_ONCE = 50
CARDS_KNOWN = _(
    "One of the two is playing a sent deal for the first time, in match {code}, and the other "
    "has had its cards. They can be merged once that attempt is finished or removed."
)


class SentBelongings:
    def __init__(self, registry: TableRegistry, sent: SentDealStore) -> None:
        self._registry = registry
        self._database = registry.database
        self._sent = sent

    def summary(self, player: str) -> str | None:
        query = """
            SELECT (SELECT count(*) FROM sent_deals WHERE sender = ?1)
                + (SELECT count(*) FROM attempts WHERE player = ?1)
        """
        ((count,),) = self._database.read(query, player)
        return ngettext("{count:,} sent deal", "{count:,} sent deals", count) if count else None

    def files(self, player: str) -> Iterator[OwnedFile]:
        sent = self._codes("SELECT code FROM sent_deals WHERE sender = ?", player)
        tried = self._codes("SELECT sent FROM attempts WHERE player = ? AND moves NOT NULL", player)
        for folder, code in [("sent", each) for each in sent] + [
            ("attempts", each) for each in tried
        ]:
            name = f"{folder}/lead-{code}.toml"
            attempt = self._sent.attempt_by(code, player) if folder == "attempts" else None
            try:
                if deal := self._sent.deal(code):
                    yield name, _record(self._sent.play_of(code, deal, attempt))
            except DamagedSentDeal:
                yield name, None

    def objection(self, old: Identity, new: Identity, *, merging: bool) -> str | None:
        """To an attempt under way that would count, although its cards would then be known."""
        if not merging:
            return None
        query = "SELECT sent, number FROM attempts WHERE player = ? AND moves IS NULL"
        for player, other in ((old.player, new.player), (new.player, old.player)):
            for code, number in paced(self._database.read(query, player)):
                table = self._sent.table_in_play(code, player)
                theirs = self._sent.attempt_by(code, other)
                with suppress(DamagedSentDeal):
                    sent = self._sent.deal(code) if table else None
                    if sent and (theirs.number > number if theirs else other in sent.insiders):
                        return CARDS_KNOWN.format(code=table)
        return None

    async def hand_over(self, player: str, heir: str | None) -> None:
        work = self._database.work
        if heir is not None:
            await self._drop_later_attempts(player, heir)
        naming = "SELECT code FROM sent_deals WHERE sender = ?1 OR instr(deal, ?1)"
        codes = await work.run(self._codes, naming, player)
        for start in range(0, len(codes), ROWS_AT_ONCE):
            some = codes[start : start + ROWS_AT_ONCE]
            await self._database.write([s for code in some for s in _moved(code, player, heir)])
        some_attempts = f"SELECT number FROM attempts WHERE player = ?1 LIMIT {ROWS_AT_ONCE}"
        change, values = "DELETE FROM attempts", [player]
        if heir is not None:
            # An attempt that the heir began meanwhile is the later one.
            change, values = "UPDATE OR REPLACE attempts SET player = ?2", [player, heir]
        while self._database.read(some_attempts, player):
            await self._database.write([(f"{change} WHERE number IN ({some_attempts})", values)])

    async def _drop_later_attempts(self, player: str, heir: str) -> None:
        """Of two first attempts the earlier counts. The later one's table stays, uncompared."""
        query = """
            SELECT later.number, later.game FROM attempts AS later JOIN attempts AS earlier
            ON earlier.sent = later.sent AND earlier.number < later.number
            WHERE later.player IN (?1, ?2) AND earlier.player IN (?1, ?2)
        """
        later = await self._database.work.run(self._database.read, query, player, heir)
        for number, table in later:
            await self._registry.rewrite([table], _stop_comparing)
            await self._database.write([("DELETE FROM attempts WHERE number = ?", (number,))])

    def _codes(self, query: str, player: str) -> list[str]:
        return [code for (code,) in self._database.read(query, player)]


def _moved(code: str, player: str, heir: str | None) -> list[Statement]:
    """The deal names the player as its sender, or among its insiders."""
    rename = "UPDATE sent_deals SET deal = replace(deal, ?, ?) WHERE code = ?"
    renamed: Statement = rename, (player, heir or "", code)
    own = "WHERE code = ? AND sender = ?"
    if heir is None:
        return [(f"DELETE FROM sent_deals {own}", (code, player)), renamed]
    values = heir, code, player
    return [
        (f"UPDATE OR IGNORE sent_deals SET sender = ? {own}", values),
        # If both sent the same deal, each link keeps its own results.
        (f"UPDATE sent_deals SET sender = ?, cards = randomblob(32) {own}", values),
        renamed,
    ]


def _stop_comparing(game: Game, _stage: Stage) -> None:
    game.practice = game.practice and replace(game.practice, compared_with=None)


def _record(played: FinishedDeals) -> bytes:
    match, (deal,) = Match(played.rules), played.deals
    match.names = played.names_for("")
    again = match.next_deal(deal.dealt, deal.dealer)
    for move in deal.history:
        again.play(move)
    return dumps(match).encode()
