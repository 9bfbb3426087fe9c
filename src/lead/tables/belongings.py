"""A player's matches, when they sign in, merge, download their records or are deleted."""

from collections.abc import Iterator
from contextlib import suppress
from functools import partial

from msgspec.structs import replace

from lead.phrases import _, ngettext
from lead.players.belongings import OwnedFile
from lead.players.store import Identity
from lead.service.work import paced
from lead.tables import seating
from lead.tables.chat import StoredLine
from lead.tables.game import Game
from lead.tables.messages import Stage
from lead.tables.registry import TableRegistry
from lead.tables.returning import SEVERAL, hands_seen
from lead.tables.store import DamagedMatch, unlist

DELETED = "deleted"
"""Whom an anonymous seat is named after."""

BOTH_SEATED = _(
    "Both players sit in match {code}, which is unfinished. "
    "They can be merged once it has ended, or one of them has removed it."
)
TWO_HANDS = _(
    "That would show two hands of a deal that is still being played, in match {code}. "
    "Try again when that deal is over."
)


class MatchBelongings:
    def __init__(self, registry: TableRegistry) -> None:
        self._registry = registry
        self._games = registry.games
        self._database = registry.database

    def summary(self, player: str) -> str | None:
        ((count,),) = self._database.read("SELECT count(*) FROM listings WHERE player = ?", player)
        return ngettext("{count:,} match", "{count:,} matches", count) if count else None

    def files(self, player: str) -> Iterator[OwnedFile]:
        for code in self._listed(player):
            name = f"matches/lead-{code}.toml"
            try:
                if game := self._games.load(code):
                    yield name, game.record().encode()
            except DamagedMatch:
                yield name, None

    def objection(self, old: Identity, new: Identity, *, merging: bool) -> str | None:
        """A hand is shown only to its seat's owner, so only the seats that are gained matter."""
        for seated, other in [(new, old), (old, new)] if merging else [(new, old)]:
            for code in paced(self._unfinished_with(seated.player, other)):
                with suppress(DamagedMatch):
                    game = self._games.load(code)
                    if game is None:
                        continue
                    if merging and other.player in game.owners:
                        return BOTH_SEATED.format(code=code)
                    if game.live_deal and len(hands_seen(game, old) | hands_seen(game, new)) > 1:
                        return TWO_HANDS.format(code=code)
        return None

    async def hand_over(self, player: str, heir: str | None) -> None:
        change = partial(_forget, player) if heir is None else partial(_merge, player, heir)
        # Also those that they have left, where a seat or a line of chat still has their name.
        find = partial(self._codes, "SELECT code FROM games WHERE instr(game, ?)", f':"{player}"')
        # A rematch may be opened meanwhile.
        while await self._registry.rewrite(await self._database.work.run(find), change):
            pass
        for damaged in await self._database.work.run(self._listed, player):
            if heir is None or self._games.is_listed(damaged, heir):
                await self._database.write(unlist(damaged, player))
            else:
                move = "UPDATE listings SET player = ? WHERE code = ? AND +player = ?"
                await self._database.write([(move, (heir, damaged, player))])

    def _listed(self, player: str) -> list[str]:
        return self._codes("SELECT code FROM listings WHERE player = ?", player)

    def _unfinished_with(self, player: str, other: Identity) -> list[str]:
        """The player's matches in which the other sits, or has been shown a hand."""
        others = [other.player, *other.formers]
        query = f"""
            SELECT code FROM listings JOIN games USING (code) WHERE player = ? AND finished = 0
            AND ({" OR ".join(["instr(game, ?)"] * len(others))})
        """
        return self._codes(query, player, *others)

    def _codes(self, query: str, *values: str) -> list[str]:
        return [code for (code,) in self._database.read(query, *values)]


async def announce_invitation(registry: TableRegistry, player: str) -> None:
    """At the player's unfinished tables, wherever there is anybody to hear it."""
    query = """
        SELECT code, (SELECT count(*) FROM listings WHERE code = own.code)
        FROM listings AS own WHERE player = ? AND finished = 0
    """

    def with_listeners() -> list[str]:
        rows = registry.database.read(query, player)
        return [code for code, people in rows if people > 1 or registry.is_live(code)]

    def announce(game: Game, _stage: Stage) -> None:
        if player in game.owners:
            game.announce("invitation used", game.owners[player])

    await registry.rewrite(await registry.database.work.run(with_listeners), announce)


def _merge(player: str, heir: str, game: Game, stage: Stage) -> None:
    """Where both sat, the heir keeps their own seat, and the other seat only its name."""

    def merged(each: str | None) -> str | None:
        return heir if each == player else each

    if (seat := game.owners.get(player)) is not None:
        if heir not in game.owners:
            seating.withdraw_requests(game, seat)
            game.requests = [each for each in game.requests if each.asker != heir]
            game.seats[seat].owner = heir
        else:
            seating.leave_for_good(game, stage, seat)
    if (seen := game.seen.get(player)) is not None:
        game.seen[heir] = seen if game.seen.get(heir, seen) == seen else SEVERAL
        since = game.seen_at.get(player, 0)
        game.seen_at[heir] = min(since, game.seen_at.get(heir, since))
    for each in game.seats:
        each.named_after = merged(each.named_after)
    game.chat = [
        replace(line, player=merged(line.player), other_player=merged(line.other_player))
        for line in game.chat
    ]
    _drop_claims_and_founding(game, stage, player, heir)


def _forget(player: str, game: Game, stage: Stage) -> None:
    seats = [seat for seat in game.seats if player in (seat.owner, seat.named_after)]
    names = {seat.name for seat in seats if seat.name}

    def is_theirs(line: StoredLine) -> bool:
        # Lines of format 1 can be told only by their names.
        is_named = line.seat is None and any(name in line.text for name in names)
        by_name = is_named or line.name in names or line.other in names
        return by_name or player in (line.player, line.other_player)

    for seat in seats:
        seat.name, seat.named_after = "", DELETED
    if (number := game.owners.get(player)) is not None:
        seating.leave_for_good(game, stage, number)
    game.remove_lines(is_theirs)
    _drop_claims_and_founding(game, stage, player, DELETED)


def _drop_claims_and_founding(game: Game, stage: Stage, player: str, founder: str) -> None:
    game.requests = [each for each in game.requests if each.asker != player]
    if game.founder == player:
        game.founder = founder
    # While a deal may be live, it tells what the devices that were once theirs have seen.
    if stage != "playing":
        game.seen.pop(player, None)
        game.seen_at.pop(player, None)
