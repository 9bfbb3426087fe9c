"""Merging, deleting and downloading."""

import io
import shutil
import sqlite3
from contextlib import closing
from pathlib import Path
from zipfile import ZipFile

import pytest

import lead
from harness.pads import WORKED, deal_form, terms_form
from harness.reviews import play_through
from harness.serving import wait_for
from lead.storage.database import FILE_NAME
from tests.web.finished import Played
from tests.web.players.devices import field, rows, seat_two, words

RELEASED = Path(__file__).parents[2] / "storage" / "fixtures" / "format-1.sqlite"


def played(server, device, **terms):
    match = Played(server.data, **terms)
    return match, *(device(server).holding(each) for each in match.credentials)


def everything(server):
    tables = ("games", "listings", "pads", "sent_deals", "attempts", "players", "sign_in_keys")
    return repr([rows(server, f"SELECT * FROM {table}") for table in tables])


def send(sender, match):
    return sender.post(f"{match.path}/review/1/send", name="Sender")


def somebodys_deal(server, device):
    match, sender = played(server, device, people=1)
    return send(sender, match)


def test_a_merge_names_both_players_and_loses_nothing(server, device):
    match, ann, _bo = played(server, device)
    link, key = send(ann, match), ann.key()
    phone, tablet = device(), device()
    code, pad = phone.open_table(name="Annie"), phone.post("/pad", **terms_form())
    old, phones_key = phone.player, phone.key()
    tablet.sign_in(phones_key)
    question = words(phone.look_up(key))
    assert "Are you Ann? 1 match and 1 sent deal" in question
    assert "another player, Annie, who has 1 match and 1 score pad" in question
    assert "Every device of Ann gets everything that Annie has" in question
    phone.sign_in(key, merge=True)
    for each in (ann, phone, tablet, device().sign_in(phones_key)):
        assert all(map(each.has, (match.code, link, code, pad)))
        assert each.visit(code).state["you"] == 0
    ann.post(f"{pad}/deals", **deal_form(0, *WORKED))
    assert field(tablet.http.get("/you"), "name") == "Ann"
    assert rows(server, "SELECT * FROM players WHERE id = ?", old) == []


def test_signing_in_without_merging_leaves_the_matches_where_they_were(device):
    ann, bo = device(), device()
    anns, bos = ann.open_table(), bo.open_table(name="Bo")
    assert "no other device and no recovery key" in words(bo.look_up(ann.link()))
    key = bo.key()
    bo.sign_in(ann.link())
    assert (bo.has(anns), bo.has(bos), ann.has(bos)) == (True, False, False)
    assert device().sign_in(key).has(bos)


def test_a_confirmation_is_for_the_player_that_it_named(device):
    ann, phone = device(), device()
    ann.open_table()
    phone.open_table()
    form = {"key": ann.link(), "player": field(phone.look_up(ann.key()), "player"), "merge": "on"}
    other = device()
    other.open_table()
    phone.sign_in(other.link())
    assert phone.http.post("/sign-in/confirm", data=form).status_code == 409
    assert phone.http.post("/you/delete", data=form).status_code == 409


def test_two_who_sit_in_one_unfinished_match_cannot_be_merged(device):
    ann, bo = device(), device()
    code = ann.open_table()
    bo.visit(code).do("sit", name="Bo")
    assert f"Both players sit in match {code}" in words(bo.try_sign_in(ann.link(), merge=True))
    bo.do("vacate", seat=1)
    bo.sign_in(ann.link(), merge=True)


def test_a_finished_match_of_both_stays_once_with_both_names(server, device):
    match, ann, bo = played(server, device, deals=9, target=5)
    dated = "SELECT position, listing FROM listings WHERE code = ? AND player = ?"
    before = rows(server, dated, match.code, ann.player)
    bo.sign_in(ann.link(), merge=True)
    assert rows(server, dated, match.code, ann.player) == before
    assert rows(server, "SELECT count(*) FROM listings WHERE code = ?", match.code) == [(1,)]
    state = bo.visit(match.code).state
    assert (state["you"], state["seats"][1]["name"]) == (0, "Bodil")


