"""A offline's finished deal, and the ways on from it."""

from lead.reviews.cache import ReviewCache
from lead.reviews.sent import SentDeal
from lead.reviews.sent_store import SentDealStore
from tests.tables.offline import moves_until


def finished_deals(offline):
    return offline.run(ReviewCache(offline.registry).table(offline.code))


def finished(offline, **options):
    offline.table(moves=moves_until("over"), **options)
    return finished_deals(offline)


def try_again(offline, played, given, seat=0, player="Ann"):
    game = played.second_try(played.deals[-1], given, seat, player, "/back")
    offline.code = offline.run(offline.registry.add(game))
    return offline.guest(player)


def send(offline, played, seat=0):
    name = played.names[seat]
    return offline.run(
        SentDealStore(offline.registry).send(SentDeal.of(played, 0, seat, name, name))
    )


def starting(sent_deals, code, player):
    return sent_deals.start(code, sent_deals.deal(code), player, player, "/back")


def attempt(offline, code, player):
    offline.code = offline.run(starting(SentDealStore(offline.registry), code, player))
    return offline.guest(player)
