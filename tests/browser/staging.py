"""Tables set up at a chosen moment, so that a test need not play its way there."""

import sqlite3
from contextlib import closing

import lead
from lead.service.codes import new_code, new_credential, player_of
from lead.storage.database import FILE_NAME
from lead.tables.game import Game, Seat
from lead.tables.store import insert_game
from lead.web.visit import CREDENTIAL_COOKIE

NAMES = ["Ann", "Bo", "Cy", "Di", "Ed", "Flo"]
HANDS = ["AKQ72.J3.T98.765", "J43.AK92.Q7.KJ98", "T95.Q876.AK3.A42", "86.T54.J6542.QT3"]
# With HANDS, Ann bids 8 in spades and calls the ace of diamonds, which Cy holds.
CONTRACT = "8 pass pass pass S AD"


def seeded(players, seed=1):
    """Hands for any number of players."""
    return lead.Deal(lead.Rules(players=players), dealer=0, seed=seed).dealt


class Stage:
    """A table at which the last seat dealt, and `moves` have been made.

    The first `people` seats belong to people, who arrive only when `seat` is called.
    `then` can change the game further before it is stored.
    """

    def __init__(
        self, server, arrive, moves="", hands=HANDS, people=6, names=NAMES, then=None, **terms
    ):
        self._arrive = arrive
        self._server = server
        self._credentials = [new_credential() for _ in hands[:people]]
        seats = [Seat(names[n], player_of(each)) for n, each in enumerate(self._credentials)]
        seats += [Seat() for _ in hands[people:]]
        rules = lead.Rules(len(hands), terms.pop("variant", "team"), terms.pop("target", 30))
        game = Game(rules, terms.pop("level", "easy"), seats, seats[0].owner, **terms)
        deal = game.start(hands, dealer=len(hands) - 1)
        for move in moves.split():
            deal.play(move)
        if then:
            then(game)
        self.path = f"/t/{(code := new_code())}"
        with closing(sqlite3.connect(server.data / FILE_NAME)) as database, database:
            for statement in insert_game(code, game):
                database.execute(*statement)

    def seat(self, number, before=None, **options):
        """The seat's owner, at the table. `before` can prepare their page."""
        person = self._arrive(self._server.url, **options)
        cookie = {"name": CREDENTIAL_COOKIE, "value": self._credentials[number], "url": person.url}
        person.context.add_cookies([cookie])
        if before:
            before(person.page)
        return self._enter(person)

    def watcher(self, **options):
        return self._enter(self._arrive(self._server.url, **options))

    def _enter(self, person):
        person.visit(self.path)
        person.wait_for("connection", "online")
        return person


def first_moves(hands, count=None, variant="team"):
    """A deal in which every player makes their first legal move, stopped after `count` moves."""
    rules = lead.Rules(players=len(hands), variant=variant)
    deal = lead.Deal(rules, dealer=len(hands) - 1, hands=hands)
    while not deal.is_over and len(deal.history) != count:
        deal.play(deal.legal_moves[0])
    return deal


def text_of(moves):
    return " ".join(map(str, moves))
