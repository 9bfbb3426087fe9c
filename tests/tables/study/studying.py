"""A club's finished deal, and the ways on from it."""

from lead.tables.game import Seat
from lead.tables.study.again import second_try
from lead.tables.study.post import Post
from lead.tables.study.sent import SentDeal
from lead.tables.study.shelf import Shelf
from tests.tables.club import moves_until


def subject_of(club, code=None):
    return club.run(Shelf(club.hall).table(code or club.code))


def finished(club, **options):
    club.table(moves=moves_until("over"), **options)
    return subject_of(club)


def try_again(club, subject, given, seat=0, player="Ann"):
    game = second_try(subject, subject.deals[-1], given, seat, Seat(player, player), "/back")
    club.code = club.run(club.hall.add(game))
    return club.guest(player)


def send(club, subject):
    sent = SentDeal.of(subject, subject.deals[0], 0, "Ann", "Ann")
    return club.run(Post(club.hall).send(sent))


def starting(post, code, player):
    return post.start(code, post.deal(code), Seat(player, player), "/back", "normal")


def attempt(club, code, player):
    club.code = club.run(starting(Post(club.hall), code, player))
    return club.guest(player)
