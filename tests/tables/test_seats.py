"""Sitting down, going away, and coming back."""

import pytest

import lead
from lead.players.store import PlayerStore
from lead.service import limits
from lead.tables.game import Game
from tests.tables.offline import CONTRACT, moves_until, play_on

PHASES = ["auction", "trumps", "call", "play"]


def test_friends_sit_down_and_bots_fill_the_rest(offline):
    ann = offline.lobby(players=5)
    bo = offline.guest("Bo")
    bo.do("sit", name="  silver ", seat=3)
    assert "Waiting for Ann" in bo.refused("start")
    ann.do("start")
    seats = bo.state["seats"]
    assert [seat["kind"] for seat in seats] == ["person", "bot", "bot", "person", "bot"]
    assert [seat["name"] for seat in seats] == ["Ann", "Copper", "Tin", "silver", "Zinc"]
    assert (bo.state["you"], len(bo.hand)) == (3, 10)


def test_two_people_cannot_take_one_seat(offline):
    offline.lobby()
    bo, cy = offline.guest("Bo"), offline.guest("Cy")
    first, second = bo.command("sit", name="Bo", seat=1), cy.command("sit", name="Cy", seat=1)
    offline.run(bo.sending(first), cy.sending(second))
    assert cy.answer_to(second)["reason"] == "That seat is taken."
    assert "no such seat" in cy.refused("sit", name="Cy", seat=4)
    assert "already have" in bo.refused("sit", name="Bo again")


def test_the_host_can_empty_a_seat_and_a_guest_only_their_own(offline):
    ann, bo = offline.lobby(), offline.guest("Bo")
    bo.do("sit", name="Bo")
    assert "host" in bo.refused("vacate", seat=0)
    ann.do("vacate", seat=1)
    assert bo.state["you"] is None
    assert "last person" in ann.refused("vacate", seat=0)


@pytest.mark.parametrize("name", ["👩‍👩‍👧 Zoë", "שלום", 'O\'Neil "Ace"', "<b>[red]&amp;"])
def test_a_name_stays_as_typed(offline, name):
    offline.lobby()
    offline.guest("Bo").do("sit", name=name)
    offline.restart()
    assert offline.guest("Ann").state["seats"][1]["name"] == name


def test_typing_another_players_name_gives_nothing(offline):
    offline.lobby()
    assert "already called" in offline.guest("impostor").refused("sit", name="ANN")
    offline.table()
    impostor = offline.guest("impostor")
    assert "started" in impostor.refused("sit", name="Ann")
    impostor.do("claim", seat=0, name="Ann")
    assert (impostor.state["you"], impostor.hand) == (None, [])


@pytest.mark.parametrize("twin", ["Zoe\N{COMBINING DIAERESIS}", "Zo\u200bë", "ＺＯË", "Zoë \u200e"])
def test_a_name_that_only_looks_the_same_is_taken_too(offline, twin):
    offline.lobby().do("rename", name="Zoë")
    assert "already called" in offline.guest("impostor").refused("sit", name=twin)


def test_a_name_that_was_taken_while_a_claim_waited_is_not_given_twice(offline):
    (ann,) = offline.table(people=1)
    bo = offline.guest("Bo")
    bo.do("claim", seat=1, name="Bo")
    ann.do("rename", name="Bo")
    ann.answer()
    assert [seat["name"] for seat in bo.state["seats"][:2]] == ["Bo", "Silver"]
    assert bo.state["you"] == 1


def test_a_phone_whose_socket_died_silently_has_the_same_seat_and_hand(offline):
    _, asleep, *_ = offline.table(moves=[*CONTRACT, "AS"])
    for _ in range(limits.TABS + 1):
        awake = offline.guest("Bo")
    assert (awake.state["you"], awake.hand) == (1, asleep.hand)
    awake.do("play", move="3S")
    assert "too many other tabs" in asleep.last("closing")["reason"]


