import math
from functools import partial

import pytest
from playwright.sync_api import expect

from tests.browser.looks import PHONE, SCREENS, SIDEWAYS, SMALL_PHONE, layout_faults, resize
from tests.browser.screens.walk import hold_what_passes
from tests.browser.staging import CONTRACT, HANDS, Stage, first_moves, seeded, text_of

HOME_BAR = 34
SMALLEST_TARGET = 24
# The smallest phone on its side, and a usual one less the browser's own bars.
CRAMPED = (568, 320), (390, 664), (750, 342)

# For each card, the side of the largest square at its corner in which a finger hits only it.
TARGETS = """cards => cards.map(card => {
  const box = card.getBoundingClientRect();
  const hits = (x, y) => card.contains(document.elementFromPoint(box.x + x, box.y + y));
  const across = [...Array(100).keys()].filter(x => hits(x, 16));
  const down = [...Array(100).keys()].filter(y => hits(across[across.length >> 1], y));
  return Math.min(across.length, down.length);
})"""

TIME_THE_TRICK = """{
  window.times = [];
  new MutationObserver(() => {
    const shown = Boolean(document.querySelector("#table[data-screen=play] #trick .winner"));
    if (shown === (times.length % 2 === 0)) times.push(performance.now());
  }).observe(document, {subtree: true, childList: true, attributes: true});
}"""


@pytest.fixture(scope="module")
def slow_server(serve):
    """It leaves a finished trick on the table for ten seconds."""
    return serve(pace=10)


@pytest.fixture(scope="module")
def usual_server(serve):
    return serve(pace=1)


def boxes(person, selector):
    script = "all => all.map(one => one.getBoundingClientRect().toJSON())"
    return person.page.eval_on_selector_all(selector, script)


def overlap(a, b):
    across = min(a["right"], b["right"]) - max(a["left"], b["left"])
    return min(across, min(a["bottom"], b["bottom"]) - max(a["top"], b["top"])) > 1


def centre(box):
    return box["x"] + box["width"] / 2, box["y"] + box["height"] / 2


def test_all_17_cards_can_be_tapped_clear_of_the_home_bar(stage):
    hands = seeded(3)
    ann = stage(text_of(first_moves(hands, 5).history), hands, people=1).seat(0, has_touch=True)
    insets = {"insets": {"bottom": HOME_BAR}}
    ann.context.new_cdp_session(ann.page).send("Emulation.setSafeAreaInsetsOverride", insets)
    for screen in (SMALL_PHONE, PHONE, SIDEWAYS):
        resize(ann.page, screen)
        targets = ann.page.eval_on_selector_all("#hand .held", TARGETS)
        assert len(targets) == 17
        assert min(targets) >= SMALLEST_TARGET, screen
        for box in boxes(ann, "#hand .card"):
            assert 0 <= box["left"] < box["right"] <= screen[0]
            assert box["bottom"] <= screen[1] - HOME_BAR


