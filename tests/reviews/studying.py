"""A club's finished deal, and the ways on from it."""

from lead.reviews.cache import ReviewCache
from lead.reviews.second_tries import second_try
from lead.reviews.sent import SentDeal
from lead.reviews.sent_store import SentDealStore
from lead.tables.game import Seat
from tests.tables.club import moves_until


def subject_of(club, code=None):
    return club.run(ReviewCache(club.registry).table(code or club.code))


def finished(club, **options):
    club.table(moves=moves_until("over"), **options)
    return subject_of(club)


def try_again(club, played, given, seat=0, player="Ann"):
    game = second_try(played, played.deals[-1], given, seat, Seat(player, player), "/back")
    club.code = club.run(club.registry.add(game))
    return club.guest(player)


def send(club, played):
    sent = SentDeal.of(played, played.deals[0], 0, "Ann", "Ann")
    return club.run(SentDealStore(club.registry).send(sent))


def starting(sent_deals, code, player):
    return sent_deals.start(code, sent_deals.deal(code), Seat(player, player), "/back", "normal")


def attempt(club, code, player):
    club.code = club.run(starting(SentDealStore(club.registry), code, player))
    return club.guest(player)
