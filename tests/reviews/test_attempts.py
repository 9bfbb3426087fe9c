import asyncio

import pytest

from lead.reviews.sent_store import SentDealStore
from tests.reviews.studying import attempt, finished, finished_deals, send, starting
from tests.tables.club import play_on


@pytest.fixture
def code(club):
    return send(club, finished(club))


def results(club, code):
    return {each.name: each.moves for each in SentDealStore(club.registry).finished_attempts(code)}


def test_only_the_first_attempt_counts_and_it_outlives_its_table_and_the_server(club, code):
    gus = attempt(club, code, "Gus")
    assert results(club, code) == {}
    play_on([gus])
    first = bytes(club.stored.deal.history)
    club.run(gus.table.remove_for("Gus"))
    club.restart()
    gus = attempt(club, code, "Gus")
    assert not gus.state["practice"]["compared"]
    gus.do("play", move="13")
    play_on([gus])
    assert results(club, code) == {"Gus": first}


def test_a_first_attempt_has_no_help(club, code):
    gus = attempt(club, code, "Gus")
    gus.move()
    club.wait_for(lambda: gus.deal["legal"])
    for command, fields in {
        "undo": {},
        "hint": {},
        "play_out": {},
        "hand_to_bot": {"seat": 0},
    }.items():
        assert "without help" in gus.refused(command, **fields)


def test_removing_an_attempt_half_way_does_not_give_a_fresh_first(club, code):
    gus = attempt(club, code, "Gus")
    club.run(gus.table.remove_for("Gus"))
    play_on([attempt(club, code, "Gus")])
    assert results(club, code) == {}


def test_people_who_sat_at_the_table_are_not_compared(club, code):
    for player in ("Ann", "Di"):
        play_on([attempt(club, code, player)])
    assert results(club, code) == {}


def test_starting_twice_at_once_opens_one_table(club, code):
    sent_deals = SentDealStore(club.registry)

    async def twice():
        return await asyncio.gather(
            starting(sent_deals, code, "Gus"), starting(sent_deals, code, "Gus")
        )

    assert len(set(club.run(twice()))) == 1


def test_on_a_full_disk_the_last_card_and_the_result_are_refused_together(club):
    played = finished(club)
    code = send(club, played)
    gus = attempt(club, code, "Gus")
    play_on([gus], until=lambda deal: len(deal["hand"]) == 1 and deal["legal"])
    club.fill_disk()
    assert "disk is full" in gus.refused("play", move=gus.hand[0])
    assert results(club, code) == {}
    club.clear_disk()
    play_on([gus])
    assert results(club, code) == {"Gus": bytes(club.stored.deal.history)}


def test_a_sent_deal_outlives_its_match_and_sending_it_again_gives_the_same_link(club):
    (ann,) = club.table(people=1)
    play_on([ann])
    played = finished_deals(club)
    code = send(club, played)
    assert send(club, played) == code
    club.run(ann.table.remove_for("Ann"))
    assert club.stored is None
    assert sorted(attempt(club, code, "Gus").hand) == sorted(map(str, played.deals[0].dealt[0]))


def test_the_same_cards_and_moves_in_another_variant_are_another_deal(club, code):
    other = send(club, finished(club, variant="team"))
    assert [SentDealStore(club.registry).deal(each).rules.variant for each in (code, other)] == [
        "separate",
        "team",
    ]


def test_an_attempt_can_be_finished_after_its_deal_is_withdrawn(club, code):
    gus = attempt(club, code, "Gus")
    club.run(SentDealStore(club.registry).withdraw(code))
    play_on([gus])
    assert gus.state["stage"] == "finished"
    assert club.database.read("SELECT * FROM attempts") == []


def names_at(guest):
    return [seat["name"] for seat in guest.state["seats"]]


def test_bots_keep_their_names_and_people_do_not_travel(club):
    played = finished(club, people=2)
    assert played.names == ["Ann", "Bo", "Silver", "Copper"]
    code = send(club, played, seat=1)
    assert SentDealStore(club.registry).deal(code).played().names == (
        "Tin",
        "Bo",
        "Silver",
        "Copper",
    )
    assert names_at(attempt(club, code, "Gus")) == ["Tin", "Gus", "Silver", "Copper"]


def test_a_friend_with_a_bots_name_shifts_nobody(club):
    code = send(club, finished(club, people=1))
    assert names_at(attempt(club, code, "Tin")) == ["Tin (1)", "Silver", "Copper", "Tin (2)"]


def test_a_bots_own_play_is_not_sent_as_a_persons(club):
    played, sent_deals = finished(club, people=1), SentDealStore(club.registry)
    assert [sent_deals.deal(send(club, played, seat)).by_bot for seat in (0, 1)] == [False, True]