def test_a_seat_moves_to_another_browser_when_all_the_others_agree(offline):
    ann, old, cy = offline.table(people=3)
    hand = old.hand
    old.leave()
    new = offline.guest("Bo's phone")
    new.do("claim", seat=1, name="Bo")
    assert "watching" in new.refused("answer", request=new.state["requests"][0]["id"], agree=True)
    ann.answer()
    assert new.hand == []
    cy.answer()
    assert (new.state["you"], new.hand) == (1, hand)
    old = offline.guest("Bo")
    ann.move()
    assert (old.state["you"], old.hand) == (None, [])
    assert "watching" in old.refused("play", move="pass")
    assert offline.registry.games.listings("Bo", finished=False).listings == []
    new.move()


def test_an_owner_who_is_present_can_stop_a_claim(offline):
    ann, bo = offline.table(people=2)
    thief = offline.guest("thief")
    thief.do("claim", seat=1, name="Bo")
    ann.answer()
    bo.answer(agree=False)
    assert (thief.state["you"], thief.state["requests"]) == (None, [])


def test_an_owner_with_a_stand_in_can_still_object(offline):
    _, bo = offline.table(people=2)
    bo.do("hand_to_bot", seat=1)
    offline.guest("thief").do("claim", seat=1, name="Bo")
    assert (bo.state["requests"][0]["waiting_for"], bo.state["requests"][0]["can_answer"]) == (
        [0],
        True,
    )
    bo.answer(agree=False)
    assert bo.state["requests"] == []


def test_someone_who_has_only_just_been_asked_is_not_idle(open_offline):
    offline = open_offline(idle_after=0.2)
    ann, *_ = offline.table(moves=CONTRACT)
    offline.wait_for(lambda: ann.state["seats"][0]["idle"])
    ann.do("undo")
    asked = next(message for message in ann.messages if message.get("requests"))
    assert not any(seat["idle"] for seat in asked["seats"])


def test_a_seat_is_not_given_away_because_nobody_is_there_to_refuse(offline):
    (ann,) = offline.table(people=1)
    thief = offline.guest("thief")
    thief.do("claim", seat=0, name="Ann")
    ann.leave()
    assert thief.state["you"] is None
    assert "Nobody is here" in offline.guest("another").refused("claim", seat=0, name="Ann")


def test_nobody_who_has_seen_one_hand_is_given_another_not_even_the_host(offline):
    ann, bo = offline.table(people=2)
    assert "already have a seat" in ann.refused("claim", seat=2, name="Al")
    phone = offline.guest("Ann's phone")
    phone.do("claim", seat=0, name="Ann")
    ann.answer()
    bo.answer()
    offline.restart()
    ann, bo, phone = map(offline.guest, ["Ann", "Bo", "Ann's phone"])
    assert [seat["can_claim"] for seat in ann.state["seats"]] == [True, False, False, False]
    assert "seen another hand" in ann.refused("claim", seat=2, name="Al")

    play_on([phone, bo])
    ann.do("claim", seat=2, name="Al")
    phone.answer()
    bo.answer()
    assert ann.state["seats"][ann.state["you"]]["name"] == "Al"


def test_two_claims_to_one_seat_seat_one_person(offline):
    (ann,) = offline.table(people=1)
    bo, cy = offline.guest("Bo"), offline.guest("Cy")
    bo.do("claim", seat=1, name="Bo")
    cy.do("claim", seat=1, name="Cy")
    ann.answer()
    assert (bo.state["you"], cy.state["you"], ann.state["requests"]) == (1, None, [])


