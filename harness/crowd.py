"""What the server's benchmarks share: stored tables, and light clients to sit at them."""

import asyncio
import itertools
import time
from contextlib import closing, suppress

import msgspec
import psutil
from websockets.asyncio.client import connect
from websockets.exceptions import ConnectionClosed

import lead
from harness.serving import wait_for
from lead.service.codes import new_credential, player_of
from lead.storage.database import Database
from lead.tables.game import Game, Seat
from lead.tables.store import insert_game
from lead.web.connections import allow_many_sockets

# Each client then counts as a visitor with an address of its own, as in real use.
AS_IF_PROXIED = ("--proxy", "127.0.0.1")
PATIENCE = 60


class DealSeen(msgspec.Struct):
    turn: int | None
    move_count: int
    collecting: bool
    legal: list[str]
    number: int


class Message(msgspec.Struct):
    type: str
    version: int = 0
    deal: DealSeen | None = None
    reason: str = ""


_decode = msgspec.json.Decoder(Message).decode
_numbers = itertools.count()


def own_address():
    number = next(_numbers)
    return {"X-Forwarded-For": f"127.1.{number // 250 % 250}.{number % 250 + 1}"}


def modest_move(legal, chance):
    """Any card, but low bids, so that scores stay as they are in real matches."""
    return legal[0] if str(legal[0]) in ("pass", "1") else chance.choice(legal)


def new_game(credentials, level="medium", target=1000):
    """People in the first seats and bots in the rest, with the first deal dealt."""
    people = [Seat(f"Person {n}", player_of(each)) for n, each in enumerate(credentials)]
    game = Game.open(lead.Rules(target=target), level, people[0].owner, people[0].name)
    game.seats[: len(people)] = people
    game.start()
    return game


def play_on(game, moves, chance):
    for _ in range(moves):
        if game.match.is_over:
            break
        deal = game.live_deal or game.next_deal()
        deal.play(modest_move(deal.legal_moves, chance))
    return game


def sinking_game(credentials, deals, chance):
    """Bids of every trick sink everybody, so nobody reaches the target."""
    game = new_game(credentials)
    while game.finished_deals < deals:
        deal = game.live_deal or game.next_deal()
        while not deal.is_over:
            legal = deal.legal_moves
            deal.play(legal[-1] if deal.phase == "auction" else chance.choice(legal))
    return game


def store(folder, statements):
    with closing(Database(folder)) as database:
        asyncio.run(database.write(statements))


def store_tables(folder, count, chance, *, people=4, level="medium", depth=300, speed="normal"):
    """Tables up to `depth` moves into their matches. Returns the credentials at each, by code."""
    allow_many_sockets()
    tables = {f"T{n}": [new_credential() for _ in range(people)] for n in range(count)}
    statements = []
    for code, credentials in tables.items():
        game = play_on(new_game(credentials, level), chance.randint(0, depth), chance)
        game.speed = speed
        statements += insert_game(code, game)
    store(folder, statements)
    return tables


def at_rest(server):
    """On its first run a server goes on compiling after the bots are ready."""
    process = psutil.Process(server.wait_for_bots().process.pid)
    wait_for(lambda: process.cpu_percent(interval=1) < 1.5, seconds=400)
    return server


class Client:
    """One socket. `state` is the latest, and `state_at` when it came."""

    @classmethod
    async def seated(cls, server, code, credential, on_state=None):
        client = cls()
        client.state, client.answer, client._on_state = None, None, on_state
        client._news = asyncio.Event()
        client._socket = await connect(
            f"ws://127.0.0.1:{server.port}/t/{code}/socket",
            additional_headers={"Cookie": f"lead_seat={credential}", **own_address()},
            proxy=None,
            ping_interval=None,
            open_timeout=PATIENCE,
        )
        client._reading = asyncio.create_task(client._read())
        await client.until(lambda: client.state)
        return client

    async def _read(self):
        with suppress(ConnectionClosed):
            while True:
                message = _decode(await self._socket.recv(decode=False))
                if message.type == "state":
                    self.state, self.state_at = message, time.perf_counter()
                    if self._on_state:
                        self._on_state(message, self.state_at)
                elif message.type in ("confirmed", "refused"):
                    self.answer = message
                self._news.set()
        self._news.set()

    async def until(self, condition):
        while not condition():
            if self._reading.done():
                raise ConnectionError("The socket closed")
            self._news.clear()
            async with asyncio.timeout(PATIENCE):
                await self._news.wait()

    def command(self, kind, **fields):
        return {"type": kind, "id": str(next(_numbers)), "version": self.state.version, **fields}

    async def do(self, command):
        """Returns the version at which the command was confirmed."""
        self.answer = None
        try:
            await self._socket.send(msgspec.json.encode(command), text=True)
        except ConnectionClosed as error:
            raise ConnectionError("The socket closed") from error
        await self.until(lambda: self.answer)
        assert self.answer.type == "confirmed", (command, self.answer)
        return self.answer.version

    async def hears_of(self, version):
        await self.until(lambda: self.state.version >= version)


async def seat_all(server, code, credentials):
    return [await Client.seated(server, code, each) for each in credentials]


async def timed_move(clients, chance):
    """The time from sending a move until the last of the table has seen it."""
    if clients[0].state.deal.turn is None:
        versions = await asyncio.gather(*(each.do(each.command("ready")) for each in clients))
        for each in clients:
            await each.hears_of(max(versions))
    mover = clients[clients[0].state.deal.turn]
    await mover.until(lambda: mover.state.deal.legal)
    command = mover.command("play", move=modest_move(mover.state.deal.legal, chance))
    sent = time.perf_counter()
    version = await mover.do(command)
    for each in clients:
        await each.hears_of(version)
    return max(each.state_at for each in clients) - sent


def percentile(values, share):
    return sorted(values)[min(len(values) - 1, int(len(values) * share))]
