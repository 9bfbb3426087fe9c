import re

import pytest
from playwright.sync_api import expect

from harness.chromium import INSECURE_HOST
from harness.serving import free_port
from lead.rules.records import dumps
from lead.web.visit import CREDENTIAL_COOKIE
from tests.browser.looks import PHONE, SCREENS, SMALL_PHONE, layout_faults, resize, serious_faults
from tests.coach.test_open_cards import LOST_AT_TRICK_11
from tests.web.finished import Played

ODD_NAMES = ["Ann", "<img src=x onerror=alert(1)>", "שרה 🂡", "W" * 40, "Edgar", "Flora"]
# How many of the cards on the felt have their corner, where the index is, covered or off screen.
UNREADABLE = """[...document.querySelectorAll('#felt .card')].filter(card => {
    const { left, top, width } = card.getBoundingClientRect();
    return !card.contains(document.elementFromPoint(left + width * 0.2, top + width * 0.3));
}).length"""
OVERFULL_TOTALS = """[...document.querySelectorAll('.totals > span')].filter(cell => {
    cell.querySelector('b').textContent = '\\u22121088';
    cell.querySelector('small').textContent = '\\u221213';
    return cell.scrollWidth > cell.clientWidth;
}).length"""
SPILLS = "document.documentElement.scrollWidth > innerWidth"


@pytest.fixture(scope="module")
def server(serve):
    """Under a sub-path and on a non-secure origin, where more can go wrong."""
    url = f"http://{INSECURE_HOST}:{(port := free_port())}/lead"
    server = serve("--public-url", url, port=port).wait_for_bots()
    server.url = url
    return server


@pytest.fixture
def player(server, arrive):
    """Ann, and a match of hers."""

    def arrive_with_match(**options):
        match, ann = Played(server.data, **options), arrive(screen=PHONE)
        cookie = {"name": CREDENTIAL_COOKIE, "value": match.credentials[0]}
        ann.context.add_cookies([{**cookie, "url": ann.url + "/"}])
        return ann, match

    return arrive_with_match


def link(person, name):
    return person.page.get_by_role("link", name=name)


def judged(person):
    person.page.wait_for_selector("#progress", state="hidden")


def at_move(person, position):
    expect(person.page.locator("#review")).to_have_attribute("data-position", str(position))


def check_looks(page):
    assert serious_faults(page) == []
    resize(page, SMALL_PHONE)
    assert not page.evaluate(SPILLS)


def test_from_the_result_to_a_marked_decision_and_a_second_try(player):
    ann, match = player(deals=1, people=1)
    page = ann.visit(match.path)
    link(ann, "Review the deal").click()
    expect(page.locator("#felt .card")).to_have_count(52)
    page.locator("#marks button").first.click()
    ann.reads("#caption", "You bid 13")
    expect(page.locator("#caption")).to_contain_text(re.compile(r"was better.*cost about \d"))
    judged(ann)
    assert serious_faults(page) == []
    ann.button("Try again from here").click()
    assert serious_faults(page) == []
    ann.button("Play on").click()
    assert ann.wait_to_act() == "auction"
    ann.move("2")
    ann.button("Play out").click()
    ann.reads("#result", "the first time \N{MINUS SIGN}13")
    link(ann, "Back to the review").click()
    at_move(ann, 1)


