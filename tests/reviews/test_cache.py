from types import SimpleNamespace

import pytest

from lead.reviews.cache import RecentDeals, ReviewCache
from lead.service import limits
from lead.service.work import Requester, requester
from lead.tables.game import Game
from lead.tables.store import StoredDeal, insert_game
from tests.tables.offline import play_on
from tests.web.finished import play_to_the_end


@pytest.fixture
def recent(monkeypatch):
    monkeypatch.setattr(limits, "DEALS_AT_HAND", 10)
    return RecentDeals()


def keep(recent, code, deals):
    """A code's first letter is its address."""
    before = requester.set(Requester(code[0]))
    recent.keep(code, SimpleNamespace(deals=range(deals)))
    requester.reset(before)


def kept(recent, codes):
    return " ".join(code for code in codes.split() if code in recent)


def test_it_follows_a_match_and_never_holds_its_live_deal(offline):
    cache = ReviewCache(offline.registry)
    (ann,) = offline.table(people=1, target=1000)
    for count in range(3):
        played = offline.run(cache.table(offline.code))
        assert (len(played.deals), played.has_unfinished_deal) == (count, True)
        play_on([ann])
        played = offline.run(cache.table(offline.code))
        assert [(d.history, d.scores) for d in played.deals] == [
            (d.history, d.scores) for d in offline.stored.match.deals
        ]
        assert offline.run(cache.table(offline.code)).deals == played.deals
        ann.do("ready")


def test_a_deal_that_is_at_hand_is_not_replayed_whatever_else_changes(offline, monkeypatch):
    cache = ReviewCache(offline.registry)
    (ann,) = offline.table(people=1, target=1000)
    for _ in range(2):
        play_on([ann])
        before = offline.run(cache.table(offline.code))
        ann.do("ready")
    play_on([ann])
    restored, restore = [], StoredDeal.restore
    monkeypatch.setattr(StoredDeal, "restore", lambda *all: restored.append(1) or restore(*all))
    rename = "UPDATE games SET game = replace(game, ?, ?)"
    offline.run(offline.database.write([(rename, (f'"name":"{before.names[0]}"', '"name":"Zoe"'))]))
    for _ in range(3):
        played = offline.run(cache.table(offline.code))
    assert (len(played.deals), len(restored), played.names[0]) == (3, 1, "Zoe")


def test_a_code_that_is_given_out_again_shows_the_new_match(offline):
    cache = ReviewCache(offline.registry)
    (ann,) = offline.table(people=1)
    play_on([ann])
    old = offline.run(cache.table(offline.code))
    game = Game.open(old.rules, "easy", "Bo", "Bo")
    play_to_the_end(game.start(old.deals[0].dealt[::-1], 0))
    removal = ("DELETE FROM games WHERE code = ?", (offline.code,))
    offline.run(offline.database.write([removal, *insert_game(offline.code, game)]))
    assert [deal.dealt for deal in offline.run(cache.table(offline.code)).deals] == [
        game.deal.dealt
    ]


def test_an_address_that_opens_too_much_loses_only_its_own(recent):
    keep(recent, "a", 3)
    keep(recent, "b", 1)
    for number in range(10):
        keep(recent, f"x{number}", 3)
    assert kept(recent, "a b x7 x8 x9") == "a b x8 x9"


def test_of_its_own_the_one_used_longest_ago_goes(recent):
    keep(recent, "a1", 4)
    keep(recent, "a2", 4)
    recent.get("a1")
    keep(recent, "a3", 4)
    assert kept(recent, "a1 a2 a3") == "a1 a3"


def test_a_newcomer_gets_room_from_the_address_that_holds_most(recent):
    for code, deals in {"a": 2, "x1": 4, "x2": 4, "b": 3}.items():
        keep(recent, code, deals)
    assert kept(recent, "a x1 x2 b") == "a x2 b"
