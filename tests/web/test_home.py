"""What the home page says of matches that are not simply being played."""

import json
import re
import sqlite3
from contextlib import closing


def home(someone):
    return " ".join(re.sub("<[^>]*>", "", someone.http.get("/").text).split())


def store_listing(server, code, expression, *values):
    with closing(sqlite3.connect(server.data / "lead.sqlite")) as database, database:
        database.execute(
            f"UPDATE listings SET listing = {expression} WHERE code = ?", [*values, code]
        )


def table_at_rest(someone):
    """It is their turn, so no bot's move will write the listing again."""
    code = someone.open_table(company="bots", name="", level="easy")
    someone.until_state(lambda state: state["deal"]["legal"])
    return code


def restate(server, code, **facts):
    """How a table comes by these facts is the tables' tests' business."""
    store_listing(server, code, "json_patch(listing, ?)", json.dumps(facts))


def test_a_damaged_match_says_so_and_can_be_removed(shared_server, person):
    ann = person(shared_server.url)
    whole, code = ann.open_table(), ann.open_table()
    store_listing(shared_server, code, "substr(listing, 1, 30)")
    assert home(ann).count("This match is damaged") == 1
    assert (whole in ann.http.get("/").text, code in shared_server.log) == (True, True)
    assert ann.http.post(f"/t/{code}/remove").status_code == 303
    assert "damaged" not in home(ann)


def test_a_match_that_waits_for_you_says_so_and_comes_first(shared_server, person):
    ann = person(shared_server.url)
    waiting, lobby = table_at_rest(ann), ann.open_table()
    page = ann.http.get("/").text
    assert page.index(waiting) < page.index("Your turn") < page.index(lobby)
    assert page.count("Your turn") == 1


def test_a_win_offers_the_next_level_until_another_is_chosen(server, person):
    ann = person(server.url)
    code = table_at_rest(ann)
    assert ("You 0" in home(ann), "Next level" in home(ann)) == (True, False)
    restate(server, code, stage="finished", winner=0, next_level="medium")
    assert "Next level: Medium" in home(ann)
    table = ann.http.post("/play", data={"level": "medium"}).headers["location"]
    ann.http.post(f"{table}/remove")
    assert ("3 bots · Medium" in home(ann), "Next level" in home(ann)) == (True, False)


def test_removing_a_first_attempt_says_that_it_is_given_up(server, person):
    ann = person(server.url)
    code = table_at_rest(ann)
    restate(server, code, practice="sent")
    assert "gives it up" not in home(ann)
    restate(server, code, compared=True)
    assert "gives it up" in home(ann)
