"""Every page and socket command, on a small server and on large ones. Median milliseconds."""

import argparse
import asyncio
import random
import re
import statistics
import tempfile
import time
from collections import defaultdict
from contextlib import ExitStack, closing
from pathlib import Path

from harness import crowd
from harness.pads import SINKING, deal_form, filled_pad, terms_form
from harness.people import WebClient
from harness.reviews import all_findings, destination, upload
from harness.serving import Server
from lead.pads.store import save_pad
from lead.service.codes import new_credential, player_of
from lead.service.limits import PAD_DEALS
from lead.tables.store import insert_game

# Stored matches, live tables, and deals in the long-running match.
SIZES = ((10, 1, 1), (100_000, 1, 1), (10, 500, 1), (10, 1, 2000))
ONE_DEAL = crowd.play_on(crowd.new_game([""]), 80, random.Random(0)).record().encode()


def stock(folder, credential, matches, deals, rounds, chance):
    """All the stored matches are the measuring player's own, the worst case for their lists."""
    finished = crowd.play_on(crowd.new_game([credential], target=10), 10**6, chance)
    copies = insert_game("?", finished)
    statements = [
        (statement, [f"S{number}" if value == "?" else value for value in values])
        for number in range(matches)
        for statement, values in copies
    ]
    long = crowd.new_game([credential])
    while long.finished_deals < deals:
        # Bids of every trick sink everybody, so nobody reaches the target.
        deal = long.live_deal or long.next_deal()
        while not deal.is_over:
            legal = deal.legal_moves
            deal.play(legal[-1] if deal.phase == "auction" else chance.choice(legal))
    for number in range(rounds):
        statements += insert_game(f"L{number}", long)
    crowd.store(folder, statements + stock_pads(credential, matches, deals, rounds))


def stock_pads(credential, stored, deals, rounds):
    """As many pads as matches, and one for each round that is as long as its match, or full."""

    def rows(code, deals):
        pad = filled_pad([SINKING] * deals, target=1000, owner=player_of(credential))
        return save_pad(code, pad, code.encode())[0]

    statement, (_, *values) = rows("?", 8)
    return [
        *((statement, [f"Q{number}", *values]) for number in range(stored)),
        *(rows(f"P{number}", min(deals, PAD_DEALS - 1)) for number in range(rounds)),
    ]


