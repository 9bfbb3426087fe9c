"""Nothing is lost, and memory holds only what is in use."""

import asyncio
import random

import pytest

import lead
from harness.crowd import sinking_game
from lead.service import limits
from lead.service.refusal import Refusal
from lead.tables.game import Game, Practice
from lead.tables.store import DamagedMatch
from tests.tables.offline import HANDS, moves_until, play_on


@pytest.mark.parametrize("phase", ["auction", "trumps", "call", "play", "over"])
def test_a_restart_in_any_phase_changes_nothing(offline, phase):
    people = offline.table()
    for move in moves_until(phase):
        people[people[0].deal["turn"]].do("play", move=str(move))
    before = [(each.state, each.last("sheet")) for each in people]
    offline.restart()
    people = [offline.guest(each.player) for each in people]
    assert [(each.state, each.last("sheet")) for each in people] == before


def test_a_full_disk_refuses_the_move_and_says_so(offline):
    ann, bo, *_ = offline.table()
    offline.fill_disk()
    command = ann.command("play", move="6")
    answer = ann.send(command)
    assert (answer["cause"], "disk is full" in answer["reason"]) == ("storage", True)
    assert bo.deal["bid"] is offline.guest("visitor").deal["bid"] is None
    offline.clear_disk()
    assert ann.send(command)["type"] == "confirmed"
    assert bo.deal["bid"] == 6


def test_a_bot_moves_once_the_disk_has_room_again(offline, monkeypatch):
    monkeypatch.setattr("lead.tables.timing.RETRY_AFTER", 0.01)
    (ann,) = offline.table(people=1, moves=["6"])
    ann.leave()
    offline.fill_disk()
    ann = offline.guest("Ann")
    offline.wait_for(lambda: ann.last("refused"))
    assert "disk is full" in ann.last("refused")["reason"]
    offline.clear_disk()
    offline.wait_for(lambda: ann.deal["legal"])


def test_tables_share_a_commit_but_not_a_failure(offline, monkeypatch):
    commits, commit = [], offline.database._commit
    monkeypatch.setattr(
        offline.database, "_commit", lambda batch: commits.append(1) or commit(batch)
    )

    def write(*codes):
        insert = "INSERT INTO games (code, game) VALUES (?, '')"
        return offline.database.write([(insert, [c]) for c in codes])

    offline.run(write("A"), write("B"), write("C"))
    assert len(commits) == 1

    async def with_one_at_fault():
        return await asyncio.gather(write("D"), write("E", "A"), write("F"), return_exceptions=True)

    assert [type(each) for each in offline.run(with_one_at_fault())] == [
        type(None),
        Refusal,
        type(None),
    ]
    assert "".join(code for (code,) in offline.database.read("SELECT code FROM games")) == "ABCDF"


def test_a_writer_who_stops_waiting_holds_up_no_other(offline):
    def write(code):
        return offline.database.write([("INSERT INTO games (code, game) VALUES (?, '')", [code])])

    async def with_one_cancelled():
        first, second = asyncio.create_task(write("A")), asyncio.create_task(write("B"))
        await asyncio.sleep(0)
        first.cancel()
        await asyncio.wait_for(second, 60)

    offline.run(with_one_cancelled())
    assert offline.database.read("SELECT code FROM games") == [("A",), ("B",)]


def test_commits_survive_a_power_cut(offline):
    pragmas = ("journal_mode", "synchronous")
    writer = offline.database._writer
    assert [writer.execute(f"PRAGMA {name}").fetchone()[0] for name in pragmas] == ["wal", 2]


def test_an_idle_table_leaves_memory_and_stays_on_disk(offline):
    (ann,) = offline.table(people=1)
    play_on([ann], until=lambda deal: deal["past_tricks"])
    assert offline.registry.live_tables == 1
    ann.leave()
    offline.wait_for(lambda: offline.registry.live_tables == 0)
    assert offline.guest("Ann").deal["past_tricks"]


def test_people_who_arrive_together_find_the_same_table(offline):
    code = offline.run(offline.registry.add(Game.open(lead.Rules(), "plain", "Ann", "Ann")))

    async def arrivals():
        return await asyncio.gather(offline.registry.table(code), offline.registry.table(code))

    first, second = offline.run(arrivals())
    assert first is second is not None


def test_a_players_matches_are_listed_newest_first_a_page_at_a_time(offline):
    games = [Game.open(lead.Rules(), "plain", "Ann", "Ann") for _ in range(25)]
    codes = [offline.run(offline.registry.add(game)) for game in games]
    first = offline.registry.games.listings("Ann", finished=False)
    second = offline.registry.games.listings("Ann", finished=False, before=first.older)
    assert [each.code for each in first.listings + second.listings] == codes[::-1]
    assert second.older is None
    assert offline.registry.games.listings("Bo", finished=False).listings == []


def test_a_finished_match_is_listed_with_each_players_result(offline):
    people = offline.table(people=2, moves=moves_until("over")[:-8], target=1)
    play_on(people)
    match = offline.stored.match
    assert match.is_over
    assert offline.registry.games.listings("Bo", finished=False).listings == []
    (listing,) = offline.registry.games.listings("Bo", finished=True).listings
    assert (listing.seat, listing.winner, listing.scores) == (1, match.winner, list(match.scores))
    assert listing.place == sorted(match.scores, reverse=True).index(match.scores[1]) + 1


def test_matches_are_listed_by_their_last_move_and_most_moves_write_no_listing(offline):
    def listed():
        return offline.registry.games.listings("Ann", finished=False).listings

    first = offline.table(moves=["6"])
    offline.table(moves=["6"])
    opened, rows = listed()[0], offline.database.read("SELECT * FROM listings")
    first[1].move()
    moved = listed()[0]
    assert (moved.code, moved.updated > opened.updated) == (first[0].table.code, True)
    assert offline.database.read("SELECT * FROM listings") == rows


