"""The score pad's forms, as a browser without scripts sends them."""

import html
import random
import re
import sqlite3
from contextlib import closing
from urllib.parse import quote

import pytest

from harness.pads import SINKING, WORKED, deal_form, terms_form
from lead.service import limits
from tests.web.test_bad_input import TEXTS


def start(scorer, deals=(), **terms):
    scorer.http.get("/pad")
    answer = scorer.http.post("/pad", data=terms_form(**terms))
    assert answer.status_code == 303, answer.text
    path = "/pad/" + answer.headers["location"].rpartition("/")[2]
    for version, deal in enumerate(deals):
        assert scorer.http.post(f"{path}/deals", data=deal_form(version, *deal)).status_code == 303
    return path


def rows(reader, path):
    return reader.http.get(f"{path}/scores.csv").text.splitlines()[1:]


def reason(answer):
    return html.unescape(re.search(r'id="error"[^>]*>([^<]*)', answer.text)[1])


def words(answer):
    return " ".join(re.sub("<[^>]*>", "", answer.text).split())


def filled_in(answer):
    """The page's form as it would be sent again: where to, and what."""
    action, form = re.search(
        r'<form [^>]*action="([^"]*)"[^>]* id=(.*)', answer.text, re.S
    ).groups()
    inputs = re.findall(r'<input ([^>]*)name="(\w+)" value="([^"]*)"([^>]*)', form)
    sent = (each for each in inputs if "radio" not in each[0] or "checked" in each[3])
    return action, {name: html.unescape(value) for _, name, value, _ in sent}


def spoil(server, code, damage):
    with closing(sqlite3.connect(server.data / "lead.sqlite")) as database, database:
        database.execute(f"UPDATE pads SET {damage} WHERE code = ?", [code])


def as_text(form):
    return {name: str(value) for name, value in form.items()}


@pytest.mark.parametrize(
    ("change", "why"),
    [
        ({"tricks3": 2}, "The tricks add up to 14, but a deal has 13"),
        ({"tricks1": ""}, "Give the tricks that Bo took"),
        ({"tricks1": "three"}, "Bo’s tricks must be a whole number from 0 to 13, not 'three'"),
        ({"partner": 0}, "cannot be their own partner"),
        ({"partner": "none"}, "no card is left over"),
        ({"bid": 14}, "The bid must be a whole number from 1 to 13, not 14"),
        ({"bid": 0}, "from 1 to 13"),
        ({"bidder": ""}, "Choose the bidder"),
    ],
)
def test_a_deal_that_cannot_be_is_refused_and_what_was_typed_stays(server, person, change, why):
    ann = person(server.url, "127.0.0.51")
    path, form = start(ann), as_text(deal_form(0, *WORKED) | change)
    answer = ann.http.post(f"{path}/deals", data=form)
    assert (answer.status_code, why in reason(answer), rows(ann, path)) == (422, True, [])
    # A value for which the form has no button cannot be shown as chosen.
    lost = form.items() - filled_in(answer)[1].items()
    assert lost <= {("partner", "none"), ("bid", "14"), ("bid", "0"), ("bidder", "")}


@pytest.mark.parametrize(
    ("change", "why"),
    [
        ({"name2": " ann "}, "Player 3: Someone else is already called ann"),
        ({"name3": ""}, "Player 4: A name cannot be empty"),
        ({"name0": "x" * 41}, "at most 40 characters"),
        ({"target": "0"}, "from 1 to 1,000"),
        ({"dealer": "5"}, "Choose one of the players"),
    ],
)
def test_terms_that_cannot_be_are_refused_and_the_names_stay(server, person, change, why):
    form = as_text(terms_form() | change)
    answer = person(server.url).http.post("/pad", data=form)
    assert (answer.status_code, why in reason(answer)) == (422, True)
    assert {name for name, _ in form.items() - filled_in(answer)[1].items()} == {"dealer"}


def test_figures_as_people_type_them_are_read(server, person):
    ann = person(server.url, "127.0.0.51")
    path = start(ann, [(0, 8, 2, (" 5 ", "03", "４", "+1"))], target="1,000", name0="  Ann  Lee ")
    assert rows(ann, path) == ["1,Ann Lee,8,Cy,yes,yes,5,3,4,1,8,3,8,1,8,3,8,1"]


