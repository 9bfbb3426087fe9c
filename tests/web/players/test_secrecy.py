"""No way of becoming another player brings two hands of a live deal together."""

import pytest

from tests.web.players.devices import seat_two, words


@pytest.fixture
def table(device):
    ann, bo = device(), device()
    return seat_two(ann, bo), ann, bo


def refusal(device, secret, merge=False):
    answer = device.try_sign_in(secret, merge)
    assert answer.status_code == 403
    return words(answer)


def through_a_third_player(ann, device):
    third = device()
    third.open_table()
    return ann.sign_in(third.link())


def on_the_third_players_own_device(ann, device):
    third = device()
    third.open_table()
    ann.sign_in(third.link(), merge=True)
    return third.sign_out()


def signed_out_from_afar(ann, device):
    device().sign_in(ann.link()).sign_out(ann)
    return ann


def after_the_seat_has_moved(ann, device):
    code = ann.code
    heir = device().visit(code)
    heir.do("claim", seat=0, name="Ann")
    for each in (ann, ann.friend):
        each.do("answer", request=each.catch_up()["requests"][0]["id"], agree=True)
    assert heir.hand
    return ann


def after_leaving_the_match(ann, device):
    ann.post(f"/t/{ann.code}/remove")
    return ann


WAYS = {
    "directly": lambda ann, device: ann,
    "signed out": lambda ann, device: ann.sign_out(),
    "signed out from afar": signed_out_from_afar,
    "deleted": lambda ann, device: ann.delete(),
    "through a third player": through_a_third_player,
    "through two": lambda ann, device: through_a_third_player(ann.sign_out(), device).sign_out(),
    "merged into a third player": on_the_third_players_own_device,
    "as a former holder": after_the_seat_has_moved,
    "having left": after_leaving_the_match,
}


@pytest.mark.parametrize("way", WAYS)
def test_a_device_that_has_seen_one_hand_cannot_become_the_owner_of_another(table, device, way):
    code, ann, bo = table
    ann.code, ann.friend = code, bo
    seen_ann = WAYS[way](ann, device)
    for secret in (bo.link(), bo.key(), device().invitation_for(bo)):
        assert f"two hands of a deal that is still being played, in match {code}" in words(
            seen_ann.look_up(secret)
        )
        assert "two hands" in refusal(seen_ann, secret)
        refusal(seen_ann, secret, merge=True)
    assert not seen_ann.visit(code).state["seats"][2]["can_claim"]
    assert bo.hand


def test_a_device_may_come_back_to_the_hand_that_it_saw(table):
    code, ann, _bo = table
    key, hand = ann.key(), ann.hand
    assert ann.sign_out().sign_in(key).visit(code).hand == hand


def test_a_merge_gives_no_hand_to_a_player_who_has_seen_another(table, device):
    code, ann, bo = table
    ann.post(f"/t/{code}/remove")
    link = ann.link()
    assert "two hands" in refusal(bo, link, merge=True)
    assert bo.sign_in(link).visit(code).hand == []


def test_once_the_deal_is_over_the_change_is_allowed(table):
    code, ann, bo = table
    ann.do("hand_to_bot", seat=0)
    bo.do("hand_to_bot", seat=1)
    ann.until_state(lambda state: state["deal"]["result"])
    if ann.state["stage"] == "playing":
        assert "Both players sit in match" in refusal(ann, bo.link(), merge=True)
    assert ann.sign_in(bo.link()).visit(code).state["you"] == 1


def by_its_link(invited, device):
    return device().sign_in(invited.link())


def by_its_key(invited, device):
    return device().sign_in(invited.key())


def by_merging_into_an_accomplice(invited, device):
    accomplice = device()
    accomplice.open_table()
    invited.sign_in(accomplice.link(), merge=True)
    return accomplice


def by_the_accomplices_old_key(invited, device):
    accomplice = device()
    accomplice.open_table()
    key = accomplice.key()
    invited.sign_in(key, merge=True)
    return device().sign_in(key)


@pytest.mark.parametrize(
    "way",
    [
        lambda invited, device: invited,
        by_its_link,
        by_its_key,
        by_merging_into_an_accomplice,
        by_the_accomplices_old_key,
    ],
)
def test_an_invitation_shows_no_live_hand_without_consent_however_it_is_passed_on(
    table, device, way
):
    code, ann, bo = table
    hand = bo.hand
    bo.socket.close()
    ann.until_state(lambda state: not state["seats"][1]["present"])
    other = way(device().sign_in(device().invitation_for(bo)), device).visit(code)
    assert (other.hand, other.state["returning_to"]) == ([], 1)
    other.do("return")
    ann.do("answer", request=ann.catch_up()["requests"][0]["id"], agree=True)
    assert other.hand == hand


def test_merging_by_invitation_shows_no_live_hand_to_the_other_devices(table, device):
    code, _ann, bo = table
    host, laptop = device(), device()
    host.open_table()
    laptop.sign_in(host.link())
    host.sign_in(host.invitation_for(bo), merge=True)
    for each in (host, laptop):
        assert (each.visit(code).hand, each.state["returning_to"]) == ([], 1)
    assert bo.visit(code).hand