def test_a_merge_reaches_a_table_that_is_being_played(device):
    ann, bo, laptop = device(), device(), device()
    code, hand = seat_two(ann, bo), bo.hand
    laptop.open_table()
    bo.sign_in(laptop.link(), merge=True)
    assert laptop.visit(code).hand == hand
    laptop.do("say", text="Still me")
    assert ann.catch_up()["seats"][1]["name"] == "Bo"


@pytest.mark.parametrize("heir_was_first", [True, False])
def test_of_two_first_attempts_the_earlier_counts(server, device, heir_was_first):
    match, sender = played(server, device, people=1)
    link, first, second = send(sender, match), device(), device()
    play_through(first, first.post(link, name="First"))
    later_table = second.post(link, name="Second")
    attempts = "SELECT name, moves FROM attempts WHERE sent = ?", link.removeprefix("/d/")
    earlier = rows(server, *attempts)[0]
    heir, other = (first, second) if heir_was_first else (second, first)
    other.sign_in(heir.link(), merge=True)
    assert not play_through(other, later_table)["practice"]["compared"]
    assert rows(server, *attempts) == [earlier]
    assert "First" in other.read(link)


def test_a_first_attempt_under_way_is_not_merged_with_whoever_knows_the_cards(server, device):
    match, sender = played(server, device, people=1)
    link, friend = send(sender, match), device()
    table = friend.post(link, name="Gus")
    assert "has had its cards" in words(friend.try_sign_in(sender.link(), merge=True))
    play_through(friend, table)
    other = device()
    play_through(other, other.post(link, name="Hal"))
    friend.sign_in(sender.link(), merge=True)
    assert all(name in friend.read(link) for name in ("Gus", "Hal"))


def test_a_merge_keeps_both_links_to_one_deal_and_who_has_seen_it(server, device):
    match, ann, bo = played(server, device)
    one, other, heir = device(), device(), device()
    links = [each.post(f"{match.path}/review/1/send", name="X", seat=2) for each in (one, other)]
    one.sign_in(other.link(), merge=True)
    assert len(set(links)) == 2
    assert all(map(one.has, links))
    heir.open_table()
    bo.sign_in(heir.link(), merge=True)
    assert heir.http.get(f"{links[0]}/0/review/1").status_code == 200
    assert ann.has(match.code)


def test_deleting_takes_the_name_from_everywhere_and_leaves_shared_matches(server, device):
    names = ["Ann", "Zebedee", "Cyrus", "Dinah"]
    finished, ann, zeb = played(server, device, deals=9, target=5, names=names)
    retry = ann.post(f"{finished.path}/review/1/retry", seat=1, given=0)
    link, pad = send(zeb, finished), zeb.post("/pad", **terms_form())
    zeb.post(somebodys_deal(server, device), name="Zebedee")
    solo, left = zeb.play_now(), seat_two(ann, zeb)
    zeb.do("rename", name="Zebulon")
    zeb.do("say", text="Zeb was here")
    zeb.post(f"/t/{left}/remove")
    live = seat_two(ann, zeb)
    zeb.do("rename", name="Zeb")
    zeb.do("rename", name="Zebra")
    zeb.do("say", text="Zeb again")
    key, phone = zeb.key(), device().sign_in(zeb.link())
    zeb.delete()
    assert zeb.last_words() == "This device has been signed out."
    assert "Zeb" not in everything(server)
    assert "Zeb" not in ann.read() + ann.read(f"{finished.path}/record.toml") + phone.read("/you")
    assert [ann.http.get(path).status_code for path in (link, pad, f"/t/{solo}")] == [404] * 3
    assert all(map(ann.has, (finished.code, left, live, retry)))
    assert device().try_sign_in(key).status_code == 403
    seat = ann.catch_up()["seats"][1]
    assert (seat["name"], seat["kind"]) == ("Player 2", "bot")
    ann.do("say", text="Hello?")
    assert ann.last["chat"]["lines"][-1]["text"] == "Hello?"
    seat = ann.visit(finished.code).state["seats"][1]
    assert (seat["name"], seat["kind"]) == ("Player 2", "person")
    ann.do("rematch")


