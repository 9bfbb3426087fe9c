"""What a table's page shows while the server has not answered, or cannot."""

import json
import re

from playwright.sync_api import expect

from tests.browser.looks import PHONE
from tests.browser.staging import CONTRACT

UPDATED = json.dumps({"type": "closing", "reason": "Lead has been updated.", "build": "newer"})


class Switchboard:
    """Stands between a page and its socket. While `is_cut`, no socket gets through."""

    def __init__(self):
        self.is_cut, self.sockets = False, []

    def __call__(self, page):
        page.route_web_socket(re.compile("/socket"), self._connect)

    def _connect(self, socket):
        self.sockets.append(socket)
        if not self.is_cut:
            socket.connect_to_server()

    def cut(self, person):
        self.is_cut = True
        self.sockets[-1].close()
        person.wait_for("connection", "offline")

    def mend(self):
        self.is_cut = False
        self.sockets[-1].close()


def test_a_card_played_offline_is_on_its_way_and_a_change_is_refused_aloud(stage):
    line = Switchboard()
    ann = stage(CONTRACT).seat(0, line, screen=PHONE, has_touch=True)
    line.cut(ann)
    for card in ("AS", "AS", "8D", "8D"):
        ann.card(card).tap(position={"x": 10, "y": 16})
    assert ann.keys("#trick .unconfirmed") == ["AS"]
    assert "AS" not in ann.hand
    ann.reads("#prompt", "on its way, and cannot be changed")
    line.mend()
    ann.wait_for("position", "1.7")
    assert (ann.trick, ann.keys("#trick .unconfirmed")) == (["AS"], [])


def test_a_card_that_is_refused_comes_back_with_the_reason(stage):
    line, table = Switchboard(), stage(CONTRACT)
    ann = table.seat(0, line)
    line.cut(ann)
    ann.card("AS").press("Enter")
    table.seat(0).move("KS")
    line.mend()
    ann.reads("#prompt", "The table had changed")
    assert (ann.trick, "AS" in ann.hand) == (["KS"], True)


def test_a_bid_and_a_line_of_chat_show_as_unconfirmed_until_they_arrive(stage):
    line = Switchboard()
    ann = stage().seat(0, line)
    line.cut(ann)
    ann.button("Bid 1").click()
    ann.page.fill("#chat-text", "good  luck")
    ann.page.press("#chat-text", "Enter")
    ann.reads("#own-seat .bubble.unconfirmed", "Bid 1")
    ann.reads("#chat-lines .unconfirmed", "good luck Sending…")
    line.mend()
    expect(ann.page.locator("#chat-lines p")).to_have_text(["Ann good luck"])
    expect(ann.page.locator(".unconfirmed")).to_have_count(0)


def test_a_page_reloads_for_a_newer_server_once_and_keeps_what_was_being_said(stage):
    line = Switchboard()
    ann = stage().seat(0, line)
    line.cut(ann)
    ann.page.fill("#chat-text", "sent")
    ann.page.press("#chat-text", "Enter")
    ann.page.fill("#chat-text", "half a li")
    while len(line.sockets) < 2:
        ann.page.wait_for_timeout(10)
    line.is_cut = False
    with ann.page.expect_navigation():
        line.sockets[-1].send(UPDATED)
    expect(ann.page.locator("#chat-lines p")).to_have_text(["Ann sent"])
    expect(ann.page.locator("#chat-text")).to_have_value("half a li")

    line.sockets[-1].send(UPDATED)
    ann.reads("#connection", "Lead has been updated.")
    expect(ann.button("Reload")).to_be_visible()


def test_a_socket_that_never_opens_though_pages_load_says_what_to_try(stage, arrive):
    ann = arrive()
    ann.page.add_init_script("window.WebSocket = class { static OPEN = 1; close() {} }")
    ann.visit(stage().path)
    ann.reads("#connection", "Private Relay")
