import pytest

from tests.reviews.studying import finished, finished_deals, try_again
from tests.tables.offline import CONTRACT, play_on


def stored_rows(offline, code):
    query = "SELECT * FROM games JOIN deals USING (code) WHERE code = ?"
    return offline.database.read(query, code)


@pytest.mark.parametrize("given", [0, 3, 4, 5, 6, 23, 57])
def test_play_goes_on_from_any_point_and_the_match_is_untouched(offline, given):
    played, code = finished(offline), offline.code
    (first,) = played.deals
    before = stored_rows(offline, code)
    ann = try_again(offline, played, given, seat=first.movers[given])
    assert ann.deal["move_count"] == given
    assert ann.deal["legal"] == list(map(str, first.before(given).legal_moves))
    assert [seat["kind"] for seat in ann.state["seats"]].count("bot") == 3
    play_on([ann])
    assert ann.state["stage"] == "finished"
    assert ann.state["practice"]["earlier_points"] == first.points[first.movers[given]]
    assert offline.stored.deal.history[:given] == first.history[:given]
    assert stored_rows(offline, code) == before


def test_it_is_one_deal_for_one_person(offline):
    ann = try_again(offline, finished(offline), len(CONTRACT))
    watcher = offline.guest("Bo")
    assert watcher.state["practice"]["origin"] is None
    assert ann.state["practice"]["origin"] == "/back"
    assert "one person" in watcher.refused("claim", seat=1, name="Bo")
    play_on([ann])
    assert "is over" in ann.refused("ready")
    assert "one deal" in ann.refused("rematch")


def test_an_undo_does_not_go_back_past_the_start(offline):
    ann = try_again(offline, finished(offline), len(CONTRACT))
    ann.move()
    ann.do("undo")
    assert ann.deal["move_count"] == len(CONTRACT)
    assert "not moved" in ann.refused("undo")


def test_the_scores_of_that_moment_are_kept_also_over_a_restart(offline):
    (ann,) = offline.table(people=1, target=100)
    play_on([ann])
    scores = [seat["score"] for seat in ann.state["seats"]]
    ann.do("ready")
    play_on([ann])
    played = finished_deals(offline)
    try_again(offline, played, 0)
    offline.restart()
    ann = offline.guest("Ann")
    assert any(scores)
    assert [seat["score"] for seat in ann.state["seats"]] == scores
    play_on([ann])
    assert finished_deals(offline).deals[0].scores == tuple(scores)


@pytest.mark.parametrize("seat", [0, 2])
def test_a_name_stays_with_its_cards(offline, seat):
    ann = try_again(offline, finished(offline, people=2), 0, seat)
    assert [each["name"] for each in ann.state["seats"]] == ["Ann", "Bo", "Silver", "Copper"]
    assert ann.state["you"] == seat
    assert ann.state["practice"]["earlier_was_own"] == (seat == 0)


def test_the_last_deal_of_a_lost_match_wins_nothing_in_the_winners_seat(offline):
    played = finished(offline, target=1)
    winner, last = offline.stored.winner, len(played.deals[0].history) - 1
    ann = try_again(offline, played, last, winner, player="Gus")
    play_on([ann])
    assert offline.stored.match.scores[winner] == max(played.deals[0].points)
    assert ann.state["winner"] is None
    assert finished_deals(offline).is_match is False
