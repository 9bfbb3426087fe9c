"""One damaged row spoils only what it holds, says so, and never gives a wrong number."""

import sqlite3
from contextlib import closing

import pytest

from harness.reviews import destination, play_through
from harness.serving import Server
from lead.storage.files import FILE_NAME
from tests.web.finished import Played


@pytest.fixture(scope="module")
def server(compiled_bots, tmp_path_factory):
    """Not the shared one, because it logs the damage."""
    with Server(tmp_path_factory.mktemp("server"), "--pace", 0, "--rollouts", 20) as server:
        yield server


def damage(server, statement, *values):
    with closing(sqlite3.connect(server.data / FILE_NAME)) as database, database:
        assert database.execute(statement, values).rowcount == 1


@pytest.mark.parametrize(
    "statement",
    [
        "DELETE FROM deals WHERE code = ? AND number = 1",
        "DELETE FROM deals WHERE code = ? AND number = 2",
        "UPDATE deals SET moves = substr(moves, 1, 20) WHERE code = ? AND number = 1",
        "UPDATE deals SET hands = 'x' WHERE code = ? AND number = 0",
        "UPDATE games SET game = '{' WHERE code = ?",
    ],
)
def test_a_damaged_match_has_no_review_and_says_why(server, reader, statement):
    match, ann = Played(server.data, deals=3, target=1000), reader()
    damage(server, statement, match.code)
    for path in ("", "/1", "/2/send", "/2/findings/0"):
        answer = ann.http.get(f"{match.path}/review{path}")
        assert (answer.status_code, "is damaged" in answer.text) == (409, True)
    assert match.code in server.log


def send(match, ann):
    return destination(ann.http.post(f"{match.path}/review/1/send", data={"name": "Ann"}))


@pytest.mark.parametrize(
    "stored",
    [
        "'{'",
        "json_set(deal, '$.moves', 'Pg==')",
        "json_set(deal, '$.moves', '/w==')",
        "json_set(deal, '$.seat', 9)",
        "json_set(deal, '$.rules.players', 99)",
    ],
)
def test_a_damaged_sent_deal_says_so_and_can_be_sent_again_or_withdrawn(server, reader, stored):
    match = Played(server.data)
    ann = reader(match.credentials[0])
    link = send(match, ann)
    code = link.rpartition("/")[2]
    damage(server, f"UPDATE sent_deals SET deal = {stored} WHERE code = ?", code)
    for answer in (ann.http.get(link), reader().http.post(link, data={"name": "Gus"})):
        assert (answer.status_code, "is damaged" in answer.text) == (409, True)
    assert code in server.log
    assert f"{link}/withdraw" in ann.http.get("/").text
    assert send(match, ann) == link
    assert ann.http.get(link).status_code == 200
    damage(server, f"UPDATE sent_deals SET deal = {stored} WHERE code = ?", code)
    destination(ann.http.post(f"{link}/withdraw"))
    assert link not in ann.http.get("/").text


def test_a_damaged_result_leaves_the_others(server, reader):
    match, gus = Played(server.data, players=6), reader()
    ann = reader(match.credentials[0])
    link = send(match, ann)
    play_through(gus, destination(gus.http.post(link, data={"name": "Gustav"})))
    damage(server, "UPDATE attempts SET moves = substr(moves, 1, 9) WHERE name = 'Gustav'")
    for person in (ann, gus):
        page = person.http.get(link).text
        assert "This result is damaged" in page
        assert page.count("/review/1") == page.count('class="points') == 1
