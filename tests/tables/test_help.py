"""Undo, hints, and having a deal played out."""

import pytest

from lead.rules.records import loads
from lead.tables.hint_message import hint_message
from tests.tables.offline import CONTRACT, moves_until, play_on


def test_undo_is_free_against_bots_and_marks_the_result(offline):
    (ann,) = offline.table(people=1, moves=CONTRACT)
    assert ann.state["seats"][0]["assisted"] == []
    before = ann.deal
    ann.do("play", move="AS")
    undo = ann.command("undo")
    offline.wait_for(lambda: ann.deal["legal"])
    assert ann.send(undo)["type"] == "confirmed"
    assert ann.deal == before
    assert ann.state["seats"][0]["assisted"] == ["undo"]
    assert offline.registry.games.listings("Ann", finished=False).listings[0].assisted == ["undo"]
    assert len(offline.stored.deal.history) == len(CONTRACT)


def test_a_double_tap_undoes_once(offline):
    (ann,) = offline.table(people=1, moves=CONTRACT)
    first, second = ann.command("undo"), ann.command("undo")
    offline.run(ann.sending(first), ann.sending(second))
    assert ann.deal["phase"] == "call"


def test_undo_goes_back_to_before_the_askers_last_move_once_the_others_agree(offline):
    ann, bo, cy = offline.table(people=3, moves=[*CONTRACT, "AS", "3S"])
    ann.do("undo")
    bo.answer()
    assert ann.state["requests"][0]["waiting_for"] == [2]
    assert ann.deal["move_count"] == 8
    cy.answer()
    assert (ann.deal["move_count"], "AS" in ann.hand, "3S" in bo.hand) == (6, True, True)
    assert bo.chat == ["Ann took back a move."]


@pytest.mark.parametrize("ending", ["declined", "withdrawn", "played on"])
def test_an_undo_without_consent_changes_nothing(offline, ending):
    ann, bo, *_ = offline.table(moves=["6"])
    ann.do("undo")
    request = ann.state["requests"][0]["id"]
    assert "not waiting for your answer" in ann.refused("answer", request=request, agree=True)
    if ending == "played on":
        bo.do("play", move="pass")
    else:
        (bo if ending == "declined" else ann).answer(agree=False)
    assert (ann.chat == ["Play went on, so the undo by Ann is off."]) == (ending == "played on")
    assert "settled" in bo.refused("answer", request=request, agree=True)
    assert (offline.stored.deal.history[0].tricks, ann.state["seats"][0]["assisted"]) == (6, [])


def test_bots_wait_for_the_answer_to_an_undo(open_offline):
    offline = open_offline(pace=0.2)
    ann, bo = offline.table(people=2, moves=["6"])
    move, undo = bo.command("play", move="pass"), bo.command("undo", version=1)
    offline.run(bo.sending(move), bo.sending(undo))
    offline.let_time_pass(0.3)
    assert ann.deal["move_count"] == 2
    ann.answer(agree=False)
    offline.wait_for(lambda: ann.deal["move_count"] > 2)


def test_undo_stays_within_the_deal(offline):
    (ann,) = offline.table(people=1, moves=moves_until("over"))
    assert "No deal" in ann.refused("undo")
    ann.do("ready")
    offline.wait_for(lambda: ann.deal["legal"])
    assert "not moved in this deal" in ann.refused("undo")


def test_one_tap_plays_out_this_deal_only_and_marks_the_result(offline, monkeypatch):
    monkeypatch.setattr("lead.tables.actions.PLAY_OUT_LEVEL", "plain")
    (ann,) = offline.table(people=1)
    ann.do("play_out")
    offline.wait_for(lambda: ann.deal["result"])
    assert ann.state["seats"][0]["bot"] is None
    assert offline.stored.seats[0].assisted == ["play-out"]
    ann.do("ready")
    ann.move()


@pytest.mark.parametrize(("people", "marks"), [(1, ["play-out"]), (2, [])])
def test_a_stand_in_counts_as_help_only_when_nobody_else_is_waiting(offline, people, marks):
    ann, *_ = offline.table(people=people)
    ann.do("hand_to_bot", seat=0)
    assert offline.stored.seats[0].assisted == marks


def test_the_deals_that_a_bot_played_for_a_person_are_stored_and_in_the_record(offline):
    ann, bo = offline.table(people=2)
    ann.do("hand_to_bot", seat=0)
    play_on([bo])
    ann.do("take_back")
    for each in (ann, bo):
        each.do("ready")
    play_on([ann, bo])
    offline.restart()
    rows = offline.guest("Bo").last("sheet")["rows"]
    assert [row["bot_seats"] for row in rows] == [[0, 2, 3], [2, 3]]
    match = loads(offline.stored.record())
    assert [match.stand_ins(index) for index in (0, 1)] == [(0,), ()]


def test_whoever_takes_a_bots_seat_is_not_credited_with_its_play(offline):
    (ann,) = offline.table(people=1)
    play_on([ann])
    offline.guest("Bo").do("claim", seat=2, name="Bo")
    ann.answer()
    assert offline.stored.stand_ins(0) == (2,)


def test_a_deal_is_not_played_out_among_people(offline):
    ann, _ = offline.table(people=2)
    assert "only against bots" in ann.refused("play_out")


def test_a_hint_is_the_coachs_for_that_view_and_marks_the_result(offline):
    (ann,) = offline.table(people=1, moves=CONTRACT)
    ann.do("hint")
    game = offline.stored
    advice = hint_message(game.deal.view(0), game.names, offline.registry.bot_pool.rollouts)
    given = ann.last("hint")
    assert (given["move"], given["lines"]) == (advice.move, advice.lines)
    assert given["choices"][0]["moves"][0] == given["move"]
    assert game.seats[0].assisted == ["hints"]


def test_a_hint_asked_again_has_the_players_present_names(offline):
    ann, bo = offline.table(people=2, moves=CONTRACT, variant="team")
    ann.do("allow_hints", allowed=True)
    ann.do("hint")
    bo.do("rename", name="Bodil")
    ann.do("hint")
    assert "Bodil" in ann.last("hint")["figures"][-1]


def test_among_people_hints_are_off_until_the_host_allows_them_for_all_to_see(offline):
    ann, bo = offline.table(people=2, moves=["6"])
    assert "not allowed hints" in bo.refused("hint")
    assert "host" in bo.refused("allow_hints", allowed=True)
    ann.do("allow_hints", allowed=True)
    assert offline.guest("visitor").state["hints_allowed"]
    assert "own turn" in ann.refused("hint")
    bo.do("hint")
    assert bo.last("hint")
    assert ann.last("hint") is None
    assert ann.state["seats"][1]["assisted"] == ["hints"]
