import html
import re
from urllib.parse import quote

import pytest

from lead.rules.records import loads


def table_of(someone):
    """The variant of their table, and its bots."""
    state = someone.state
    return state["terms"]["rules"]["variant"], [seat["bot"] for seat in state["seats"][1:]]


def is_asked(someone):
    return 'id="first-match"' in someone.http.get("/").text


def test_play_now_goes_from_one_tap_to_a_winner_and_a_record(server, person):
    ann = person(server.url)
    ann.open_table(company="bots", name="", players="3", variant="team", target="1", level="easy")
    ann.do("set_speed", speed="slow")
    code = ann.play_now()
    assert ann.state["speed"] == "slow"
    assert ann.state["terms"]["rules"] == {"players": 3, "variant": "team", "target": 1}
    assert table_of(ann) == ("team", ["easy"] * 2)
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


@pytest.mark.parametrize("variant", ["team", "separate"])
def test_a_newcomer_is_asked_once_and_plays_easy_bots(server, person, variant):
    ann = person(server.url)
    assert is_asked(ann)
    table = ann.http.post("/play", data={"variant": variant}).headers["location"]
    ann.http.post(f"{table}/remove")
    assert not is_asked(ann)
    ann.play_now()
    assert table_of(ann) == (variant, ["easy"] * 3)

    ann.http.post("/play", data={"level": "medium"})
    ann.play_now()
    assert table_of(ann) == (variant, ["medium"] * 3)
    assert ann.http.post("/play", data={"level": "os:system"}).status_code == 422


def test_the_released_cookie_is_an_answer(server, person):
    ann = person(server.url)
    fields = "name=Zo%C3%AB&players=5&variant=original&target=40&level=medium&hints=True"
    ann.http.cookies.set("lead_choice", quote(fields, safe=""))
    assert not is_asked(ann)
    assert re.search(r'name="hints" checked', ann.http.get("/new").text)
    ann.play_now()
    assert (ann.state["seats"][0]["name"], table_of(ann)) == ("Zoë", ("original", ["medium"] * 4))


def test_someone_who_has_only_joined_a_table_is_dealt_the_game_they_know(server, friends):
    *_, bo = friends(server.url)
    assert not is_asked(bo)
    bo.play_now()
    assert table_of(bo) == ("separate", ["medium"] * 3)


def test_the_form_takes_input_as_people_type_it(server, person):
    ann = person(server.url)
    ann.open_table(
        name="  Ann   Lee ", players=" ５ ", variant="TEAM ", target="1,000", level="Easy"
    )
    assert ann.state["terms"]["rules"] == {"players": 5, "variant": "team", "target": 1000}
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
