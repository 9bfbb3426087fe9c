"""Matches with finished deals, put straight into a server's database."""

import sqlite3
from contextlib import closing

import lead
from lead.bots.simple import sensible_move
from lead.service.codes import new_code, new_credential, player_of
from lead.storage.database import FILE_NAME
from lead.tables.game import Game, Seat
from lead.tables.store import insert_game
from tests.games import HANDS

NAMES = ["Ann", "Bodil", "Cyrus", "Dinah", "Edgar", "Flora"]


class Played:
    """`deals` are finished. In the first, Ann opens with a bid of every trick: a sure blunder.

    With `live`, the hands of one more deal, that deal has been dealt.
    """

    def __init__(self, data, players=4, deals=2, people=2, live=None, names=NAMES, **rules):
        self.credentials = [new_credential() for _ in range(people)]
        seats = [Seat(names[n], player_of(each)) for n, each in enumerate(self.credentials)]
        seats += [Seat() for _ in range(players - people)]
        rules = lead.Rules(players, **{"variant": "team", **rules})
        self.game = game = Game.open(rules, "easy", seats[0].owner, names[0])
        game.seats = seats
        deal = game.start(HANDS if players == 4 else lead.Deal(rules, seed=0).dealt, players - 1)
        deal.play(str(rules.hand_size))
        play_to_the_end(deal)
        while game.finished_deals < deals and not game.match.is_over:
            play_to_the_end(game.next_deal(lead.Deal(rules, seed=game.finished_deals).dealt))
        if live:
            game.next_deal(live)
        self.code = new_code()
        self.path = f"/t/{self.code}"
        with closing(sqlite3.connect(data / FILE_NAME)) as database, database:
            for statement in insert_game(self.code, game):
                database.execute(*statement)


def play_to_the_end(deal):
    while not deal.is_over:
        deal.play(sensible_move(deal.view(deal.turn)))
