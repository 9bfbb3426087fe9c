"""What hangs from a table's address."""

import json
import random
import sqlite3
from contextlib import closing

import pytest
from websockets.sync.client import connect

from harness.crowd import sinking_game
from lead.service.codes import new_code, new_credential
from lead.storage.files import FILE_NAME
from lead.tables.store import insert_game
from lead.web.build import BUILD
from lead.web.visit import CREDENTIAL_COOKIE


def store(server, statements):
    with closing(sqlite3.connect(server.data / FILE_NAME)) as database, database:
        for statement in statements:
            database.execute(*statement)


@pytest.fixture
def long_match(person):
    def at(server, deals):
        ann, code, credential = person(server.url), new_code(), new_credential()
        ann.http.cookies.set(CREDENTIAL_COOKIE, credential, "127.0.0.1")
        game = sinking_game([credential], deals, random.Random(0))
        store(server, insert_game(code, game))
        return ann, code, game

    return at


@pytest.mark.parametrize("query", ["", "?build=older"])
def test_a_page_of_another_version_is_told_to_reload(server, person, query):
    code = person(server.url).open_table()
    address = f"ws://127.0.0.1:{server.port}/t/{code}/socket{query}"
    with connect(address, origin=server.url, proxy=None) as socket:
        (message,) = map(json.loads, socket)
    assert (message["type"], message["build"]) == ("closing", BUILD)
    assert "Reload" in message["reason"]


def test_the_whole_sheet_of_a_long_match_ends_in_the_rows_that_the_socket_sends(server, long_match):
    ann, code, game = long_match(server, 55)
    rows = ann.http.get(f"/t/{code}/sheet.json").json()
    assert [row["totals"] for row in rows] == [list(each.scores_after) for each in game.match.deals]
    assert rows[5:] == ann.visit(code).last["sheet"]["rows"]


def test_a_match_that_lacks_a_deal_says_so_everywhere_and_can_be_removed(own_server, long_match):
    server = own_server()
    ann, code, _ = long_match(server, 3)
    store(server, [("DELETE FROM deals WHERE number = 1", ())])
    for path in ("record.toml", "sheet.json", "review"):
        answer = ann.http.get(f"/t/{code}/{path}")
        assert (answer.status_code, "damaged" in answer.text) == (409, True), path
    ann.connect(code)
    assert "damaged" in ann.until(lambda message: message["type"] == "closing")["reason"]
    assert code in server.log
    assert ann.http.post(f"/t/{code}/remove").status_code == 303
    assert code not in ann.http.get("/").text