def test_a_second_try_that_reaches_the_target_wins_no_match(offline):
    game = Game.open(lead.Rules(target=1), "easy", "Ann", "Ann")
    game.practice = Practice("retry", "/gone", (20, 0, 0, 0))
    deal = game.start(HANDS, dealer=3)
    deal.scores = game.practice.scores
    for move in moves_until("over"):
        deal.play(move)
    assert game.match.winner == 0
    offline.registry.origin_exists = lambda origin: False
    state = offline.guest("Ann", offline.run(offline.registry.add(game))).state
    (listing,) = offline.registry.games.listings("Ann", finished=True).listings
    assert {state["winner"], state["next_level"], listing.winner, listing.next_level} == {None}
    assert (state["practice"]["origin"], state["practice"]["origin_is_gone"]) == (None, True)


def long_match(offline, deals):
    game = sinking_game(["secret"], deals, random.Random(0))
    game.level = "plain"
    for seat in game.seats[1:]:
        seat.bot = "plain"
    offline.code = offline.run(offline.registry.add(game))
    return game.founder


@pytest.mark.parametrize(
    "damage",
    [
        "UPDATE games SET game = '{' WHERE code = ?",
        "UPDATE games SET game = CAST(x'ff' AS TEXT) WHERE code = ?",
        "UPDATE games SET game = json_set(game, '$.rules.players', 99) WHERE code = ?",
        "UPDATE games SET game = json_remove(game, '$.seats[3]') WHERE code = ?",
        "DELETE FROM deals WHERE number = 1 AND code = ?",
        "DELETE FROM deals WHERE number = 2 AND code = ?",
        "UPDATE deals SET moves = substr(moves, 1, 9) WHERE number = 1 AND code = ?",
        "UPDATE deals SET moves = x'ff' WHERE number = 2 AND code = ?",
        "UPDATE deals SET moves = 'text' WHERE number = 2 AND code = ?",
        "UPDATE deals SET hands = 'AK' WHERE number = 0 AND code = ?",
        "UPDATE deals SET dealer = 9 WHERE number = 0 AND code = ?",
        "UPDATE deals SET bot_seats = x'09' WHERE number = 0 AND code = ?",
    ],
)
def test_a_damaged_match_says_so_is_logged_and_can_be_removed(offline, caplog, damage):
    player, sound = long_match(offline, 1), offline.code
    long_match(offline, 3)
    offline.run(offline.database.write([(damage, [offline.code])]))
    with pytest.raises(DamagedMatch):
        offline.guest(player)
    assert offline.code in caplog.text
    offline.run(offline.registry.remove_for(offline.code, player))
    assert offline.database.read("SELECT code FROM games") == [(sound,)]
    assert offline.guest(player, sound).state["you"] == 0


@pytest.mark.parametrize(
    "rubbish", ["'{'", "CAST(x'ff' AS TEXT)", "json_set(listing, '$.seat', 7)"]
)
def test_a_damaged_listing_spoils_no_other_and_can_be_removed(offline, caplog, rubbish):
    offline.table(people=1)
    offline.table(people=1)
    damage = f"UPDATE listings SET listing = {rubbish} WHERE code = ?"
    offline.run(offline.database.write([(damage, [offline.code])]))
    games = offline.registry.games
    damaged, sound = games.listings("Ann", finished=False).listings
    assert (damaged.is_damaged, damaged.code, sound.is_damaged) == (True, offline.code, False)
    assert offline.code in caplog.text
    offline.run(offline.registry.remove_for(offline.code, "Ann"))
    assert games.listings("Ann", finished=False).listings == [sound]


def test_a_long_match_is_not_sent_whole_nor_read_again_after_a_failed_commit(offline, monkeypatch):
    player = offline.guest(long_match(offline, 60))
    assert [row["number"] for row in player.last("sheet")["rows"]] == list(range(11, 61))
    offline.fill_disk()
    with monkeypatch.context() as unreadable:
        unreadable.setattr(offline.registry.games, "load", None)
        assert player.send(player.command("ready"))["cause"] == "storage"
    offline.clear_disk()
    player.do("ready")
    play_on([player])
    assert [row["number"] for row in player.last("sheet")["rows"]] == [61]


def test_a_crowd_that_joins_together_costs_a_few_messages_each(offline):
    people = offline.table()
    crowd = [offline.guest(f"visitor {number % limits.WATCHERS}") for number in range(400)]
    assert {len(each.received) for each in crowd} == {3}
    for each in people:
        assert len(each.received) < 10 + limits.WATCHERS
        assert not each.connection.closed.is_set()


def test_a_stalled_reader_is_cut_off_and_holds_nobody_up(offline, monkeypatch):
    monkeypatch.setattr(limits, "UNSENT_MESSAGES", 20)
    ann, stalled = offline.table(people=2)
    for number in range(20):
        ann.do("say", text=str(number))
    assert stalled.connection.closed.is_set()
    assert offline.guest("Bo").chat[-1] == "19"


def test_a_full_gallery_turns_away_watchers_but_never_a_player(offline, monkeypatch):
    monkeypatch.setattr(limits, "WATCHERS", 3)
    ann, bo = offline.table(people=2)
    bo.leave()
    for number in range(3):
        offline.guest(f"visitor {number}")
    with pytest.raises(Refusal, match="3 people watching"):
        offline.guest("one more")
    assert offline.guest("Bo").state["you"] == 1
    assert ann.state["watchers"] == 3
