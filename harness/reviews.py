"""What a browser would make of the review's answers."""

import html
import json
import re

from harness.serving import wait_for


def replay_of(response):
    assert response.status_code == 200, response.text
    return json.loads(html.unescape(re.search(r'data-replay="([^"]*)"', response.text)[1]))


def all_findings(person, deal_path, seat):
    def when_complete():
        found = person.http.get(f"{deal_path}/findings/{seat}").json()
        return "judged" in found and found["judged"] == found["decisions"] and found

    return wait_for(when_complete)


def destination(response):
    assert response.status_code == 303, response.text
    return response.headers["location"]


def upload(person, data):
    return person.http.post("/review", files={"record": ("match.toml", data)})


def play_through(person, table_path):
    person.visit(table_path.rpartition("/")[2])
    while not person.until_state(lambda s: s["deal"]["legal"] or s["deal"]["result"])["deal"][
        "result"
    ]:
        person.move()
    return person.state