def test_a_deal_is_stepped_through_by_keyboard_and_each_move_is_said(player):
    ann, match = player(deals=1)
    page, deal = ann.visit(f"{match.path}/review/1"), match.game.deal
    ann.reads("#caption[aria-live]", "Copper dealt")
    page.locator("#moves button").first.focus()
    for key, position in [("ArrowRight", 1), ("Shift+ArrowRight", 3), ("ArrowRight", 4)]:
        page.keyboard.press(key)
        at_move(ann, position)
    lead = deal.history[3]
    ann.reads("#caption", f"You played the {lead.words}")
    expect(page.locator(":focus")).to_have_accessible_name(re.compile(lead.words))
    assert str(lead) not in ann.keys(".rack > *")
    page.keyboard.press("Shift+ArrowRight")
    assert set(ann.keys(".offered")) == set(map(str, deal.past_tricks[0]))
    assert page.locator(".holder:has(.takes)").get_attribute("data-seat") == str(
        deal.past_tricks[0].winner
    )
    page.keyboard.press("End")
    ann.reads("#caption", "You failed the bid of 13")
    expect(page.locator("#next-mark")).to_have_attribute("aria-disabled", "false")
    page.keyboard.press("m")
    at_move(ann, 1)


def open_lost_deal(person):
    page = person.visit("/review")
    page.get_by_label("A record of Lead").set_input_files(LOST_AT_TRICK_11)
    person.button("Open").click()
    page.locator("#deals a").click()
    return page


def test_the_open_cards_line_follows_the_replay_is_tapped_and_is_spoken(arrive):
    ann = arrive(screen=PHONE, has_touch=True)
    page, turn = open_lost_deal(ann), 48
    ann.reads("#worth", "Worth 9 tricks")
    expect(page.locator("#worth-chart")).to_be_in_viewport(ratio=1)
    ring = page.locator("#worth-points .turn").bounding_box()
    page.touchscreen.tap(ring["x"], ring["y"])
    at_move(ann, turn)
    ann.reads("#worth", "Was 9, now 8 tricks")
    assert page.locator("#worth-points .here").bounding_box()["y"] > ring["y"]
    expect(page.locator("#caption")).to_contain_text(re.compile("ace of diamonds.*trump.*cost"))
    ann.reads("#marks small", "Your opponents have no trumps")
    control = page.get_by_role("slider", name="worth after each card")
    spoken = re.compile("Trick 11: .*Ann.* played the ten of spades. Was 9, now 8 tricks")
    expect(control).to_have_attribute("aria-valuetext", spoken)
    control.press("ArrowDown")
    at_move(ann, turn - 1)
    ann.reads("#worth", "Worth 9 tricks")
    page.get_by_role("button", name="The bid was lost at trick 11").click()
    at_move(ann, turn)


def test_what_is_not_solved_is_shown_as_not_known(arrive):
    ann = arrive(screen=SMALL_PHONE)
    line = {"tricks": [8] * 9, "is_final": True, "turn": None, "summary": "Too long"}
    ann.page.route("**/open-cards", lambda route: route.fulfill(json=line))
    page = open_lost_deal(ann)
    for place in ("#worth", "#worth-points"):
        ann.reads(place, "Not known")
    page.keyboard.press("End")
    ann.reads("#worth", "Worth 8 tricks")
    assert layout_faults(page, SCREENS) == []


@pytest.mark.parametrize("players", [3, 4, 5, 6])
def test_every_card_and_control_is_in_sight_on_every_screen(player, players):
    ann, match = player(players=players, deals=1, people=players, names=ODD_NAMES)
    page = ann.visit(f"{match.path}/review/1#move={3 + players}")
    expect(page.locator(".offered")).to_have_count(players)
    expect(page.locator("#leftovers .chip")).to_have_count(52 % players)
    expect(page.locator(".plate bdi")).to_have_text(ODD_NAMES[:players])
    for screen in SCREENS:
        resize(page, screen)
        assert page.evaluate(UNREADABLE) == 0, screen
        assert not page.evaluate(SPILLS), screen
        for selector in ("#terms", "#controls", "#offers"):
            expect(page.locator(selector)).to_be_in_viewport(ratio=0.99)


