"""A club's finished deal, and the ways on from it."""

from lead.reviews.cache import ReviewCache
from lead.reviews.sent import SentDeal
from lead.reviews.sent_store import SentDealStore
from tests.tables.club import moves_until


def finished_deals(club):
    return club.run(ReviewCache(club.registry).table(club.code))


def finished(club, **options):
    club.table(moves=moves_until("over"), **options)
    return finished_deals(club)


def try_again(club, played, given, seat=0, player="Ann"):
    game = played.second_try(played.deals[-1], given, seat, player, "/back")
    club.code = club.run(club.registry.add(game))
    return club.guest(player)


def send(club, played, seat=0):
    name = played.names[seat]
    return club.run(SentDealStore(club.registry).send(SentDeal.of(played, 0, seat, name, name)))


def starting(sent_deals, code, player):
    return sent_deals.start(code, sent_deals.deal(code), player, player, "/back")


def attempt(club, code, player):
    club.code = club.run(starting(SentDealStore(club.registry), code, player))
    return club.guest(player)
