"""SIGKILL at random moments under load: no confirmed move may be lost or doubled."""

import asyncio
import random
from collections import Counter
from contextlib import closing, suppress

from harness.crowd import AS_IF_PROXIED, modest_move, seat_all, store_tables
from harness.serving import Server
from lead.storage.database import Database
from lead.tables.store import GameStore


class Witness:
    """Plays one table as fast as it can, and remembers all that the server promised."""

    def __init__(self, code, credentials, chance, tally):
        self.code, self.credentials, self.chance, self.tally = code, credentials, chance, tally
        self.clients, self.moves = [], []
        self.confirmed = self.unanswered = None
        self.commands = 0

    async def reconnect(self, server):
        """Each command is one version, so the version counts what the server has done."""
        shown = max((each.state.version for each in self.clients), default=0)
        self.clients = await seat_all(server, self.code, self.credentials)
        stored = self.clients[0].state.version
        self.tally["lost"] += max(0, max(shown, self.commands) - stored)
        if self.confirmed:
            seat, command = self.confirmed
            self.tally["doubled"] += await self.clients[seat].do(command) - stored
        if self.unanswered:
            self.tally["resent"] += 1
            self.tally["resent, but already stored"] += stored > self.commands
            await self.send(*self.unanswered)

    async def send(self, seat, command):
        self.unanswered = seat, command
        version = await self.clients[seat].do(command)
        self.confirmed, self.unanswered = self.unanswered, None
        self.commands += 1
        self.moves += [command["move"]] if "move" in command else []
        self.tally["doubled"] += max(0, version - self.commands)
        for each in self.clients:
            await each.hears_of(version)

    async def play(self):
        with suppress(ConnectionError):
            while True:
                seat = self.clients[0].state.deal.turn
                if seat is None:
                    seat = (self.commands - len(self.moves)) % len(self.clients)
                    await self.send(seat, self.clients[seat].command("ready"))
                else:
                    move = modest_move(self.clients[seat].state.deal.legal, self.chance)
                    await self.send(seat, self.clients[seat].command("play", move=move))


async def kill_repeatedly(server, witnesses, kills, chance):
    for _ in range(kills):
        await asyncio.gather(*(each.reconnect(server) for each in witnesses))
        playing = asyncio.gather(*(each.play() for each in witnesses))
        await asyncio.sleep(chance.uniform(0.02, 0.4))
        server.kill()
        await playing
        server.start()
    await asyncio.gather(*(each.reconnect(server) for each in witnesses))


def survive(folder, kills, tables, seed=None):
    """A tally of what happened. Finally the database is read, and held against every witness."""
    chance, tally = random.Random(seed), Counter(lost=0, doubled=0)
    stored = store_tables(folder, tables, chance, depth=0)
    witnesses = [Witness(code, each, chance, tally) for code, each in stored.items()]
    with Server(folder, "--pace", 0, *AS_IF_PROXIED) as server:
        asyncio.run(kill_repeatedly(server.wait_for_bots(), witnesses, kills, chance))
    with closing(Database(folder)) as database:
        assert database.read("PRAGMA integrity_check") == [("ok",)]
        for witness in witnesses:
            deals = GameStore(database).load(witness.code).match.deals
            moves = [str(move) for deal in deals for move in deal.history]
            tally["tables that differ on disk"] += moves != witness.moves
            tally["moves confirmed"] += len(witness.moves)
    return tally
