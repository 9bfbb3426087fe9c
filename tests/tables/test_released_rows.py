"""Games and listings as format 1 stored them."""

import json
import shutil
import sqlite3
from contextlib import closing
from pathlib import Path

import pytest

import lead
from lead.storage.files import FILE_NAME
from lead.tables.store import DamagedMatch

FIXTURE = Path(__file__).parents[1] / "storage" / "fixtures" / "format-1.sqlite"
NAMELESS, WITH_A_NOTICE, SECOND_TRY, FIRST_ATTEMPT = "H7MDQ2", "J552XD", "MKX95G", "NSN48D"


@pytest.fixture
def upgraded(open_offline, tmp_path):
    def after(*statements):
        shutil.copy(FIXTURE, tmp_path / FILE_NAME)
        with closing(sqlite3.connect(tmp_path / FILE_NAME)) as database, database:
            for statement in statements:
                database.execute(*statement)
        return open_offline(tmp_path)

    return after


def listing(offline, player, code):
    pages = (offline.registry.games.listings(player, finished=each) for each in (False, True))
    return next(each for page in pages for each in page.listings if each.code == code)


def test_the_rules_become_whole(upgraded):
    offline = upgraded()
    rules = lead.Rules(6, "original", 50)
    assert (
        offline.registry.games.load("X3D2ZH").rules
        == listing(offline, "Bo", "X3D2ZH").rules
        == rules
    )


def test_a_founder_called_you_has_no_name_and_a_friend_who_typed_it_keeps_it(upgraded):
    chat = json.dumps([{"id": 1, "seat": 0, "name": "You", "text": '"seat":0,"name":"You"'}])
    offline = upgraded(
        (
            "UPDATE games SET game = json_set(game, '$.chat', json(?)) WHERE code = ?",
            (chat, NAMELESS),
        ),
        (
            "UPDATE games SET game = json_set(game, '$.seats[1].name', 'You') WHERE code = ?",
            [WITH_A_NOTICE],
        ),
    )
    watcher = offline.guest("visitor", NAMELESS)
    assert watcher.state["seats"][0]["name"] == "Player 1"
    (line,) = watcher.last("chat")["lines"]
    assert (line["name"], line["text"]) == ("Player 1", '"seat":0,"name":"You"')
    assert listing(offline, "Newcomer", NAMELESS).names == ["", "Silver", "Copper", "Tin"]
    assert offline.registry.games.load(WITH_A_NOTICE).names == ["Ann", "You", "Cy", "Di"]


def test_a_notice_that_was_stored_as_a_sentence_still_shows(upgraded):
    assert upgraded().guest("Ann", WITH_A_NOTICE).chat[:2] == ["Hints are now allowed.", "שלום"]


def test_a_second_try_is_no_longer_listed_as_won_and_a_first_attempt_is_known(upgraded):
    offline = upgraded(("UPDATE listings SET listing = json_set(listing, '$.winner', 0)", ()))
    assert [listing(offline, "Ann", code).winner for code in (SECOND_TRY, "5X86BF")] == [None, 0]
    assert listing(offline, "Hal", FIRST_ATTEMPT).compared
    assert not listing(offline, "Ann", SECOND_TRY).compared


@pytest.mark.parametrize("rubbish", ["{", "[]", '{"seats": [1, "x"]}', '{"seats": "x"}', b"\xff"])
def test_a_damaged_row_does_not_stop_the_upgrade(upgraded, rubbish):
    offline = upgraded(
        ("UPDATE games SET game = ? WHERE code = ?", (rubbish, SECOND_TRY)),
        ("UPDATE listings SET listing = ? WHERE code = ?", (rubbish, NAMELESS)),
    )
    with pytest.raises(DamagedMatch):
        offline.registry.games.load(SECOND_TRY)
    assert listing(offline, "Newcomer", NAMELESS).is_damaged
    assert offline.registry.games.load(NAMELESS).names[0] == ""


def test_a_match_says_whose_turn_it_is_once_anybody_has_opened_it(upgraded):
    offline = upgraded(("UPDATE games SET game = json_set(game, '$.requests', json('[]'))", ()))
    offline.guest("visitor", WITH_A_NOTICE)
    people = ("Ann", "Bo", "Cy", "Di")
    assert [each for each in people if listing(offline, each, WITH_A_NOTICE).is_awaited] == ["Bo"]
