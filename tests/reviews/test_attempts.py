import asyncio

import pytest

from lead.reviews.sent_store import SentDealStore
from tests.reviews.studying import attempt, finished, finished_deals, send, starting
from tests.tables.offline import play_on


@pytest.fixture
def code(offline):
    return send(offline, finished(offline))


def results(offline, code):
    return {
        each.name: each.moves for each in SentDealStore(offline.registry).finished_attempts(code)
    }


def test_only_the_first_attempt_counts_and_it_outlives_its_table_and_the_server(offline, code):
    gus = attempt(offline, code, "Gus")
    assert results(offline, code) == {}
    play_on([gus])
    first = bytes(offline.stored.deal.history)
    offline.run(gus.table.remove_for("Gus"))
    offline.restart()
    gus = attempt(offline, code, "Gus")
    assert not gus.state["practice"]["compared"]
    gus.do("play", move="13")
    play_on([gus])
    assert results(offline, code) == {"Gus": first}


def test_a_first_attempt_has_no_help(offline, code):
    gus = attempt(offline, code, "Gus")
    gus.move()
    offline.wait_for(lambda: gus.deal["legal"])
    for command, fields in {
        "undo": {},
        "hint": {},
        "play_out": {},
        "hand_to_bot": {"seat": 0},
    }.items():
        assert "without help" in gus.refused(command, **fields)


def test_removing_an_attempt_half_way_does_not_give_a_fresh_first(offline, code):
    gus = attempt(offline, code, "Gus")
    offline.run(gus.table.remove_for("Gus"))
    play_on([attempt(offline, code, "Gus")])
    assert results(offline, code) == {}


def test_people_who_sat_at_the_table_are_not_compared(offline, code):
    for player in ("Ann", "Di"):
        play_on([attempt(offline, code, player)])
    assert results(offline, code) == {}


def test_starting_twice_at_once_opens_one_table(offline, code):
    sent_deals = SentDealStore(offline.registry)

    async def twice():
        return await asyncio.gather(
            starting(sent_deals, code, "Gus"), starting(sent_deals, code, "Gus")
        )

    assert len(set(offline.run(twice()))) == 1


def test_on_a_full_disk_the_last_card_and_the_result_are_refused_together(offline):
    played = finished(offline)
    code = send(offline, played)
    gus = attempt(offline, code, "Gus")
    play_on([gus], until=lambda deal: len(deal["hand"]) == 1 and deal["legal"])
    offline.fill_disk()
    assert "disk is full" in gus.refused("play", move=gus.hand[0])
    assert results(offline, code) == {}
    offline.clear_disk()
    play_on([gus])
    assert results(offline, code) == {"Gus": bytes(offline.stored.deal.history)}


def test_a_sent_deal_outlives_its_match_and_sending_it_again_gives_the_same_link(offline):
    (ann,) = offline.table(people=1)
    play_on([ann])
    played = finished_deals(offline)
    code = send(offline, played)
    assert send(offline, played) == code
    offline.run(ann.table.remove_for("Ann"))
    assert offline.stored is None
    assert sorted(attempt(offline, code, "Gus").hand) == sorted(map(str, played.deals[0].dealt[0]))


def test_the_same_cards_and_moves_in_another_variant_are_another_deal(offline, code):
    other = send(offline, finished(offline, variant="team"))
    assert [SentDealStore(offline.registry).deal(each).rules.variant for each in (code, other)] == [
        "separate",
        "team",
    ]


def test_an_attempt_can_be_finished_after_its_deal_is_withdrawn(offline, code):
    gus = attempt(offline, code, "Gus")
    offline.run(SentDealStore(offline.registry).withdraw(code))
    play_on([gus])
    assert gus.state["stage"] == "finished"
    assert offline.database.read("SELECT * FROM attempts") == []


def names_at(guest):
    return [seat["name"] for seat in guest.state["seats"]]


def test_bots_keep_their_names_and_people_do_not_travel(offline):
    played = finished(offline, people=2)
    assert played.names == ["Ann", "Bo", "Silver", "Copper"]
    code = send(offline, played, seat=1)
    assert SentDealStore(offline.registry).deal(code).played().names == (
        "Tin",
        "Bo",
        "Silver",
        "Copper",
    )
    assert names_at(attempt(offline, code, "Gus")) == ["Tin", "Gus", "Silver", "Copper"]


def test_a_friend_with_a_bots_name_shifts_nobody(offline):
    code = send(offline, finished(offline, people=1))
    assert names_at(attempt(offline, code, "Tin")) == ["Tin (1)", "Silver", "Copper", "Tin (2)"]


def test_a_bots_own_play_is_not_sent_as_a_persons(offline):
    played, sent_deals = finished(offline, people=1), SentDealStore(offline.registry)
    assert [sent_deals.deal(send(offline, played, seat)).by_bot for seat in (0, 1)] == [False, True]