def test_a_second_tabs_edit_is_refused_and_then_reaches_the_deal_it_meant(server, person):
    ann = person(server.url, "127.0.0.51")
    path = start(ann, [SINKING, WORKED])
    action, form = filled_in(ann.http.get(f"{path}/deals/2"))
    ann.http.post(f"{path}/deals/1", data={"version": 2, "remove": "yes"})
    answer = ann.http.post(action, data=form | {"bid": "7"})
    assert (answer.status_code, "another tab" in reason(answer)) == (409, True)
    assert rows(ann, path)[0].startswith("1,Ann,8,")
    action, kept = filled_in(answer)
    assert kept == form | {"bid": "7", "version": "3", "token": kept["token"]}
    assert ann.http.post(action, data=kept).status_code == 303
    assert [row[:8] for row in rows(ann, path)] == ["1,Ann,7,"]

    ann.http.post(action, data={"version": 4, "remove": "yes"})
    for answer in (ann.http.post(action, data=kept | {"bid": "6"}), ann.http.get(action)):
        assert "has been removed" in reason(answer)
        assert ann.http.post(f"{path}/deals", data=filled_in(answer)[1]).status_code == 422
    assert rows(ann, path) == []


def test_a_deal_edited_after_its_answer_was_lost_comes_back_as_a_correction(server, person):
    ann = person(server.url, "127.0.0.51")
    path = start(ann, [SINKING])
    action, form = filled_in(ann.http.get(path))
    other_tab = filled_in(ann.http.get(path))[1] | deal_form(1, *SINKING)
    form |= deal_form(1, *WORKED)
    ann.http.post(action, data=form)
    answer = ann.http.post(action, data=other_tab)
    assert ("another tab" in reason(answer), filled_in(answer)[0]) == (True, action)

    answer = ann.http.post(action, data=form | {"bid": 7})
    assert "first save did arrive" in reason(answer)
    action, form = filled_in(answer)
    assert ann.http.post(action, data=form).status_code == 303
    assert [row[:8] for row in rows(ann, path)] == ["1,Ann,13", "2,Ann,7,"]


def test_stale_terms_come_back_with_their_own_edits_and_the_present_dealer(server, person):
    ann = person(server.url, "127.0.0.51")
    path = start(ann)
    action, form = filled_in(ann.http.get(f"{path}/terms"))
    ann.http.post(f"{path}/deals", data=deal_form(0, *WORKED))
    answer = ann.http.post(action, data=form | {"name2": "Cyril", "dealer": "0"})
    assert "another tab" in reason(answer)
    assert re.findall(r'<option value="(\d)" selected', answer.text) == ["1"]
    assert filled_in(answer)[1]["name2"] == "Cyril"


@pytest.mark.parametrize(
    "change", [{"order": "2 0 1 3"}, {"name0": "Cy", "name1": "Ann", "name2": "Bo", "dealer": 2}]
)
def test_people_who_change_places_take_their_deals_with_them(server, person, change):
    ann = person(server.url, "127.0.0.51")
    path = start(ann, [WORKED])
    ann.http.post(f"{path}/terms", data=terms_form(version=1, dealer=1) | change)
    assert "Cy tricks,Ann tricks,Bo tricks,Di tricks" in ann.http.get(f"{path}/scores.csv").text
    assert rows(ann, path) == ["1,Ann,8,Cy,yes,yes,4,5,3,1,8,8,3,1,8,8,3,1"]
    assert "Bo deals 13 cards each. Di opens." in words(ann.http.get(path))
    assert "Cy 8 Ann 8 Bo 3 Di 1" in words(ann.http.get("/"))


def test_followers_are_offered_the_next_pad_for_as_long_as_it_is_there(server, person):
    ann, bo, cy = (person(server.url, "127.0.0.51") for _ in range(3))
    path = start(ann, [WORKED])
    bo.http.get(path)
    copy = bo.http.post(f"{path}/copy").headers["location"]
    assert copy in cy.http.get(f"{path}/scores?version=1").text
    ann.http.post(f"{path}/deals", data=deal_form(1, *WORKED))
    assert copy not in cy.http.get(path).text

    form = filled_in(ann.http.get("/pad", params={"like": path}))[1]
    again = ann.http.post("/pad", data=form).headers["location"]
    ann.http.post(f"{path}/deals/2", data={"version": 2, "remove": "yes"})
    assert again in cy.http.get(path).text
    ann.http.post(f"{again}/remove")
    assert "Go to the new pad" not in cy.http.get(path).text


