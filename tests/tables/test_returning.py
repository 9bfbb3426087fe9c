"""A device that came by the host's invitation, or has been another player."""

import time

import pytest

from tests.tables.offline import CONTRACT, HANDS, play_on


def invited(offline, player):
    return offline.guest(player, invited_at=time.time())


def everybody_returns(offline, people):
    for each in people:
        each.leave()
    return [invited(offline, each.player) for each in people]


def test_an_invited_device_watches_until_the_table_agrees(offline):
    ann, bo, cy = offline.table(people=3, moves=CONTRACT)
    hand = bo.hand
    bo.leave()
    phone = invited(offline, "Bo")
    assert (phone.state["you"], phone.state["returning_to"], phone.hand) == (None, 1, [])
    assert "already have a seat" in phone.refused("claim", seat=3, name="Zed")
    phone.do("return")
    assert "watching" in phone.refused("answer", request=ann.state["requests"][0]["id"], agree=True)
    ann.answer()
    assert phone.hand == []
    cy.answer()
    assert (phone.state["you"], phone.hand) == (1, hand)
    assert ann.chat[-1] == "The table agreed, and Bo plays on from another device."


def test_consent_lasts_through_a_restart_and_is_for_one_invitation(offline):
    ann, bo = offline.table(people=2, moves=CONTRACT)
    bo.leave()
    phone = offline.guest("Bo", invited_at=(then := time.time()))
    phone.do("return")
    ann.answer()
    offline.restart()
    assert offline.guest("Bo", invited_at=then).hand
    assert offline.guest("Bo", invited_at=then + 1).hand == []


def test_a_player_who_is_here_can_refuse_their_own_invitation(offline):
    ann, bo = offline.table(people=2, moves=CONTRACT)
    phone = invited(offline, "Bo")
    phone.do("return")
    ann.answer()
    assert phone.hand == []
    bo.answer(agree=False)
    assert phone.hand == []
    assert bo.hand
    assert phone.state["can"]["ask_return"]


def test_an_invited_device_cannot_answer_for_a_player_who_is_here(offline):
    ann, _bo = offline.table(people=2, moves=CONTRACT)
    ann.leave()
    false_ann, false_bo = invited(offline, "Ann"), invited(offline, "Bo")
    false_ann.do("return")
    assert not false_bo.state["requests"][0]["can_answer"]


def test_at_a_new_address_those_who_come_back_let_one_another_in(offline):
    *people, never_back = offline.table(people=3, moves=CONTRACT)
    hands = [each.hand for each in people]
    never_back.leave()
    ann, bo = everybody_returns(offline, people)
    ann.do("return")
    bo.do("return")
    bo.answer()
    ann.answer()
    assert [ann.hand, bo.hand] == hands


def test_nobody_is_let_in_because_nobody_is_there_to_refuse(offline):
    ann, bo = offline.table(people=2, moves=CONTRACT)
    bo.leave()
    (ann,) = everybody_returns(offline, [ann])
    ann.do("return")
    offline.let_time_pass()
    assert (ann.hand, ann.state["requests"][0]["waiting_for"]) == ([], [1])
    offline.guest("Bo").answer()
    assert ann.hand


def test_a_table_of_bots_needs_nobodys_consent(offline):
    (ann,) = everybody_returns(offline, offline.table(people=1))
    assert len(ann.hand) == 13


def test_the_end_of_the_deal_lets_an_invited_device_in(offline):
    ann, bo = offline.table(people=2, moves=CONTRACT)
    bo.leave()
    ann.do("hand_to_bot", seat=1)
    phone = invited(offline, "Bo")
    phone.do("return")
    play_on([ann])
    assert (phone.state["you"], phone.state["requests"]) == (1, [])
    phone.do("take_back")
    phone.do("ready")
    ann.do("ready")
    assert (phone.deal["number"], len(phone.hand)) == (2, 13)


@pytest.mark.parametrize("asks", [False, True])
def test_a_returning_device_is_sent_nothing_of_its_hand(offline, asks):
    def sent(hands):
        _ann, bo = offline.table(people=2, hands=hands)
        bo.leave()
        phone = invited(offline, "Bo")
        if asks:
            phone.do("return", id="ask")
        for kind in ("hint", "undo", "play_out"):
            phone.refused(kind, id=kind)
        return phone.received

    assert sent(HANDS) == sent([HANDS[0], HANDS[2], HANDS[1], HANDS[3]])


def test_what_a_former_player_saw_bars_every_other_seat(offline):
    ann, _bo = offline.table(people=2)
    stranger = offline.guest("Zed", formers={"Bo": time.time()})
    assert "seen another hand" in stranger.refused("claim", seat=2, name="Zed")
    assert [seat["can_claim"] for seat in stranger.state["seats"]] == [False, True, False, False]
    assert ann.hand


def test_a_hand_that_was_dealt_later_was_not_seen(offline):
    before = time.time() - 1
    offline.table(people=2)
    offline.guest("Zed", formers={"Bo": before}).do("claim", seat=2, name="Zed")


def test_the_table_itself_keeps_a_second_hand_from_a_device(offline):
    _ann, bo = offline.table(people=2)
    bo.leave()
    both = offline.guest("Bo", formers={"Ann": time.time()})
    assert both.hand == []
    assert "until it is over" in both.refused("return")
