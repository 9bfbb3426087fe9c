import html
import re

import pytest

from lead.rules.records import loads


def test_play_now_goes_from_one_tap_to_a_winner_and_a_record(server, person):
    ann = person(server.url)
    ann.open_table(company="bots", name="", players="3", variant="team", target="1", level="easy")
    ann.do("set_speed", speed="slow")
    code = ann.play_now()
    assert ann.state["speed"] == "slow"
    terms = ann.state["terms"]
    assert [terms[key] for key in ("players", "variant", "target", "level")] == [
        4,
        "team",
        1,
        "easy",
    ]
    while ann.state["stage"] == "playing":
        state = ann.until_state(lambda state: state["deal"]["legal"] or state["deal"]["result"])
        if state["deal"]["legal"]:
            ann.move()
        elif state["can"]["ready"]:
            ann.do("ready")
    download = ann.http.get(f"/t/{code}/record.toml")
    assert "attachment" in download.headers["content-disposition"]
    assert loads(download.content).winner == ann.state["winner"]

    assert code in ann.http.get("/").text
    assert person(server.url).http.post(f"/t/{code}/remove").status_code == 403
    assert ann.http.post(f"/t/{code}/remove").status_code == 303
    assert code not in ann.http.get("/").text
    assert ann.http.get(f"/t/{code}").status_code == 404


def test_the_default_is_four_players_against_experts(server, person):
    ann = person(server.url)
    ann.play_now()
    assert [seat["bot"] for seat in ann.state["seats"]] == [None, "expert", "expert", "expert"]
    assert ann.move()["deal"]["auction"]


def test_the_form_takes_input_as_people_type_it(server, person):
    ann = person(server.url)
    ann.open_table(
        name="  Ann   Lee ", players=" ５ ", variant="TEAM ", target="1,000", level="Easy"
    )
    terms = ann.state["terms"]
    assert (terms["players"], terms["variant"], terms["target"]) == (5, "team", 1000)
    assert ann.state["seats"][0]["name"] == "Ann Lee"
    assert 'value="Ann Lee"' in ann.http.get("/new").text


@pytest.mark.parametrize(
    ("field", "typed", "reason"),
    [
        ("players", "7", "from 3 to 6"),
        ("target", "thirty", "from 1 to 1,000"),
        ("variant", "bridge", "separate, team or original"),
        ("level", "os:system", "easy, medium, expert"),
        ("name", "x" * 41, "at most 40"),
        ("name", " ", "Type your name"),
    ],
)
def test_a_wrong_field_is_named_and_the_rest_kept(server, person, field, typed, reason):
    form = {"name": "Zoë", "target": "77", "company": "friends", field: typed}
    response = person(server.url).http.post("/new", data=form)
    assert response.status_code == 422
    assert reason in response.text
    assert ("Zoë" if field == "target" else 'value="77"') in response.text


def test_a_code_works_however_it_is_typed(server, person):
    code = person(server.url).open_table()
    bo = person(server.url)
    for typed in (f" {code[:3].lower()}-{code[3:]} ", " ".join(code), f"{server.url}/t/{code}/?x"):
        assert bo.http.get("/join", params={"code": typed}).headers["location"] == f"/t/{code}"
    wrong = bo.http.get("/join", params={"code": "nope"})
    assert (wrong.status_code, "no table with that code" in wrong.text) == (404, True)


def test_a_guests_name_is_offered_at_their_next_table(server, friends, person):
    *_, bo = friends(server.url)
    bo.do("rename", name="Bodil")
    assert "Bodil" in bo.http.get(f"/t/{person(server.url).open_table()}").text


def test_names_stay_text_in_every_page(server, person):
    name = "<img src=x>\"'{{7*7}}👩‍👩‍👧שלום"
    ann = person(server.url)
    code = ann.open_table(name=name, company="bots")
    for path in ("/", "/new", f"/t/{code}", f"/join?code={name}"):
        assert "<img src=x>" not in ann.http.get(path).text
    assert name in html.unescape(ann.http.get("/new").text)
    assert loads(ann.http.get(f"/t/{code}/record.toml").content).names[0] == name


def test_pages_and_downloads_are_the_same_whatever_the_cards(server, person):
    def seen():
        ann = person(server.url)
        code = ann.open_table(company="bots")
        pages = [ann.http.get(f"/t/{code}{path}").text for path in ("", "/record.toml", "/qr.svg")]
        home = re.sub(r"<time.*?</time>", "", ann.http.get("/").text, flags=re.DOTALL)
        return [re.sub(" ?-?".join(code), "CODE", page) for page in (*pages, home)]

    assert seen() == seen()


def test_the_rules_are_a_page(server, person):
    assert "Cathy Artigues" in person(server.url).http.get("/rules").text


def test_scripts_have_their_type_and_are_compressed_and_revalidated(server, person):
    http = person(server.url).http
    page = http.get(f"/t/{person(server.url).open_table()}").text
    path = re.search(r'src="(/static/[^"]+\.js)"', page)[1]
    script = http.get(path)
    assert script.headers["content-type"].startswith("text/javascript")
    assert script.headers["cache-control"] == "no-cache"
    assert http.get(path, headers={"if-none-match": script.headers["etag"]}).status_code == 304
    style = re.search(r'href="(/static/[^"]+\.css)"', page)[1]
    assert http.get(style).headers["content-encoding"] == "gzip"
