"""One command at a time: checked, committed, and only then confirmed."""

import asyncio
import random
import threading

import pytest

import lead
from tests.tables.offline import CONTRACT, moves_until, play_on


def test_nobody_hears_of_a_move_until_it_is_on_disk(offline, monkeypatch):
    ann, bo, *_ = offline.table()
    heard = len(ann.received), len(bo.received)
    commit, disk = offline.database._commit, threading.Event()
    monkeypatch.setattr(offline.database, "_commit", lambda batch: disk.wait() and commit(batch))
    command = ann.command("play", move="6")

    async def while_the_disk_is_slow():
        await asyncio.sleep(0.05)
        try:
            assert (len(ann.received), len(bo.received)) == heard
        finally:
            disk.set()

    offline.run(ann.sending(command), while_the_disk_is_slow())
    assert [message["type"] for message in ann.messages[-2:]] == ["state", "confirmed"]
    assert bo.deal["bid"] == offline.stored.deal.bid == 6


@pytest.mark.parametrize("restart", [False, True])
@pytest.mark.parametrize("fields", [{"kind": "play", "move": "6"}, {"kind": "say", "text": "hi"}])
def test_a_resent_command_is_confirmed_and_done_once(offline, fields, restart):
    ann, *_ = offline.table()
    command = ann.command(**fields)
    ann.send(command)
    once = offline.stored
    if restart:
        offline.restart()
        ann = offline.guest("Ann")
    assert ann.send(command)["type"] == "confirmed"
    assert (offline.stored, offline.stored.deal.history) == (once, once.deal.history)


def test_two_people_may_choose_the_same_id(offline):
    ann, bo, *_ = offline.table()
    ann.do("play", move="6", id="same")
    bo.do("play", move="7", id="same")
    assert ann.deal["bid"] == 7


def test_a_stale_move_is_refused_with_the_current_view(offline):
    ann, bo, *_ = offline.table()
    old = bo.command("play", move="pass")
    ann.do("play", move="6")
    assert bo.send(old)["cause"] == "stale"
    assert bo.messages[-2] == bo.messages[-3] == bo.state
    assert bo.deal["legal"]


def test_a_version_from_the_future_is_stale(offline):
    ann, *_ = offline.table()
    assert "had changed" in ann.refused("play", move="6", version=99)


def test_chat_does_not_spoil_a_move(offline):
    ann, bo, *_ = offline.table()
    move = ann.command("play", move="6")
    bo.do("say", text="Good luck")
    assert ann.send(move)["type"] == "confirmed"


@pytest.mark.parametrize(
    ("move", "reason"),
    [("AH", "You must follow spades"), ("AS", "do not hold"), ("7", "play a card"), ("zz", "zz")],
)
def test_an_illegal_move_says_why(offline, move, reason):
    _, bo, *_ = offline.table(moves=[*CONTRACT, "AS"])
    assert reason in bo.refused("play", move=move)


def test_only_the_seat_on_turn_moves(offline):
    _, bo, *_ = offline.table()
    assert "not your turn" in bo.refused("play", move="6")
    assert "watching" in offline.guest("visitor").refused("play", move="6")


def test_the_page_is_told_the_legal_cards_and_why_the_rest_are_not(offline):
    _, bo, *_ = offline.table(moves=[*CONTRACT, "AS"])
    assert bo.deal["legal"] == ["3S", "4S", "JS"]
    assert [card["refusal"] for card in bo.deal["hand"]] == [None] * 3 + [
        "You must follow spades"
    ] * 10
    assert bo.deal["cards_left"] == [12, 13, 13, 13]


BEFORE_DI_TAKES_A_TRICK = [*CONTRACT, "8D", "7D", "3D"]


