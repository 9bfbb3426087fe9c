"""A player's list says which matches wait for them."""

import lead
from lead.tables import seating
from lead.tables.game import Game
from tests.tables.club import NAMES, moves_until


def awaited(club):
    pages = {name: club.registry.games.listings(name, finished=False) for name in NAMES}
    return [name for name, page in pages.items() if any(each.is_awaited for each in page.listings)]


def test_it_follows_the_moves_and_outlives_the_server(club):
    ann, *_ = club.table()
    assert awaited(club) == ["Ann"]
    ann.move()
    assert awaited(club) == ["Bo"]
    club.restart()
    assert awaited(club) == ["Bo"]


def test_an_undo_waits_for_each_answer_and_then_for_the_move_again(club):
    ann, bo, cy = club.table(people=3, moves=["6"])
    ann.do("undo")
    assert awaited(club) == ["Bo", "Cy"]
    bo.answer()
    assert awaited(club) == ["Cy"]
    cy.answer()
    assert awaited(club) == ["Ann"]


def test_nobody_is_waited_for_while_a_bot_stands_in(open_club, tmp_path):
    club = open_club(tmp_path, pace=1000)
    ann, _ = club.table(people=2)
    ann.do("hand_to_bot", seat=0)
    assert awaited(club) == []
    ann.do("take_back")
    assert awaited(club) == ["Ann"]


def test_the_next_deal_waits_for_somebody_only_once_another_is_ready(club):
    ann, _ = club.table(people=2, moves=moves_until("over"))
    assert awaited(club) == []
    ann.do("ready")
    assert awaited(club) == ["Bo"]


def test_the_turn_comes_back_when_whoever_asked_for_an_undo_is_gone(club):
    ann, *_ = club.table(people=3, moves=["6"])
    ann.do("undo")
    club.restart()
    club.run(club.registry.rewrite([club.code], lambda *now: seating.leave_for_good(*now, 0)))
    assert (awaited(club), club.registry.live_tables) == (["Bo"], 0)


def test_it_comes_first_however_many_are_newer_and_is_on_one_page_only(club):
    games = club.registry.games
    club.table()
    lobbies = [Game.open(lead.Rules(), "plain", "Ann", "Ann") for _ in range(25)]
    newer = [club.run(club.registry.add(game)) for game in lobbies]
    first = games.listings("Ann", finished=False)
    second = games.listings("Ann", finished=False, before=first.older)
    assert [each.code for each in first.listings + second.listings] == [club.code, *newer[::-1]]
    assert games.latest_listing("Ann").code == newer[-1]