def test_a_running_pad_is_under_carry_on_and_a_won_one_is_finished(server, person):
    ann = person(server.url, "127.0.0.51")
    won, running = start(ann, [WORKED], variant="separate", target=4), start(ann, [WORKED])
    home = ann.http.get("/").text
    places = [home.index(each) for each in ("Carry on", running, ">Finished<", won)]
    assert places == sorted(places)
    assert f'href="{running}"' in ann.http.get("/pad").text
    assert "Score the deal" not in ann.http.get(won).text


@pytest.mark.parametrize(
    "damage",
    [
        "pad = substr(pad, 1, 40)",
        "pad = CAST(x'ff00fe' AS TEXT), listing = CAST(x'ff' AS TEXT)",
        "pad = json_set(pad, '$.entries[0].tricks[0]', 9)",
        "pad = json_set(pad, '$.terms.rules.players', 60)",
    ],
)
def test_a_damaged_pad_says_so_and_can_be_removed(shared_server, person, damage):
    server = shared_server
    ann, logged = person(server.url, "127.0.0.51"), len(server.log)
    whole, path = start(ann, [WORKED]), start(ann, [WORKED], token="other")
    code = path.rpartition("/")[2]
    spoil(server, code, damage)
    for page in ("", "/terms", "/scores.csv"):
        assert "This score pad is damaged" in ann.http.get(path + page).text
    assert ann.http.get("/").text.count("This score pad is damaged") == 1
    assert (server.log.count(code), "Traceback" in server.log[logged:]) == (1, False)
    assert (ann.http.get("/pad").status_code, len(rows(ann, whole))) == (200, 1)
    assert ann.http.post(f"{path}/remove").status_code == 303
    assert "damaged" not in ann.http.get("/").text


def test_a_pad_whose_listing_is_damaged_opens_and_mends(shared_server, person):
    ann = person(shared_server.url, "127.0.0.51")
    path = start(ann, [WORKED])
    spoil(shared_server, path.rpartition("/")[2], "listing = '{}'")
    assert re.search(f'damaged.*href="{path}"', ann.http.get("/").text, re.S)
    ann.http.post(f"{path}/deals", data=deal_form(1, *WORKED))
    assert "Ann 16 Bo 6" in words(ann.http.get("/"))


def test_a_confirmed_form_outlives_a_kill_and_sending_it_again_is_harmless(
    own_server, person, data_folder
):
    server = own_server()
    ann = person(server.url)
    path = start(ann, [WORKED, SINKING])
    before = rows(ann, path)
    server.kill()
    server.start()
    assert start(ann, [WORKED, SINKING]) == path
    assert (len(before), rows(ann, path)) == (2, before)
    stored = b"".join(file.read_bytes() for file in data_folder.glob("lead.sqlite*"))
    assert b"Ann" in stored
    assert ann.http.cookies["lead_seat"].encode() not in stored


def test_the_link_reads_and_copies_but_changes_nothing(server, person):
    ann, bo = person(server.url, "127.0.0.51"), person(server.url)
    path = start(ann, [WORKED])
    page = bo.http.get(path)
    assert ("Ann made the bid of 8" in words(page), "/deals" in page.text) == (True, False)
    form = deal_form(1, *SINKING) | terms_form(target=1)
    for action in ("/deals", "/deals/1", "/terms", "/remove"):
        assert bo.http.post(path + action, data=form).status_code == 403
    assert [bo.http.get(path + page).status_code for page in ("/terms", "/deals/1")] == [403, 403]
    assert bo.http.get(f"{path}/scores?version=1").status_code == 204

    copy = bo.http.post(f"{path}/copy").headers["location"]
    assert bo.http.post(f"{copy}/deals", data=form).status_code == 303
    assert (len(rows(bo, copy)), len(rows(ann, path))) == (2, 1)
    assert (path in bo.http.get("/").text, path in ann.http.get("/").text) == (False, True)