class Round:
    """One of every call, by three people at their own table and a fourth who comes late."""

    def __init__(self, people, times):
        self.people, self.times = people, times

    def timed(self, name, call, /, *arguments, **named):
        started = time.perf_counter()
        result = call(*arguments, **named)
        self.times[name].append(time.perf_counter() - started)
        return result

    def page(self, method, path, code="", **named):
        request = self.people[0].http.request
        name = f"{method} {path.format('CODE')}"
        response = self.timed(name, request, method, path.format(code), **named)
        assert response.status_code < 400, response.text
        return response.headers.get("location", "").rpartition("/")[2]

    def command(self, person, kind, **fields):
        person.catch_up()
        return self.timed(f"socket {kind}", person.do, kind, **fields)

    def enter(self, person, code):
        if person.socket:
            person.socket.close()
        person.connect(code)
        person.until(lambda message: message["type"] == "state")

    def run(self, number):
        ann = self.people[0]
        for path in ("/", "/new", "/rules", "/learn", "/pad", "/health"):
            self.page("GET", path)
        solo = self.page("POST", "/play")
        self.with_friends(self.page("POST", "/new", data={"name": "Ann", "players": 3}))
        for path in ("/join?code={}", "/t/{}", "/t/{}/qr.svg", "/t/{}/record.toml"):
            self.page("GET", path, f"L{number}")
        self.timed("socket: open", self.enter, ann, f"L{number}")
        self.command(ann, "ready")
        self.command(ann, "play_out")
        self.enter(ann, f"S{number}")
        self.command(ann, "rematch")
        self.page("POST", "/t/{}/remove", solo)
        self.enter(ann, self.page("POST", "/learn", data={"variant": "team"}))
        self.command(ann, "leave_guide")
        self.keep_score(number)
        self.study(f"L{number}")

    def study(self, code):
        ann, friend = self.people[0], self.people[1]
        self.page("GET", "/review")
        for path in ("", "/1", "/1/send"):
            self.page("GET", f"/t/{{}}/review{path}", code)
        all_findings(ann, f"/t/{code}/review/1", 0)
        self.page("GET", "/t/{}/review/1/findings/0", code)
        self.page("POST", "/t/{}/review/1/retry", code, data={"seat": 0, "given": 9})
        sent = self.page("POST", "/t/{}/review/1/send", code, data={"name": "Ann"})
        for path in ("", "/qr.svg", "/0/review/1"):
            self.page("GET", f"/d/{{}}{path}", sent)
        destination(self.timed("POST /d/CODE", friend.http.post, f"/d/{sent}", data={"name": "Bo"}))
        self.page("POST", "/d/{}/withdraw", sent)
        opened = destination(self.timed("POST /review (one deal)", upload, ann, ONE_DEAL))
        self.page("GET", "/r/{}/review", opened.split("/")[2])

    def keep_score(self, number):
        code = self.page("POST", "/pad", data=terms_form(token=number))
        self.page("POST", "/pad/{}/remove", code)
        code = f"P{number}"
        for path in ("", "/terms", "/deals/1", "/scores", "/scores.csv", "/qr.svg"):
            self.page("GET", f"/pad/{{}}{path}", code)
        poll = self.people[0].http.get
        version = int(re.search(r'data-version="(\d+)"', poll(f"/pad/{code}/scores").text)[1])
        self.timed("GET /pad/CODE/scores, no news", poll, f"/pad/{code}/scores?version={version}")
        self.page("POST", "/pad/{}/deals", code, data=deal_form(version, *SINKING))
        self.page("POST", "/pad/{}/deals/1", code, data=deal_form(version + 1, *SINKING))
        self.page("POST", "/pad/{}/terms", code, data=terms_form(version=version + 2, target=1000))
        self.page("POST", "/pad/{}/copy", code)

    def with_friends(self, code):
        ann, bo, cy, late = self.people
        for person in self.people:
            self.enter(person, code)
        self.command(bo, "sit", name="Bo")
        self.command(cy, "sit", name="Cy")
        self.command(cy, "vacate", seat=2)
        self.command(cy, "sit", name="Cy")
        self.command(bo, "rename", name="Bodil")
        self.command(bo, "say", text="Good luck")
        self.command(ann, "set_speed", speed="fast")
        self.command(ann, "allow_hints", allowed=True)
        mover = self.people[self.command(ann, "start")["deal"]["turn"]]
        other = bo if mover is ann else ann
        self.command(mover, "hint")
        self.command(mover, "play", move="1")
        request = self.command(mover, "undo")["requests"][0]["id"]
        self.command(other, "answer", request=request, agree=False)
        self.command(mover, "hand_to_bot", seat=mover.state["you"])
        self.command(mover, "take_back")
        self.command(late, "claim", seat=2, name="Cy")
        self.timed("socket ping", ann.catch_up)


def measure(server, credential, rounds):
    times = defaultdict(list)
    for number in range(rounds):
        with ExitStack() as stack:
            people = [
                stack.enter_context(closing(WebClient(server.url, headers=crowd.own_address())))
                for _ in range(4)
            ]
            people[0].http.cookies.set("lead_seat", credential, domain="127.0.0.1")
            for person in people[1:]:
                person.http.get("/")
            Round(people, times).run(number)
    return {name: statistics.median(each) for name, each in times.items()}


async def measure_among(server, tables, credential, rounds):
    seated = [await crowd.seat_all(server, code, each) for code, each in tables.items()]
    times = await asyncio.to_thread(measure, server, credential, rounds)
    assert server.health()["live_tables"] >= len(seated)
    return times


def main():
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("--rounds", type=int, default=7, choices=range(1, 11))
    rounds, chance, columns = parser.parse_args().rounds, random.Random(), []
    for matches, live, deals in SIZES:
        with tempfile.TemporaryDirectory() as folder:
            credential = new_credential()
            stock(Path(folder), credential, matches, deals, rounds, chance)
            tables = crowd.store_tables(Path(folder), live - 1, chance)
            options = ("--public-url", "http://lead.test", *crowd.AS_IF_PROXIED)
            with Server(folder, *options) as server:
                server.wait_for_bots()
                columns.append(asyncio.run(measure_among(server, tables, credential, rounds)))
    headings = ("stored matches and pads", "live tables", "deals (a pad holds 500)")
    for heading, sizes in zip(headings, zip(*SIZES, strict=True), strict=True):
        print(f"{heading:32}" + "".join(f"{size:9,}" for size in sizes))
    for name in sorted(columns[0]):
        print(f"{name:32}" + "".join(f"{column[name] * 1000:9.1f}" for column in columns))


if __name__ == "__main__":
    main()
