import json
import re
from functools import partial

import httpx
import pytest
from playwright.sync_api import expect

from harness.chromium import INSECURE_HOST
from harness.needs import do_without
from harness.serving import Server, free_port, lead_after
from tests.browser.looks import PHONE
from tests.browser.person import next_to_act
from tests.browser.staging import CONTRACT
from tests.web.test_reach import HOSTING, NGINX, nginx


class Line:
    """Stands between a page and its server, and can lose all that goes one way without a word."""

    def __init__(self):
        self.sent = []
        self.loses = ""

    def tap(self, page):
        page.clock.install()
        page.route_web_socket(re.compile("/socket"), self._connect)

    def _connect(self, page_end):
        self.loses = ""
        server_end = page_end.connect_to_server()

        def from_page(message):
            self.sent.append(json.loads(message))
            if self.loses != "everything":
                server_end.send(message)

        page_end.on_message(from_page)
        server_end.on_message(lambda message: self.loses or page_end.send(message))


def test_a_phone_whose_socket_died_in_its_sleep_wakes_to_the_same_seat_and_hand(stage):
    table, line = stage(CONTRACT), Line()
    ann, bo = table.seat(0), table.seat(1, line.tap, screen=PHONE)
    hand = bo.hand
    line.loses = "everything"
    ann.move("AS")
    assert bo.trick == []
    bo.page.evaluate("document.dispatchEvent(new Event('visibilitychange'))")
    bo.page.clock.fast_forward(5000)
    bo.reads("#prompt", "Your turn")
    assert (bo.hand, bo.trick) == (hand, ["AS"])


def test_a_move_whose_answer_was_lost_is_sent_again_and_made_once(stage):
    table, line = stage(CONTRACT), Line()
    ann, bo = table.seat(0, line.tap), table.seat(1)
    line.loses = "answers"
    ann.card("AS").press("Enter")
    bo.reads("#prompt", "Your turn")
    assert ann.keys("#trick .unconfirmed") == ["AS"]
    ann.page.clock.fast_forward(5000)
    ann.reads("#prompt", "Bo to play")
    first, again = (message for message in line.sent if message["type"] == "play")
    assert first == again
    assert (ann.trick, ann.keys(".toast")) == (["AS"], [])


def test_a_link_that_only_works_here_is_never_offered_and_sharing_keeps_the_seat(serve, arrive):
    server = serve()
    ann, bo = arrive(server.url), arrive(server.url)
    address = ann.open_table("friends")
    link = ann.page.get_by_label("Invitation link")
    expect(link).to_be_hidden()
    expect(link).to_have_value("")
    ann.button("Share on this network").click()
    expect(link).to_have_value(address.replace("127.0.0.1", "127.0.0.2"))
    bo.sit_down(link.input_value(), "Bo")
    expect(ann.button("Start with 2 bots")).to_be_visible()


def invite_and_play(arrive, url):
    """Ann copies the invitation and pastes it, Bo follows it, and they play to the first card."""
    ann, bo = arrive(url), arrive(url, screen=PHONE)
    failures = []
    ann.page.on("response", lambda answer: answer.status < 400 or failures.append(answer.url))
    address = ann.open_table("friends", players=3)
    assert address.startswith(f"{url}/t/")
    expect(ann.page.get_by_alt_text("QR code")).not_to_have_js_property("naturalWidth", 0)
    ann.button("Copy link").click()
    expect(ann.button("Copied")).to_be_visible()
    ann.button("Chat").click()
    ann.page.keyboard.press("ControlOrMeta+v")
    expect(ann.page.get_by_label("Say something")).to_have_value(address)
    ann.page.keyboard.press("Escape")
    bo.sit_down(address, "Bo")
    ann.button("Start with 1 bot").click()
    while not (person := next_to_act([ann, bo])).trick:
        person.move()
    for page in (ann.page, bo.visit()):
        links = page.eval_on_selector_all(
            "a, form[action]", "all => all.map(one => one.href ?? one.action)"
        )
        assert all(link.startswith(url) for link in links)
    assert failures == []
    return ann


def test_friends_play_over_plain_http_where_the_browser_withholds_its_secure_features(
    serve, arrive
):
    url = f"http://{INSECURE_HOST}:{(port := free_port())}"
    serve("--public-url", url, port=port)
    ann = invite_and_play(arrive, url)
    assert ann.page.evaluate("[isSecureContext, 'clipboard' in navigator]") == [False, False]


@pytest.mark.parametrize("scheme", ["http", "https"])
def test_friends_play_behind_nginx_under_a_sub_path(serve, arrive, tmp_path, scheme):
    if not NGINX:
        do_without("nginx is not installed")
    url = f"{scheme}://{INSECURE_HOST}:{(port := free_port())}/lead"
    server = serve("--public-url", url, "--proxy", "127.0.0.1")
    location = re.search(r"```nginx\n(.*?)```", HOSTING, re.DOTALL)[1]
    with nginx(tmp_path, port, location.replace("8282", str(server.port)), scheme == "https"):
        ann = invite_and_play(partial(arrive, ignore_https_errors=True), url)
    assert {cookie["secure"] for cookie in ann.context.cookies()} == {scheme == "https"}


def test_the_host_picks_the_address_is_told_after_a_restart_and_can_stop(tmp_path, arrive):
    two = {"127.0.0.2": "Wi-Fi", "127.0.0.3": "Ethernet"}
    program = lead_after(
        f"from lead.web import network; network.home_network_addresses = lambda: {two}"
    )
    with Server(tmp_path, program=program) as server:
        ann = arrive(server.url, screen=PHONE)
        page, (first, second) = ann.visit(), (f"http://{each}:{server.port}" for each in two)
        ann.button("Share on this network").click()
        expect(page.get_by_role("link", name=first)).to_be_visible()
        page.get_by_text("Friends cannot reach it?").click()
        page.get_by_label("This computer’s address").select_option("127.0.0.3")
        ann.button("Use this address").click()
        expect(page.get_by_role("link", name=second)).to_be_visible()
        assert (answers(first), answers(second)) == (False, True)

        server.kill()
        server.start()
        expect(ann.visit().get_by_text("Sharing has been off since Lead restarted")).to_be_visible()
        ann.button("Share on this network").click()
        expect(page.get_by_role("link", name=second)).to_be_visible()

        ann.button("Stop sharing").click()
        expect(page.get_by_text("So far only this computer can reach Lead")).to_be_visible()
        assert not answers(second)


def answers(url):
    try:
        return httpx.get(url, trust_env=False).is_success
    except httpx.ConnectError:
        return False
