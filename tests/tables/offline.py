"""A registry with no network. Its loop runs only while a test drives it, so races can be staged."""

import asyncio
import itertools
import json
import time

import msgspec

import lead
from lead.bots.asking import CheckedBot
from lead.bots.loading import load_bot
from lead.bots.simple import sensible_move
from lead.players.store import Identity
from lead.storage.database import Database
from lead.tables.bot_pool import BotPool
from lead.tables.commands import TableCommand
from lead.tables.connection import Connection
from lead.tables.game import Game, Seat
from lead.tables.registry import TableRegistry
from lead.tables.timing import Pacing

NAMES = ("Ann", "Bo", "Cy", "Di", "Ed", "Flo")
HANDS = ("AKQ72.J3.T98.765", "J43.AK92.Q7.KJ98", "T95.Q876.AK3.A42", "86.T54.J6542.QT3")
# With `HANDS`: Ann bids 6, names spades and calls Cy's ace of diamonds.
CONTRACT = ("6", "pass", "pass", "pass", "S", "AD")


class PlainBot:
    def move(self, view):
        return sensible_move(view)


class OfflineServer:
    def __init__(self, folder, pace=0, idle_after=600, away_after=0, bot=PlainBot):
        self._folder, self._pacing, self._bot = folder, Pacing(pace, idle_after, away_after), bot
        self._open()

    def _open(self):
        self._runner = asyncio.Runner()
        self.database = Database(self._folder)
        bot_pool = BotPool({"plain": lambda: CheckedBot(load_bot(self._bot))})
        self.registry = TableRegistry(self.database, bot_pool, self._pacing)

    def close(self):
        self._runner.close()
        self.registry.bot_pool.close()
        self.database.close()

    def restart(self):
        """Forgets everything that is not on disk."""
        self.close()
        self._open()

    def run(self, *work):
        async def together():
            return await asyncio.gather(*work)

        return self._runner.run(together())[0]

    def let_time_pass(self, seconds=0.1):
        self.run(asyncio.sleep(seconds))

    def wait_for(self, condition):
        deadline = time.monotonic() + 60
        while not condition():
            assert time.monotonic() < deadline, "gave up waiting"
            self.let_time_pass(0.002)

    def lobby(self, **rules):
        self.code = self.run(
            self.registry.add(Game.open(lead.Rules(**rules), "plain", "Ann", "Ann"))
        )
        return self.guest("Ann")

    def table(self, people=4, hands=HANDS, moves=(), **rules):
        """People from seat 0 and then bots, in a deal that seat 0 opens."""
        game = Game.open(lead.Rules(**rules), "plain", "Ann", "Ann")
        game.seats[:people] = [Seat(name, name) for name in NAMES[:people]]
        deal = game.start(hands, dealer=len(game.seats) - 1)
        for move in moves:
            deal.play(move)
        self.code = self.run(self.registry.add(game))
        return [self.guest(name) for name in NAMES[:people]]

    def guest(self, player, code=None, **identity):
        return Guest(self, player, code or self.code, **identity)

    @property
    def stored(self):
        return self.registry.games.load(self.code)

    def fill_disk(self):
        """SQLite's own "full": the file may not grow, and every change to a game would grow it."""
        pages = self.database.read("PRAGMA page_count")[0][0]
        trigger = (
            "CREATE TEMP TRIGGER hog AFTER UPDATE ON games"
            " BEGIN INSERT INTO receipts VALUES (new.code, randomblob(200000)); END"
        )
        self.run(self.database.write([(f"PRAGMA max_page_count = {pages}", ()), (trigger, ())]))

    def clear_disk(self):
        room = [("PRAGMA max_page_count = 1000000", ()), ("DROP TRIGGER hog", ())]
        self.run(self.database.write(room))


class Guest:
    _ids = itertools.count()

    def __init__(self, offline, player, code, **identity):
        self.offline, self.player = offline, player
        self.connection = Connection(Identity(player, **identity))
        self.table = offline.run(offline.registry.table(code))
        self._received, self._last = [], {}
        offline.run(self.table.join(self.connection))

    @property
    def received(self):
        while message := self.connection.take_unsent():
            self._received.append(message)
            decoded = json.loads(message)
            self._last[decoded["type"]] = decoded
        return self._received

    def last(self, kind):
        return self._last.get(kind) if self.received else None

    @property
    def messages(self):
        return [json.loads(message) for message in self.received]

    @property
    def state(self):
        return self.last("state")

    @property
    def deal(self):
        return self.state["deal"]

    @property
    def hand(self):
        return [each["card"] for each in self.deal["hand"]]

    @property
    def chat(self):
        chats = (message for message in self.messages if message["type"] == "chat")
        return [line["text"] for chat in chats for line in chat["lines"]]

    def command(self, kind, **fields):
        fields = {"id": str(next(self._ids)), "version": self.state["version"], **fields}
        return msgspec.convert({"type": kind, **fields}, TableCommand)

    def sending(self, command):
        return self.table.handle(self.connection, command)

    def send(self, command):
        self.offline.run(self.sending(command))
        return self.answer_to(command)

    def answer_to(self, command):
        answers = map(json.loads, reversed(self.received))
        return next(answer for answer in answers if answer.get("id") == command.id)

    def do(self, kind, **fields):
        answer = self.send(self.command(kind, **fields))
        assert answer["type"] == "confirmed", answer

    def refused(self, kind, **fields):
        """The reason, having checked that nothing changed."""
        before = self.offline.stored
        answer = self.send(self.command(kind, **fields))
        assert answer["type"] == "refused", answer
        assert self.offline.stored == before
        return answer["reason"]

    def move(self):
        self.offline.wait_for(lambda: self.deal["legal"])
        self.do("play", move=self.deal["legal"][0])

    def answer(self, agree=True):
        self.do("answer", request=self.state["requests"][0]["id"], agree=agree)

    def leave(self):
        self.offline.run(self.table.leave(self.connection))
        self.table = None


def play_on(people, until=lambda deal: deal["result"]):
    """Everyone makes their first legal move, up to the end of the deal or some other point."""
    offline = people[0].offline
    while True:
        offline.wait_for(
            lambda: until(people[0].deal) or any(each.deal["legal"] for each in people)
        )
        if until(people[0].deal):
            return
        next(each for each in people if each.deal["legal"]).move()


def moves_until(phase, hands=HANDS, **rules):
    """The contract and then the first legal cards: into the play, or to the end."""
    lengths = {"auction": 1, "trumps": 4, "call": 5, "play": 12, "over": 99}
    deal = lead.Deal(lead.Rules(**rules), dealer=3, hands=hands)
    for move in CONTRACT:
        deal.play(move)
    while not deal.is_over:
        deal.play(deal.legal_moves[0])
    return deal.history[: lengths[phase]]
