"""A player's list says which matches wait for them."""

import lead
from lead.tables import seating
from lead.tables.game import Game
from tests.tables.offline import NAMES, moves_until


def awaited(offline):
    pages = {name: offline.registry.games.listings(name, finished=False) for name in NAMES}
    return [name for name, page in pages.items() if any(each.is_awaited for each in page.listings)]


def test_it_follows_the_moves_and_outlives_the_server(offline):
    ann, *_ = offline.table()
    assert awaited(offline) == ["Ann"]
    ann.move()
    assert awaited(offline) == ["Bo"]
    offline.restart()
    assert awaited(offline) == ["Bo"]


def test_an_undo_waits_for_each_answer_and_then_for_the_move_again(offline):
    ann, bo, cy = offline.table(people=3, moves=["6"])
    ann.do("undo")
    assert awaited(offline) == ["Bo", "Cy"]
    bo.answer()
    assert awaited(offline) == ["Cy"]
    cy.answer()
    assert awaited(offline) == ["Ann"]


def test_nobody_is_waited_for_while_a_bot_stands_in(open_offline, tmp_path):
    offline = open_offline(tmp_path, pace=1000)
    ann, _ = offline.table(people=2)
    ann.do("hand_to_bot", seat=0)
    assert awaited(offline) == []
    ann.do("take_back")
    assert awaited(offline) == ["Ann"]


def test_the_next_deal_waits_for_somebody_only_once_another_is_ready(offline):
    ann, _ = offline.table(people=2, moves=moves_until("over"))
    assert awaited(offline) == []
    ann.do("ready")
    assert awaited(offline) == ["Bo"]


def test_the_turn_comes_back_when_whoever_asked_for_an_undo_is_gone(offline):
    ann, *_ = offline.table(people=3, moves=["6"])
    ann.do("undo")
    offline.restart()
    offline.run(
        offline.registry.rewrite([offline.code], lambda *now: seating.leave_for_good(*now, 0))
    )
    assert (awaited(offline), offline.registry.live_tables) == (["Bo"], 0)


def test_it_comes_first_however_many_are_newer_and_is_on_one_page_only(offline):
    games = offline.registry.games
    offline.table()
    lobbies = [Game.open(lead.Rules(), "plain", "Ann", "Ann") for _ in range(25)]
    newer = [offline.run(offline.registry.add(game)) for game in lobbies]
    first = games.listings("Ann", finished=False)
    second = games.listings("Ann", finished=False, before=first.older)
    assert [each.code for each in first.listings + second.listings] == [offline.code, *newer[::-1]]
    assert games.latest_listing("Ann").code == newer[-1]
