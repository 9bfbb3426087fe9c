"""The score pad's forms, as a browser without scripts sends them."""

import html
import random
import re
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


def filled_in(answer):
    """The page's form as it would be sent again: where to, and what."""
    action, form = re.search(
        r'<form [^>]*action="([^"]*)"[^>]* id=(.*)', answer.text, re.S
    ).groups()
    inputs = re.findall(r'<input ([^>]*)name="(\w+)" value="([^"]*)"([^>]*)', form)
    sent = (each for each in inputs if "radio" not in each[0] or "checked" in each[3])
    return action, {name: html.unescape(value) for _, name, value, _ in sent}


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
    assert kept == form | {"bid": "7", "version": "3"}
    assert ann.http.post(action, data=kept).status_code == 303
    assert [row[:8] for row in rows(ann, path)] == ["1,Ann,7,"]

    ann.http.post(action, data={"version": 4, "remove": "yes"})
    answer = ann.http.post(action, data=kept | {"version": "5"})
    assert "has been removed" in reason(answer)
    assert filled_in(answer) == (f"{path}/deals", kept | {"version": "5"})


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
    page = bo.http.get(path).text
    assert ("Ann made the bid of 8" in re.sub("</?bdi>", "", page), "/deals" in page) == (1, 0)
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
    assert ("Share on this network" in page, 'id="link"' in page) == (True, False)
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
        assert len(filled_in(refused)[1].items() & as_text(form).items()) >= 7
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
