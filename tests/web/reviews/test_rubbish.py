"""Seeded rubbish at the review's forms and addresses. `server` fails on any traceback."""

import random
from urllib.parse import quote

from harness.reviews import destination, upload
from tests.web.finished import Played
from tests.web.test_bad_input import TEXTS

KINDS = ["application/x-www-form-urlencoded", "multipart/form-data; boundary=x", "text/plain"]


def test_every_bad_form_and_address_gets_a_page_and_the_match_is_unchanged(server, reader):
    chance, match = random.Random(3), Played(server.data)
    ann, review = reader(match.credentials[0]), f"{match.path}/review"
    before = ann.http.get(f"{match.path}/record.toml").text
    link = destination(ann.http.post(f"{review}/1/send", data={"name": "Ann"}))
    stranger, statuses = reader(), set()
    for text in [*TEXTS, "9" * 5000, "0", "58", "007"]:
        odd = quote(text, safe="")
        form = {name: chance.choice([text, "1"]) for name in ("seat", "given", "name")}
        posts = [f"{review}/1/retry", f"{review}/1/send", link, "/review"]
        gets = [
            f"{review}/{odd}",
            f"{review}/1/findings/{odd}",
            f"{link}/{odd}/review/1",
            f"/review?before={odd}",
            chance.choice([f"/d/{odd}", f"/d/{odd}/qr.svg", f"/r/{odd}/review"]),
        ]
        rubbish = {
            "content": chance.randbytes(50),
            "headers": {"content-type": chance.choice(KINDS)},
        }
        answers = [
            *(stranger.http.post(path, data=form) for path in posts),
            *(ann.http.get(path) for path in gets),
            ann.http.post(chance.choice(posts), **rubbish),
            ann.http.post(chance.choice(posts), files={chance.choice([*form, "record"]): b"file"}),
        ]
        statuses.update(answer.status_code for answer in answers)
    assert {303, 404, 422} <= statuses
    assert max(statuses) < 500
    assert ann.http.get(f"{match.path}/record.toml").text == before


def test_every_damaged_record_opens_or_is_refused_in_words(server, reader):
    chance, record = random.Random(4), Played(server.data).game.record()
    statuses = set()
    for _ in range(3):
        ann = reader()
        for _ in range(25):
            at = chance.randrange(len(record))
            damaged = record[:at] + chance.choice(TEXTS) + record[at + chance.randrange(3) :]
            answer = upload(ann, damaged.encode())
            statuses.add(answer.status_code)
            if answer.status_code == 303:
                assert ann.http.get(destination(answer)).status_code == 200
            else:
                assert 'role="alert"' in answer.text
    assert 422 in statuses
    assert statuses <= {303, 422}