def test_a_double_tap_does_not_also_lead_to_the_next_trick(open_offline):
    offline = open_offline(pace=100)
    *_, di = offline.table(moves=BEFORE_DI_TAKES_A_TRICK)
    first, second = di.command("play", move="JD"), di.command("play", move="6D")
    offline.run(di.sending(first), di.sending(second))
    assert di.answer_to(second)["cause"] == "stale"
    # The second tap may also land after the new state has arrived.
    assert "collected" in di.refused("play", move="6D")
    assert (di.deal["turn"], di.deal["legal"], len(di.hand)) == (3, [], 12)


def test_a_finished_trick_stays_with_its_leader_and_winner_and_can_be_seen_again(open_offline):
    offline = open_offline(pace=0.1)
    ann, *_, di = offline.table(moves=BEFORE_DI_TAKES_A_TRICK)
    di.do("play", move="JD")
    offline.wait_for(lambda: di.deal["legal"])
    held, swept = [message["deal"] for message in ann.messages[-2:]]
    cards = [{"seat": seat, "move": card} for seat, card in enumerate(["8D", "7D", "3D", "JD"])]
    assert held["collecting"]
    assert held["trick"] == {"leader": 0, "cards": cards, "winner": 3}
    assert swept["trick"] == {"leader": 3, "cards": [], "winner": None}
    assert swept["past_tricks"] == [held["trick"]]


def test_the_last_trick_stays_too(open_offline):
    *moves, last = moves_until("over")
    people = open_offline(pace=100).table(moves=moves)
    people[people[0].deal["turn"]].do("play", move=str(last))
    deal = people[0].deal
    assert deal["collecting"]
    assert deal["trick"] == deal["past_tricks"][12]


def test_a_finished_deal_is_explained_and_added_to_the_sheet(offline):
    people = offline.table(variant="team")
    play_on(people)
    deal, (row,) = offline.stored.deal, people[0].last("sheet")["rows"]
    result = people[0].deal["result"]
    names = [f"\u2068{name}\u2069" for name in ("Ann", "Bo", "Cy", "Di")]
    assert result["explanations"] == list(deal.outcome.accounts(names, 0))
    assert row["totals"] == row["points"] == result["points"] == list(deal.points)
    assert [seat["score"] for seat in people[0].state["seats"]] == row["totals"]


def deal_with_two_past_the_target(*, tied):
    """Random play, until two seats score at least 4 and the later one scores no less."""
    player = random.Random(0)
    while True:
        deal = lead.Deal(dealer=3, seed=player.getrandbits(32))
        while not deal.is_over:
            deal.play(player.choice(deal.legal_moves))
        first, second, *_ = [points for points in deal.points if points >= 4] + [0, 0]
        if second == max(deal.points) >= 4 and (first == second) == tied:
            return deal


@pytest.mark.parametrize("tied", [True, False])
def test_seat_order_never_decides_between_two_who_pass_the_target_together(offline, tied):
    deal = deal_with_two_past_the_target(tied=tied)
    ann, *_ = offline.table(hands=deal.dealt, moves=deal.history, target=4)
    assert ann.state["winner"] == (None if tied else deal.points.index(max(deal.points)))
    assert ann.state["can"]["ready"] == tied


def test_chat_is_one_plain_line_from_a_seat(offline):
    ann, bo, *_ = offline.table()
    bo.do("say", text=" <b>hi</b>\n\x1b[2J 👩‍👩‍👧 ")
    assert ann.last("chat")["lines"] == [
        {"id": 1, "seat": 1, "name": "Bo", "text": "<b>hi</b> [2J 👩‍👩‍👧"}
    ]
    assert "300" in bo.refused("say", text="x" * 301)
    assert "Type something" in bo.refused("say", text="  ")
    assert "Only the players" in offline.guest("visitor").refused("say", text="Bo has the ace")


def test_a_fault_in_the_server_is_a_refusal_and_leaves_the_game_as_stored(offline, monkeypatch):
    ann, *_ = offline.table()
    with monkeypatch.context() as broken:
        broken.setattr("lead.tables.consent.settle", lambda *_: 1 / 0)
        assert "server failed" in ann.refused("play", move="6")
    ann.do("play", move="5")
    assert offline.stored.deal.bid == 5
