"""Claims, and the last trick."""

import pytest

import lead
from lead.tables import timing
from lead.tables.game import Game, Practice, Seat
from tests.games import BEFORE_A_CLAIM, SURE_HANDS
from tests.tables.offline import moves_until

WHOLE = moves_until("over")


def sure_table(offline, people=4, moves=BEFORE_A_CLAIM):
    return offline.table(people, SURE_HANDS, moves.split(), variant="team")


def on_turn(people):
    return people[people[0].deal["turn"]]


@pytest.fixture
def hurry(monkeypatch):
    return lambda: monkeypatch.setattr(timing, "LAST_CARD_AFTER", 0)


def test_a_claim_ends_the_deal_at_once_and_shows_everybody_the_hand(offline):
    people = sure_table(offline)
    everybody, hand = [*people, offline.guest("visitor")], people[0].hand
    assert [each.state["can"]["claim_tricks"] for each in everybody] == [True] + [False] * 4
    people[0].do("claim_tricks")
    offline.restart()
    for each in [*everybody, offline.guest("Bo")]:
        assert each.deal["tricks"] == [12, 1, 0, 0]
        assert each.deal["claimed"]["seat"] == 0
        assert sorted(each.deal["claimed"]["cards"]) == sorted(hand)


def test_a_claim_is_neither_help_nor_a_bots_play_and_goes_with_its_deal(offline):
    ann, bo = sure_table(offline, people=2)
    ann.do("claim_tricks")
    assert [seat["assisted"] for seat in ann.state["seats"]] == [[]] * 4
    assert ann.last("sheet")["rows"][0]["bot_seats"] == []
    assert "stand_ins" not in offline.stored.record()
    ann.do("ready")
    bo.do("ready")
    assert (ann.deal["number"], ann.deal["claimed"]) == (2, None)


@pytest.mark.parametrize(
    "kind", [{"guided": True}, {"practice": Practice("sent", "/d/X", (0,) * 4, compared_with="X")}]
)
def test_a_claim_stands_in_a_guided_deal_and_in_a_first_attempt(offline, kind):
    seats = [Seat("Ann", "Ann"), Seat(), Seat(), Seat()]
    game = Game(lead.Rules(), "plain", seats, "Ann", **kind)
    deal = game.start(SURE_HANDS, dealer=3)
    for move in BEFORE_A_CLAIM.split():
        deal.play(move)
    ann = offline.guest("Ann", offline.run(offline.registry.add(game)))
    ann.do("claim_tricks")
    assert ann.deal["result"]["made"]


def test_a_claim_that_is_not_sure_or_not_ones_own_is_refused(offline):
    ann, bo, *_ = sure_table(offline, moves="8 pass pass pass S AC")
    assert "not sure" in ann.refused("claim_tricks")
    assert "not your turn" in bo.refused("claim_tricks")
    assert "watching" in offline.guest("visitor").refused("claim_tricks")


def test_a_claim_that_the_disk_has_no_room_for_leaves_no_trace(offline):
    ann, *_ = sure_table(offline)
    offline.fill_disk()
    ann.refused("claim_tricks")
    offline.clear_disk()
    ann.do("play", move="AD")
    assert (ann.deal["claimed"], len(ann.hand)) == (None, 11)


def test_the_last_trick_plays_itself_for_people_who_have_gone(offline, hurry):
    hurry()
    ann, *others = offline.table(moves=WHOLE[:-4])
    for each in others:
        each.leave()
    offline.wait_for(lambda: ann.deal["result"])
    assert offline.stored.deal.history == WHOLE
    assert ann.last("sheet")["rows"][0]["bot_seats"] == []


def test_a_tap_on_a_last_card_that_has_played_itself_is_no_error(offline, hurry):
    people = offline.table(moves=WHOLE[:-4])
    first = on_turn(people)
    second = people[(people.index(first) + 1) % 4]
    tap, late_tap = (second.command("play", move=second.hand[0]) for _ in range(2))
    anothers = first.command("play", move=second.hand[0])
    hurry()
    first.move()
    offline.wait_for(lambda: first.deal["result"])
    assert second.send(tap)["type"] == "confirmed"
    assert first.send(anothers)["cause"] == "stale"
    for each in people:
        each.do("ready")
    assert second.send(late_tap)["type"] == "confirmed"
    assert [deal.history for deal in offline.stored.match.deals] == [WHOLE, ()]


def test_an_undo_in_the_last_trick_goes_back_to_the_trick_before(offline):
    people = offline.table(moves=WHOLE[:-3])
    asker = people[people[0].deal["trick"]["leader"]]
    asker.do("undo")
    for each in people:
        if each is not asker:
            each.answer()
    assert len(asker.hand) == 2
    assert asker.deal["legal"]


def test_the_last_trick_waits_for_the_answer_to_an_undo(offline, hurry):
    people = offline.table(moves=WHOLE[:-4])
    people[0].do("undo")
    hurry()
    people[1].answer()
    offline.let_time_pass()
    assert offline.stored.deal.history == WHOLE[:-4]
    people[2].answer(agree=False)
    offline.wait_for(lambda: people[0].deal["result"])