@pytest.mark.parametrize("phase", PHASES)
@pytest.mark.parametrize("absence", ["gone", "idle"])
def test_a_bot_stands_in_until_the_owner_takes_the_seat_back(open_offline, phase, absence):
    offline = open_offline(idle_after=0.01 if absence == "idle" else 600)
    people = offline.table(moves=moves_until(phase))
    seat, count = people[0].deal["turn"], people[0].deal["move_count"]
    absent, other = people[seat], people[seat - 1]
    if absence == "gone":
        assert "still here" in other.refused("hand_to_bot", seat=seat)
        absent.leave()
    offline.wait_for(lambda: other.state["seats"][seat]["can_hand_to_bot"])
    other.do("hand_to_bot", seat=seat)
    offline.wait_for(lambda: other.deal["move_count"] > count)

    people[seat] = back = offline.guest(absent.player)
    assert "Take your seat back" in back.send(back.command("undo"))["reason"]
    back.do("take_back")
    play_on(people, until=lambda deal: deal["turn"] == seat)
    back.move()


def test_the_next_deal_waits_for_everyone_present_but_not_for_the_absent(offline):
    ann, bo, cy, di = offline.table(moves=moves_until("over"))
    for each in (ann, bo, cy):
        each.do("ready")
    assert ann.deal["number"] == 1
    di.leave()
    assert (ann.deal["number"], ann.deal["dealer"], len(ann.hand)) == (2, 0, 13)


def test_the_next_deal_does_not_wait_for_someone_who_stays_away_after_a_restart(open_offline):
    offline = open_offline(away_after=0.05)
    ann, _ = offline.table(people=2, moves=moves_until("over"))
    ann.do("ready")
    offline.restart()
    ann = offline.guest("Ann")
    offline.wait_for(lambda: ann.deal["number"] == 2)


def test_a_next_deal_that_met_a_full_disk_comes_once_there_is_room(offline, monkeypatch):
    monkeypatch.setattr("lead.tables.timing.RETRY_AFTER", 0.01)
    ann, bo = offline.table(people=2, moves=moves_until("over"))
    ann.do("ready")
    offline.fill_disk()
    bo.leave()
    assert ann.deal["number"] == 1
    offline.clear_disk()
    offline.wait_for(lambda: ann.deal["number"] == 2)


def test_someone_idle_between_deals_holds_nobody_up(open_offline):
    offline = open_offline(idle_after=0.01)
    ann, _ = offline.table(people=2, moves=moves_until("over"))
    ann.do("ready")
    offline.wait_for(lambda: ann.state["seats"][1]["idle"])
    ann.do("hand_to_bot", seat=1)
    assert ann.deal["number"] == 2


def test_when_the_host_goes_another_player_is_host(offline):
    ann, bo = offline.lobby(), offline.guest("Bo")
    bo.do("sit", name="Bo")
    ann.leave()
    assert bo.state["host"] == 1
    bo.do("start")
    assert offline.guest("Ann").state["host"] == 0


def test_a_friend_may_start_only_once_the_host_has_gone(open_offline):
    offline = open_offline(idle_after=0.01, away_after=600)
    ann, bo = offline.lobby(), offline.guest("Bo")
    offline.let_time_pass(0.03)
    bo.do("sit", name="Bo")
    assert bo.refused("start") == bo.state["why_not"]["start"] == "Waiting for Ann to start."
    ann.leave()
    assert not bo.state["can"]["start"]
    offline.wait_for(lambda: bo.state["can"]["start"])
    bo.do("start")


def test_a_reload_does_not_start_the_next_deal(open_offline):
    offline = open_offline(away_after=600)
    ann, bo = offline.table(people=2, moves=moves_until("over"))
    ann.do("ready")
    bo.leave()
    assert (ann.deal["number"], ann.state["why_not"]["ready"]) == (1, "Waiting for Bo")
    offline.guest("Bo").do("ready")
    assert ann.deal["number"] == 2


def test_having_no_name_is_not_being_called_you(offline):
    game = Game.open(lead.Rules(), "plain", "Ann", "")
    game.start(dealer=3)
    offline.code = offline.run(offline.registry.add(game))
    ann, bo = offline.guest("Ann"), offline.guest("Bo")
    assert [each.state["seats"][0]["name"] for each in (ann, bo)] == ["You", "Player 1"]
    assert "mean themselves" in bo.refused("claim", seat=1, name="you")
    bo.do("claim", seat=1, name="Bodil")
    request = ann.state["requests"][0]["id"]
    assert "name first" in ann.refused("answer", request=request, agree=True)
    assert "name first" in ann.refused("say", text="Who is there?")
    ann.do("rename", name="Ann")
    ann.answer()
    assert offline.stored.names[:2] == ["Ann", "Bodil"]
    assert PlayerStore(offline.database).player("Bo").name == "Bodil"


