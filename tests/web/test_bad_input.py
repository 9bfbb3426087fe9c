"""Seeded rubbish at the forms and the socket. The `server` fixture fails on any traceback."""

import json
import random
import typing
from urllib.parse import quote

import msgspec

from lead.tables.commands import TableCommand

TEXTS = [
    *("", " ", "\x00", "\n", "\u202e", "💥" * 50, "ß" * 400, "<script>", "'; DROP TABLE games; --"),
    *("-1", "1e9", "9" * 2000, "NaN", "٣", "²", "../..", "%", "{0}", "AS", "pass", "4", "fast"),
]
VALUES = [*TEXTS, None, True, -1, 0, 3, 6, 2**63, 10**40, 1.5, [], {}, [[1]], "\ud800"]
RAW = ["", "{", "null", "[]", "[" * 4000, '{"id":' * 600, b"\xff\xfe", b'{"id":"\xff"}', "{}"]


def rubbish(chance, version):
    if chance.random() < 0.1:
        return chance.choice(RAW)
    kind = chance.choice(typing.get_args(TableCommand))
    message = {"type": kind.__struct_config__.tag, "id": str(chance.random()), "version": version}
    for field in msgspec.structs.fields(kind)[2:]:
        message[field.name] = chance.choice(TEXTS if field.type is str else VALUES)
    if chance.random() < 0.4:
        message[chance.choice([*message, "extra"])] = chance.choice(VALUES)
    if chance.random() < 0.1:
        del message[chance.choice(list(message))]
    text = json.dumps(message)
    return text[: chance.randrange(len(text))] if chance.random() < 0.05 else text


def test_every_bad_message_is_answered_and_no_game_suffers(server, friends, person):
    chance = random.Random(1)
    _, bystander, _ = friends(server.url)
    bystander.until_state(lambda state: state["deal"]["turn"] in (0, 1))
    untouched = bystander.state
    code, ann, _ = friends(server.url)
    host = person(server.url)
    lobby = host.open_table()
    causes = set()
    for table, sender in [(code, ann), (code, person(server.url)), (lobby, host)] * 3:
        # A new socket has a new allowance, so that what is refused is the message and not the rate.
        sender.visit(table)
        for _ in range(90):
            answer = sender.send(rubbish(chance, sender.state["version"]))
            if answer["type"] == "refused":
                assert 5 < len(answer["reason"]) <= 300
                assert "server failed" not in answer["reason"]
                causes.add(answer["cause"])
    assert {"unreadable", "denied"} <= causes
    assert bystander.catch_up() == untouched
    assert ann.visit(code).state["you"] == 0
    assert ann.http.get(f"/t/{code}/record.toml").status_code == 200


def test_every_bad_form_address_and_cookie_gets_a_page(server, person):
    chance = random.Random(2)
    ann = person(server.url, "127.0.0.31")
    code = ann.open_table()
    fields = ["name", "players", "variant", "target", "level", "company", "hints"]
    kinds = ["application/x-www-form-urlencoded", "multipart/form-data; boundary=x", "text/plain"]
    statuses = set()
    for text in TEXTS * 2:
        form = {"name": "Ann"} | {name: chance.choice(TEXTS) for name in chance.sample(fields, 2)}
        escaped = quote(text, safe="")
        cookie = f"lead_seat={escaped}; lead_choice={chance.choice(fields)}%3D{escaped}"
        answers = [
            ann.http.post("/new", data=form),
            ann.http.post(
                "/new", content=chance.randbytes(50), headers={"content-type": chance.choice(kinds)}
            ),
            ann.http.post("/new", files={"name": b"a file"}),
            ann.http.get("/join", params={"code": text}),
            ann.http.get("/", params={"finished": text, "unfinished": text}),
            ann.http.get(f"/t/{escaped}{chance.choice(['', '/qr.svg', '/record.toml'])}"),
            ann.http.get(f"/static/{escaped}"),
        ]
        answers.append(person(server.url).http.get("/new", headers={"cookie": cookie}))
        assert answers[-1].status_code == 200
        statuses.update(answer.status_code for answer in answers)
    assert {404, 422} <= statuses
    assert max(statuses) < 500
    assert ann.visit(code).state["you"] == 0
