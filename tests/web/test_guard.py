"""Other sites get nothing, and the limits hold."""

import json
import re
import socket
from pathlib import Path

import pytest
from websockets.client import ClientProtocol
from websockets.exceptions import ConnectionClosed, InvalidStatus
from websockets.uri import parse_uri

from lead.service import limits


@pytest.mark.parametrize("host", ["rebound.test", "localhost.rebound.test", "[", "127.0.0.1.test"])
def test_an_unknown_host_name_is_refused(server, person, host):
    assert person(server.url).http.get("/", headers={"host": host}).status_code == 400


@pytest.mark.parametrize("host", ["localhost:8282", "[::1]:8282", "192.168.1.20:8282"])
def test_addresses_and_localhost_are_answered(server, person, host):
    assert person(server.url).http.get("/", headers={"host": host}).status_code == 200


@pytest.mark.parametrize("origin", ["http://other.test", "null", "http://127.0.0.1:1"])
def test_forms_and_sockets_from_another_origin_are_refused(server, person, origin):
    ann = person(server.url, headers={"origin": server.url})
    code = ann.open_table()
    for path in ("/play", "/new", f"/t/{code}/remove"):
        response = ann.http.post(path, headers={"origin": origin})
        assert (response.status_code, "set-cookie" in response.headers) == (403, False)
    with pytest.raises(InvalidStatus, match="403"):
        ann.connect(code, origin=origin)


@pytest.mark.parametrize("path", ["/", "/missing", "/static/missing.js"])
def test_every_answer_has_a_strict_content_policy(server, person, path):
    headers = person(server.url).http.get(path).headers
    assert headers["content-security-policy"].startswith("default-src 'none'")
    assert "unsafe" not in headers["content-security-policy"]
    assert headers["cache-control"] == "no-store"


def test_the_credential_is_in_no_page_message_or_file(own_server, person, data_folder):
    ann = person(own_server().url)
    code = ann.open_table(company="bots")
    page = ann.http.get(f"/t/{code}")
    assert re.search("HttpOnly.*SameSite=lax", page.headers["set-cookie"])
    stored = b"".join(path.read_bytes() for path in data_folder.iterdir())
    assert code.encode() in stored
    seen = stored + page.content + "".join(ann.received).encode()
    assert ann.http.cookies["lead_seat"].encode() not in seen


def test_a_seat_is_not_given_to_a_browser_that_keeps_no_cookie(server, person):
    code, bo = person(server.url).open_table(), person(server.url)
    bo.connect(code)
    bo.until(lambda message: message["type"] == "state")
    assert "cookies" in bo.send(bo.command("sit", name="Bo"))["reason"]


def test_a_large_message_is_refused_and_a_huge_one_closes_the_socket(server, friends):
    _, ann, bo = friends(server.url)
    large = ann.command("say", text="x" * limits.MESSAGE_BYTES)
    assert (ann.send(large)["id"], ann.last["refused"]["cause"]) == (large["id"], "limit")
    with pytest.raises(ConnectionClosed):
        ann.send("x" * (limits.FRAME_BYTES + 1))
    bo.do("say", text="Still here")


def test_a_large_form_is_refused(server, person):
    response = person(server.url).http.post("/new", data={"name": "x" * limits.FORM_BYTES})
    assert response.status_code == 413


def test_a_flood_is_refused_and_then_cut_off(server, friends):
    _, ann, bo = friends(server.url)
    with pytest.raises(ConnectionClosed):  # noqa: PT012
        for _ in range(100 * limits.MESSAGES.burst):
            ann.send({"type": "ping"})
    assert "too many messages" in ann.last["refused"]["reason"]
    assert "closing" in ann.last
    bo.do("say", text="Still here")


def test_a_client_that_stops_reading_is_dropped_while_the_table_plays_on(server, person):
    ann = person(server.url)
    code = ann.open_table(company="bots", target="1000", level="easy")
    with socket.socket() as stalled:
        stalled.setsockopt(socket.SOL_SOCKET, socket.SO_RCVBUF, 1024)
        stalled.connect(("127.0.0.1", server.port))
        handshake = ClientProtocol(parse_uri(f"ws://127.0.0.1:{server.port}/t/{code}/socket"))
        stalled.sendall(handshake.connect().serialize())
        ann.until_state(lambda state: state["watchers"])
        while ann.state["watchers"]:
            ann.do("play_out")
            ann.until_state(lambda state: state["deal"]["result"])
            ann.do("ready")
    assert ann.move()


def test_chat_has_a_rate_of_its_own(server, friends):
    _, ann, _ = friends(server.url)
    for _ in range(3 * limits.CHAT_LINES.burst):
        ann.socket.send(json.dumps(ann.command("say", text="hi")))
    assert ann.until(lambda message: message["type"] == "refused")["cause"] == "limit"


def test_new_tables_are_limited_for_each_address_whatever_it_claims_to_be(server, person):
    http = person(server.url, "127.0.0.21").http
    form = {"name": "Ann"}
    answers = [
        http.post("/new", data=form, headers={"x-forwarded-for": f"127.1.0.{number}"})
        for number in range(limits.NEW_TABLES.burst + 5)
    ]
    assert {answer.status_code for answer in answers[: limits.NEW_TABLES.burst]} == {303}
    assert (answers[-1].status_code, "Too many tables" in answers[-1].text) == (429, True)
    assert len(re.findall(r'href="/\?unfinished=\d+', http.get("/").text)) == 1
    assert person(server.url, "127.0.0.22").open_table()


def test_guessing_codes_is_limited_but_shuts_no_player_out(server, person):
    ann, guesser = person(server.url, "127.0.0.23"), person(server.url, "127.0.0.23")
    code = ann.open_table()
    for number in range(limits.WRONG_CODES.burst + 5):
        guesser.http.get(f"/t/A{number}")
    assert guesser.http.get(f"/t/{code}").status_code == 429
    assert ann.visit(code).state["you"] == 0


def test_a_socket_to_no_table_says_so(server, person):
    ann = person(server.url)
    ann.connect("AAAAAA")
    assert "no table" in ann.until(lambda message: message["type"] == "closing")["reason"]


def test_the_hosting_page_states_the_limits():
    page = (Path(__file__).parents[2] / "docs" / "hosting.md").read_text(encoding="utf-8")
    for stated in (
        f"| {limits.MESSAGE_BYTES:,} bytes; past {limits.FRAME_BYTES:,} ",
        f"| {limits.MESSAGES.burst} at once, then {limits.MESSAGES.per_second} a second",
        f"A form | {limits.FORM_BYTES:,} bytes",
        f"| {limits.CHAT_LENGTH} characters; {limits.CHAT_LINES.burst} lines",
        f"New tables from an address | {limits.NEW_TABLES.burst} at once",
        f"Sockets from an address | {limits.SOCKETS_PER_ADDRESS} |",
        f"Watchers at a table | {limits.WATCHERS} |",
    ):
        assert stated in page