@pytest.mark.parametrize("players", [4, 5])
@pytest.mark.parametrize("phase", ["auction", "play"])
def test_the_tables_between_three_and_six_fit_too_even_with_a_notice(stage, players, phase):
    hands = seeded(players)
    if phase == "auction":
        table, asker, seat = stage(text_of(range(1, players + 1)), hands), 1, 0
    else:
        deal = first_moves(hands, 2 * players + 1)
        table, asker = stage(text_of(deal.history), hands), deal.bidder
        # Opposite the bidder, whose tag then hangs over the trick.
        seat = (asker + players // 2) % players
    person = table.seat(seat)
    assert layout_faults(person.page, (*SCREENS, *CRAMPED)) == []
    table.seat(asker).button("Undo").click()
    person.reads("#asks", "asks to undo")
    assert layout_faults(person.page, (*SCREENS, *CRAMPED)) == []


def test_a_hint_gives_its_reason_with_the_hand_in_sight_and_rates_all_17_cards(stage):
    hands = seeded(3)
    ann = stage(text_of(first_moves(hands, 5).history), hands, people=1).seat(0)
    ann.button("Hint").click()
    for screen in SCREENS:
        resize(ann.page, screen)
        expect(ann.page.locator("#hint-reasons p").first).to_be_in_viewport(ratio=1)
        assert not overlap(*boxes(ann, "#hint, #hand")), screen
    ann.page.click("#hint summary")
    expect(ann.page.locator("#hint li .chip")).to_have_count(17)


def test_a_hinted_card_is_not_raised_as_a_lifted_one_is(stage):
    ann = stage(CONTRACT, people=1).seat(0, screen=PHONE, has_touch=True)
    ann.button("Hint").tap()
    hinted = ann.page.locator("#hand .hinted")
    hinted.wait_for()
    ann.page.keyboard.press("Escape")
    place = hinted.bounding_box()["y"]
    hinted.tap(position={"x": 12, "y": 16})
    expect(ann.page.locator(".lifted")).to_have_count(1)
    assert hinted.bounding_box()["y"] < place - 8


def test_a_line_of_chat_shows_above_the_felt_on_every_phone(stage):
    table = stage(CONTRACT)
    ann, bo = table.seat(0, hold_what_passes, screen=PHONE), table.seat(1)
    bo.page.fill("#chat-text", "Good luck")
    bo.page.keyboard.press("Enter")
    for screen in (SMALL_PHONE, PHONE, *CRAMPED):
        resize(ann.page, screen)
        expect(ann.page.locator(".toast", has_text="Good luck")).to_be_in_viewport(ratio=1)
        assert not overlap(*boxes(ann, ".toast, #felt")), screen


def test_the_ways_on_from_a_result_need_no_scrolling(stage):
    hands = seeded(6)
    ann = stage(text_of(first_moves(hands).history), hands, people=1).seat(0)
    for screen in (*SCREENS, *CRAMPED):
        resize(ann.page, screen)
        for name in ("Review the deal", "Tricks", "Next deal"):
            expect(ann.page.locator("#result .button", has_text=name)).to_be_in_viewport(ratio=1)


def test_a_form_can_be_sent_and_the_guide_found_without_scrolling(arrive):
    ann = arrive()
    for screen in SCREENS:
        resize(ann.page, screen)
        expect(ann.visit().get_by_text("New to Lead?")).to_be_in_viewport(ratio=1)
        for path in ("/new?company=friends", "/learn", "/pad", "/review"):
            expect(ann.visit(path).locator("button.primary").first).to_be_in_viewport(ratio=1)


def test_with_six_at_320_px_each_card_sits_by_its_player_with_leader_and_winner_marked(
    slow_server, arrive
):
    hands = seeded(6)
    deal = first_moves(hands, 14)
    last = Stage(slow_server, arrive, text_of(deal.history[:-1]), hands)
    person = last.seat(deal.movers[-1], screen=SMALL_PHONE)
    person.move(str(deal.history[-1]))
    cards = {seat: centre(*boxes(person, f".played[data-seat='{seat}']")) for seat in range(6)}
    for seat in range(6):
        plate = centre(*boxes(person, f".seat[data-seat='{seat}'] .plate"))
        assert min(cards, key=lambda other: math.dist(cards[other], plate)) == seat
    person.reads(f".played[data-seat='{deal.bidder}']", "Led")
    person.reads(f".played[data-seat='{deal.turn}']", "Wins")


def test_a_slip_of_the_finger_plays_no_card(stage):
    ann = stage(CONTRACT).seat(0, screen=PHONE, has_touch=True)
    corner = {"x": 12, "y": 16}
    for slip in ("KS", "QS"):
        ann.card(slip).tap(position=corner)
    ann.reads("#prompt", "Tap again to play the queen of spades")
    assert (ann.keys(".lifted"), ann.trick) == (["QS"], [])
    ann.card("QS").tap(position=corner)
    expect(ann.page.locator(".played")).to_have_count(1)
    assert ann.trick == ["QS"]


def test_a_double_click_on_the_card_that_takes_a_trick_does_not_lead_to_the_next(stage):
    # This server collects a trick at once, which leaves the page as the only guard.
    di = stage("8 pass pass pass D AD 8D 7D 3D").seat(3)
    box = di.card("JD").bounding_box()
    spot = {"x": box["x"] + 25, "y": box["y"] + 60, "button": "left"}
    mouse = di.context.new_cdp_session(di.page)

    def click(at):
        for kind in ("mousePressed", "mouseReleased"):
            event = {"type": kind, "clickCount": 1, "timestamp": at, **spot}
            mouse.send("Input.dispatchMouseEvent", event)

    now = di.page.evaluate("Date.now() / 1000")
    click(now)
    di.reads("#prompt", "Your turn to lead")
    click(now + 0.2)
    assert di.keys(".lifted, .played") == []
    click(now + 1)
    expect(di.page.locator(".played")).to_have_count(1)


def test_the_last_trick_stays_a_moment_and_can_be_looked_at_again(usual_server, arrive):
    deal = first_moves(HANDS)
    table = Stage(usual_server, arrive, text_of(deal.history[:-1]))
    person = table.seat(
        deal.movers[-1], lambda page: page.add_init_script(TIME_THE_TRICK), screen=PHONE
    )
    person.button("Tricks").click()
    shown, collected = person.page.evaluate("times")
    # The server holds it for over a second, of which a busy machine may lose some on the way.
    assert collected - shown > 500
    again = person.page.locator("#past-tricks .past-trick").first.locator(".card")
    labels = again.evaluate_all("cards => cards.map(card => card.ariaLabel)")
    assert labels == [card.words.removeprefix("the ") for card in deal.history[-4:]]


@pytest.mark.parametrize("motion", ["no-preference", "reduce"])
def test_cards_are_dealt_played_and_collected_in_flight_unless_motion_is_reduced(
    usual_server, arrive, motion
):
    stage = partial(Stage, usual_server, arrive)

    def count_flights(page):
        page.add_init_script("""
            window.flights = new Set();
            const animate = Element.prototype.animate;
            Element.prototype.animate = function (...how) {
              flights.add(this.parentElement.id);
              return animate.apply(this, how);
            };
        """)

    dealt = stage().seat(0, count_flights, reduced_motion=motion)
    played = stage(f"{CONTRACT} AS 3S 5S").seat(3, count_flights, reduced_motion=motion)
    played.move("6S")
    played.reads("#prompt", "Ann to lead")
    flights = [sorted(person.page.evaluate("[...flights]")) for person in (dealt, played)]
    assert flights == (
        [[], []] if motion == "reduce" else [["flights", "hand"], ["flights", "trick"]]
    )