def test_the_match_has_a_chart_and_each_players_three_costliest_decisions(player):
    ann, match = player(players=6, deals=2, people=6, names=ODD_NAMES)
    gravities = {1: [1.0, 4.0], 2: [3.0, 2.0]}

    def answer(route):
        deal, _, seat = route.request.url.split("/")[-3:]
        same = {"move": "2C", "better": "AC", "occasion": "trick 1", "sentence": ""}
        mistakes = [
            {**same, "index": 20 + index, "gravity": gravity, "cost": str(gravity)}
            for index, gravity in enumerate(gravities[int(deal)] if seat == "1" else [])
        ]
        route.fulfill(json={"judged": 5, "decisions": 5, "mistakes": mistakes})

    page = ann.visit("/")
    page.route("**/findings/*", answer)
    link(ann, f"Review match {match.code}").click()
    judged(ann)
    expect(page.locator(".chart polyline")).to_have_count(6)
    scores = [str(score).replace("-", "\N{MINUS SIGN}") for score in match.game.match.scores]
    expect(page.locator(".chart .score")).to_have_text(scores)
    expect(page.locator("[data-seat='1'] .cost")).to_have_text(["4.0", "3.0", "2.0"])
    ann.reads("[data-seat='0']", "No decision clearly cost points")
    check_looks(page)
    page.locator("[data-seat='1'] a").first.click()
    at_move(ann, 22)
    ann.reads("h1", "Deal 1 of 2")
    link(ann, "Back to the match").click()
    expect(page.locator("#deals")).to_be_visible()
    for screen in SCREENS:
        resize(page, screen)
        assert page.evaluate(OVERFULL_TOTALS) == 0, screen


def test_progress_is_shown_and_a_lost_connection_only_delays_it(player):
    ann, match = player(players=6, deals=1)
    held = []
    ann.page.route("**/findings/0", lambda route: held.append(route))

    def next_question():
        while not held:
            ann.page.wait_for_timeout(20)
        return held.pop()

    ann.page.clock.install()
    ann.visit(f"{match.path}/review/1")
    next_question().fulfill(json={"judged": 2, "decisions": 9, "mistakes": []})
    ann.reads("#judging", "Judging you: 2 of 9")
    assert 0 < ann.page.locator("#progress").evaluate("bar => bar.position") < 1
    next_question().abort()
    ann.reads("#judging", "Offline")
    ann.page.unroute("**/findings/0")
    ann.page.clock.fast_forward(2000)
    ann.reads("[role=status]", "marked")


def test_the_servers_reason_is_shown_and_nothing_leads_to_a_match_that_was_removed(player):
    ann, match = player(deals=2, people=1, players=6)
    page = ann.page
    page.route("**/findings/*", lambda route: route.fulfill(status=429, json={"reason": "Busy"}))
    ann.visit(f"{match.path}/review/1")
    ann.reads("#judging", "Busy")
    page.unroute("**/findings/*")
    judged(ann)
    page.evaluate("path => fetch(path, {method: 'POST'})", f"{ann.url}{match.path}/remove")
    page.evaluate("document.dispatchEvent(new Event('visibilitychange'))")
    ann.reads("#closed", "the match was removed")
    expect(page.get_by_role("link")).to_have_text(["Back to the home page"])
    expect(ann.button("Try again from here")).to_be_hidden()


def test_the_cards_of_every_suit_have_enough_contrast(player):
    ann, match = player(deals=1)
    page = ann.visit(f"{match.path}/review/1")
    page.locator("#moves .chip").first.wait_for()
    # Axe judges only text of two characters or more that is in sight.
    page.evaluate("""() => document.querySelector('#caption').after(...[...'SHCD'].map(suit =>
        document.querySelector(`#moves .suit-${suit}[aria-label^=ten]`).cloneNode(true)))""")
    assert serious_faults(page) == []


def test_with_company_the_sheet_opens_a_review_beside_the_table(player):
    ann, match = player(deals=2)
    page = ann.visit(match.path)
    with page.expect_popup() as opened:
        page.locator("#result .sheet").get_by_title("Review deal 1").click()
    expect(opened.value.locator("h1")).to_have_text("Deal 1 of 2")
    expect(opened.value.locator("#felt .card")).to_have_count(52)
    with opened.value.expect_event("close"):
        opened.value.get_by_label("Back to the table").evaluate("a => setTimeout(() => a.click())")
    ann.wait_for("connection", "online")