def test_people_with_stand_ins_can_let_somebody_back_into_their_seat(offline):
    ann, bo = offline.table(people=2)
    bo.do("hand_to_bot", seat=1)
    ann.leave()
    phone = offline.guest("Ann's phone")
    phone.do("claim", seat=0, name="Ann")
    assert (phone.state["you"], phone.state["requests"][0]["waiting_for"]) == (None, [1])
    bo.answer()
    assert phone.state["you"] == 0


def test_somebody_who_played_alone_is_told_at_once_why_a_new_browser_cannot_ask(open_offline):
    offline = open_offline(away_after=600)
    (ann,) = offline.table(people=1)
    ann.leave()
    own = offline.guest("Ann's phone").state["seats"][0]
    assert (own["can_claim"], "Nobody is here" in own["why_no_claim"]) == (False, True)


def test_an_undo_waits_for_those_who_must_agree_and_not_for_the_seat_on_turn(offline):
    ann, bo, cy = offline.table(people=3, moves=["6"])
    cy.leave()
    ann.do("undo")
    bo.answer()
    assert [seat["awaited"] for seat in ann.state["seats"]] == [False, False, True, False]


def test_somebody_who_asked_for_a_seat_is_not_seated_while_away(open_offline):
    offline = open_offline(away_after=600)
    (ann,), bo = offline.table(people=1), offline.guest("Bo")
    bo.do("claim", seat=1, name="Bo")
    bo.leave()
    ann.answer()
    assert ann.state["seats"][1]["kind"] == "bot"
    assert offline.guest("Bo").state["you"] == 1


def test_a_request_for_a_seat_lapses_when_its_asker_has_gone(offline):
    (ann,), bo = offline.table(people=1), offline.guest("Bo")
    bo.do("claim", seat=1, name="Bo")
    bo.leave()
    assert (ann.state["requests"], ann.chat) == ([], ["Bo asked for a seat, but has gone."])


def test_a_notice_is_stored_as_facts(offline):
    ann, _ = offline.table(people=2)
    ann.do("rename", name="Anna")
    (line,) = offline.stored.chat
    assert (line.notice, line.name, line.other, line.text) == ("renamed", "Anna", "Ann", "")
    assert ann.chat == ["New name for Ann: Anna."]


def test_a_rematch_keeps_the_seats_and_the_finished_match(offline):
    ann, bo = offline.table(people=2, moves=moves_until("over"), target=1)
    assert ann.state["stage"] == "finished"
    ann.do("rematch")
    code = bo.state["rematch"]
    bo.do("rematch")
    assert bo.state["rematch"] == code
    again = offline.guest("Bo", code).state
    assert (again["you"], again["stage"], again["terms"]) == (1, "playing", bo.state["terms"])
    assert [(s["name"], s["kind"], s["score"]) for s in again["seats"]] == [
        (s["name"], s["kind"], 0) for s in bo.state["seats"]
    ]
    assert offline.stored.stage == "finished"


def test_a_match_is_deleted_only_when_everyone_has_removed_it(offline):
    ann, bo = offline.table(people=2)
    offline.run(ann.table.remove_for("Ann"))
    assert (ann.hand, bo.state["seats"][0]["kind"]) == ([], "bot")
    assert offline.registry.games.listings("Ann", finished=False).listings == []
    bo.move()
    offline.run(bo.table.remove_for("Bo"))
    assert "removed" in ann.last("closing")["reason"]
    for name in ("games", "deals", "receipts", "listings"):
        assert offline.database.read(f"SELECT * FROM {name}") == []