def test_a_damaged_match_does_not_hold_up_a_merge_or_a_deletion(own_server, device):
    server = own_server()
    match, ann = played(server, device, people=1)
    rows(server, "UPDATE games SET game = substr(game, 2)")
    heir = device(server)
    heir.open_table()
    ann.sign_in(heir.link(), merge=True)
    assert heir.has(match.code)
    archive = ZipFile(io.BytesIO(heir.http.get("/you/records.zip").content))
    assert match.code in archive.read("could-not-be-read.txt").decode()
    heir.delete()
    assert rows(server, "SELECT code FROM games") == rows(server, "SELECT * FROM handovers") == []


def test_a_merge_that_was_cut_short_is_finished_after_a_restart(own_server, device):
    server = own_server()
    (first, ann), (second, bo) = (played(server, device, people=1) for _ in range(2))
    server.kill()
    rows(server, "INSERT INTO handovers VALUES (?, ?)", bo.player, ann.player)
    server.start()
    wait_for(lambda: ann.has(second.code))
    assert ann.has(first.code)


def test_the_download_has_every_record_and_no_live_deal(server, device, tmp_path):
    live = lead.Deal(lead.Rules(), seed=77).dealt
    match, ann, _bo = played(server, device, live=live)
    link, pad = send(ann, match), ann.post("/pad", **terms_form())
    play_through(ann, ann.post(somebodys_deal(server, device), name="A"))
    archive = ZipFile(io.BytesIO(ann.http.get("/you/records.zip").content))
    archive.extractall(tmp_path)
    folders = sorted(name.partition("/")[0] for name in archive.namelist())
    assert folders == ["attempts", "matches", "matches", "pads", "sent"]
    records = {file.stem: lead.load(file) for file in tmp_path.glob("*/*.toml")}
    histories = [deal.history for deal in match.game.match.deals[:2]]
    assert [deal.history for deal in records[f"lead-{match.code}"].deals] == histories
    assert records[link.replace("/d/", "lead-")].deals[0].history == histories[0]
    assert archive.read(pad.replace("/pad/", "pads/lead-scores-") + ".csv") == (
        ann.http.get(f"{pad}/scores.csv").content
    )


def test_every_released_owner_becomes_a_player(own_server, device, data_folder):
    data_folder.mkdir()
    shutil.copy(RELEASED, data_folder / FILE_NAME)
    with closing(sqlite3.connect(data_folder / FILE_NAME)) as database, database:
        # Ann's second try has Bo's name, from this match.
        database.execute("UPDATE games SET game = replace(game, '/back', '/t/J552XD/review/1')")
    server = own_server()
    owners = """
        SELECT player FROM listings UNION SELECT owner FROM pads
        UNION SELECT sender FROM sent_deals UNION SELECT player FROM attempts ORDER BY 1
    """
    assert rows(server, "SELECT id FROM players ORDER BY id") == rows(server, owners)
    assert rows(server, "SELECT id FROM devices WHERE id = player ORDER BY id") == rows(
        server, owners
    )
    assert rows(server, "SELECT name, last_seen > 0 FROM players WHERE id = 'Bo'") == [("Bo", 1)]
    host = device(server)
    bo = device(server).sign_in(host.invitation_for("Bo"))
    assert bo.has("X3D2ZH")
    bo.delete()
    assert rows(server, "SELECT code FROM games WHERE instr(game, ':\"Bo\"')") == []
    assert server.log == ""