def test_a_deal_is_sent_played_by_a_friend_and_compared(player, arrive):
    ann, match = player(players=6, deals=1)
    page = ann.visit(f"{match.path}/review/1")
    expect(page.locator("#marks button").first).to_be_visible()
    link(ann, "Send this deal").click()
    page.get_by_label("Your name").fill(ODD_NAMES[1])
    check_looks(page)
    ann.button("Make the link").click()
    ann.button("Copy link").click()
    expect(ann.button("Copied")).to_be_visible()
    address = page.locator("#link").input_value()
    assert address.startswith(f"{ann.url}/d/")
    assert page.get_by_alt_text("QR code").evaluate("img => img.decode().then(() => true)")
    check_looks(page)

    gus = arrive(screen=PHONE)
    gus.page.goto(address)
    gus.reads("h1", f"{ODD_NAMES[1]} sent you a deal")
    check_looks(gus.page)
    gus.page.get_by_label("Your name").fill("Gus")
    gus.button("Play the deal").click()
    gus.play_until("over")
    link(gus, "Compare the results").click()
    expect(gus.page.locator(".result h2")).to_have_text([ODD_NAMES[1], "Gus"])
    check_looks(gus.page)
    link(gus, "Step through").first.click()
    expect(gus.page.locator("#felt .card")).to_have_count(48)
    gus.reads("h1", f"{ODD_NAMES[1]}\N{RIGHT SINGLE QUOTATION MARK}s play")
    ann.visit("/")
    link(ann, "1 result Gus").click()
    expect(page.locator(".result h2")).to_have_text([ODD_NAMES[1], "Gus"])


def test_a_sent_deal_is_shared_on_the_network_and_played_there(serve, arrive):
    server = serve()
    match, ann, gus = (
        Played(server.data, players=6, deals=1),
        arrive(server.url),
        arrive(server.url),
    )
    cookie = {"name": CREDENTIAL_COOKIE, "value": match.credentials[0], "url": server.url}
    ann.context.add_cookies([cookie])
    page = ann.visit(f"{match.path}/review/1/send")
    ann.button("Make the link").click()
    expect(ann.button("Share on this network")).to_be_visible()
    expect(page.locator("#link")).to_be_hidden()
    address = page.url.replace("127.0.0.1", "127.0.0.2")
    ann.button("Share on this network").click()
    expect(page.locator("#link")).to_have_value(address)
    expect(page.get_by_alt_text("QR code")).not_to_have_js_property("naturalWidth", 0)
    gus.page.goto(address)
    gus.page.get_by_label("Your name").fill("Gus")
    gus.button("Play the deal").click()
    gus.play_until("over")
    link(gus, "Compare the results").click()
    expect(gus.page).to_have_url(address)
    page.reload()
    for person in (ann, gus):
        expect(person.page.locator(".result h2")).to_have_text(["Ann", "Gus"])


def test_a_record_is_opened_from_the_home_page(player):
    ann, match = player()
    page = ann.visit("/")
    link(ann, "Open a record").click()

    def open_file(text):
        file = {"name": "match.toml", "mimeType": "text/plain", "buffer": text.encode()}
        page.get_by_label("A record of Lead").set_input_files(file)
        ann.button("Open").click()

    open_file("#" * 2_000_000)
    ann.reads("[role=alert]", "at most 500 KB")
    check_looks(page)
    open_file(dumps(match.game.match))
    ann.reads("h1", "After 2 deals")
    ann.reads("[data-seat='0'] a >> nth=0", "Bid 13")
    link(ann, "Open another").click()
    page.get_by_text("Or type one").click()
    check_looks(page)
    ann.button("Open this text").click()
    ann.reads("#deals", "Ann made the bid of 8")