def test_a_link_that_works_only_on_this_computer_is_not_offered(server, person):
    ann = person(server.url)
    path = start(ann)
    page = ann.http.get(path).text
    assert ("this computer can reach Lead" in page, 'id="link"' in page) == (True, False)
    assert ann.http.get(f"{path}/qr.svg").status_code == 404


def test_every_address_carries_the_public_sub_path(own_server, person):
    server = own_server("--public-url", "http://lead.test/cards")
    ann = person(f"http://127.0.0.1:{server.port}/cards")
    path = start(ann, [WORKED], variant="separate", target=4)
    guided = ann.http.post("/learn", data={"variant": "team"}).headers["location"]
    assert f'value="http://lead.test/cards{path}"' in ann.http.get(path).text
    pages = ["/", "/pad", "/learn", "/rules", guided.removeprefix("/cards"), path]
    pages += [f"{path}/terms", f"{path}/deals/1", f"{path}/scores"]
    text = "".join(ann.http.get(page).raise_for_status().text for page in pages)
    for link in set(re.findall(r'(?:href|src|action|data-path)="(/[^"#]*)', text)):
        assert link.startswith("/cards/")
        if re.match(r"/cards/(pad|learn|static)", link):
            assert ann.http.get(link.removeprefix("/cards")).status_code != 404


def test_past_a_limit_the_form_comes_back_and_others_go_on(server, person):
    flood, bo = person(server.url, "127.0.0.52"), person(server.url, "127.0.0.53")
    path = start(flood)
    for action, form, rate in [
        ("/pad", terms_form(), limits.NEW_PADS),
        (f"{path}/deals", deal_form(0, *WORKED), limits.PAD_CHANGES),
    ]:
        answers = (flood.http.post(action, data=form) for _ in range(rate.burst * 3))
        refused = next(answer for answer in answers if answer.status_code != 303)
        assert (refused.status_code, "many" in reason(refused)) == (429, True)
        kept = filled_in(refused)[1]
        assert len(kept.items() & as_text(form).items()) >= 7
    # Were it renewed, the next try would count the deal twice.
    assert kept["version"] == "0"
    assert len(rows(bo, start(bo, [WORKED]))) == 1


def test_seeded_rubbish_gets_a_page_and_spoils_no_pad(server, person):
    chance, ann = random.Random(3), person(server.url, "127.0.0.54")
    untouched = start(ann, [WORKED], token="other")
    path, statuses = start(ann, [WORKED], target=1000), set()

    def spoiled(form):
        return form | {name: chance.choice(TEXTS) for name in chance.sample(list(form), 2)}

    for text in TEXTS:
        version = filled_in(ann.http.get(f"{path}/terms"))[1]["version"]
        escaped = quote(text, safe="")
        answers = [
            ann.http.post("/pad", data=spoiled(terms_form())),
            ann.http.post(f"{path}/deals", data=spoiled(deal_form(version, *WORKED))),
            ann.http.post(f"{path}/deals/1", data=spoiled(deal_form(version, *WORKED))),
            ann.http.post(f"{path}/terms", data=spoiled(terms_form(version=version))),
            ann.http.post(f"{path}/deals/{escaped}", data=deal_form(version, *WORKED)),
            ann.http.post(f"{path}/deals", content=chance.randbytes(50)),
            ann.http.post(f"{path}/deals", files={"bid": b"a file"}),
            ann.http.post("/learn", data={"variant": text}),
            ann.http.get(f"{path}/scores", params={"version": text}),
            ann.http.get(f"/pad/{escaped}{chance.choice(['', '/scores', '/scores.csv'])}"),
            ann.http.get("/pad", params={"like": text}),
            ann.http.get("/", params={"pads": text}),
        ]
        statuses.update(answer.status_code for answer in answers)
        assert not any("<script>" in answer.text for answer in answers)
    assert {404, 409, 422} <= statuses
    assert max(statuses) < 500
    assert ann.http.get(path).status_code == 200
    assert rows(ann, untouched) == ["1,Ann,8,Cy,yes,yes,5,3,4,1,8,3,8,1,8,3,8,1"]
