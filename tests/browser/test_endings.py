"""Claims, and cards that play themselves."""

import json

from playwright.sync_api import expect

from tests.browser.looks import PHONE
from tests.browser.staging import CONTRACT, HANDS, first_moves, text_of
from tests.games import BEFORE_A_CLAIM, SURE_HANDS

# Cy is to play, and then Di, whose only spade is the eight.
BEFORE_A_SINGLETON = f"{CONTRACT} AS 3S 5S 6S KS 4S"


def with_settings(**settings):
    script = f"localStorage.setItem('lead-settings', {json.dumps(json.dumps(settings))})"
    return lambda page: page.add_init_script(script)


def stop_the_clock(person):
    person.page.clock.install(time=0)
    person.page.clock.pause_at(1)


def test_one_tap_claims_and_the_others_see_and_hear_the_hand(stage):
    table = stage(BEFORE_A_CLAIM, SURE_HANDS)
    ann, bo = table.seat(0, screen=PHONE, has_touch=True), table.seat(1)
    expect(bo.page.locator("#claim")).to_be_hidden()
    ann.button("Claim the last 12 tricks").tap()
    ann.reads("#result-claim", "You claimed the last 12 tricks")
    bo.reads("#result-claim", "Ann claimed the last 12 tricks")
    expect(bo.page.locator("#result-claim .chip")).to_have_count(12)
    bo.reads("#spoken", "Ann claimed the last 12 tricks")
    bo.reads("#spoken", "ace of spades, king of spades")
    expect(bo.page.locator("#result .assisted")).to_have_count(0)


def test_a_claim_is_spoken_of_and_made_by_keyboard(stage):
    ann = stage(BEFORE_A_CLAIM, SURE_HANDS, people=1).seat(0)
    ann.reads("#spoken", "can claim them")
    ann.page.keyboard.press("ArrowUp")
    expect(ann.page.locator("#claim button")).to_be_focused()
    ann.page.keyboard.press("a")
    expect(ann.page.locator("#result .primary:visible")).to_be_focused()


def test_the_page_plays_the_last_card(stage):
    deal = first_moves(HANDS)
    sent = []

    def listen(page):
        page.on("websocket", lambda socket: socket.on("framesent", lambda text: sent.append(text)))

    last = stage(text_of(deal.history[:-1])).seat(deal.movers[-1], before=listen)
    last.wait_for("screen", "result")
    assert [json.loads(text).get("move") for text in sent].count(str(deal.history[-1])) == 1


def test_an_only_card_plays_itself_once_asked_to_but_not_after_an_undo(stage):
    # Ann's second heart is her last, and the bots' seats lie between her and the lead.
    table = stage(f"{CONTRACT} JH KH 6H 4H AH 7H 5H", people=1)
    ann = table.seat(0)
    stop_the_clock(ann)
    ann.page.clock.run_for(2000)
    expect(ann.card("3H")).to_be_visible()
    ann.page.click("[data-opens=menu]")
    ann.page.get_by_label("Play my only legal card for me").check()
    ann.page.keyboard.press("Escape")
    position = ann.facts["position"]
    ann.page.clock.run_for(2000)
    ann.wait_to_move_on(position)
    ann.wait_to_act()
    ann.page.keyboard.press("u")
    ann.wait_for("position", position)
    ann.page.clock.run_for(2000)
    expect(ann.card("3H")).to_be_visible()


def test_among_people_an_only_card_takes_as_long_as_ones_own_choices(stage):
    table = stage(BEFORE_A_SINGLETON)
    cy = table.seat(2)
    di = table.seat(3, before=with_settings(playForced=True, thinkingTimes=[3000] * 4))
    stop_the_clock(di)
    cy.move("9S")
    assert len(cy.page.evaluate("JSON.parse(localStorage['lead-settings']).thinkingTimes")) == 1
    di.wait_to_act()
    di.page.clock.run_for(2500)
    expect(di.card("8S")).to_be_visible()
    di.page.clock.run_for(1000)
    cy.reads("#spoken", "Di played the eight of spades")
