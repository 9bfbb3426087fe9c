import re

import pytest
from playwright.sync_api import expect

from tests.browser.looks import PHONE
from tests.browser.person import next_to_act
from tests.browser.staging import CONTRACT, HANDS, Stage


def test_three_browsers_and_a_bot_play_through_a_reload_and_a_restart_mid_trick(serve, arrive):
    server = serve().wait_for_bots()
    people = ann, bo, cy = [arrive(server.url) for _ in range(3)]
    address = ann.open_table("friends", variant="team")
    bo.sit_down(address, "Bo")
    cy.visit().get_by_label("Have a table’s code?").fill(
        f" {address[-6:-3]}-{address[-3:]}".lower()
    )
    cy.button("Join").click()
    cy.wait_for("screen", "lobby")
    cy.sit_down(cy.page.url, "Cy")
    bo.reads("#lobby-next", "Waiting for Ann to start")
    ann.button("Start with 1 bot").click()
    while (person := next_to_act(people)) and len(person.trick) < 2:
        person.move()

    def sights():
        return [(each.hand, each.trick, each.page.inner_text("#contract")) for each in people]

    before = sights()
    bo.page.reload()
    bo.wait_for("connection", "online")
    assert sights() == before

    server.kill()
    for each in people:
        each.reads("#connection", "Offline")
    server.start()
    for each in people:
        each.wait_for("connection", "online")
    assert sights() == before

    while person := next_to_act(people):
        person.move()
    assert len({each.page.inner_text("#side .sheet") for each in people}) == 1
    ann.button("Next deal").click()
    ann.reads("#result-next", "Waiting for Bo and Cy")
    bo.button("Next deal").click()
    cy.button("Next deal").click()
    ann.wait_for("screen", "play")


def test_a_late_comer_watches_and_sees_no_hand(stage):
    watcher = stage(f"{CONTRACT} AS").watcher()
    watcher.reads("#watching", "You are watching")
    assert watcher.keys(".card:not(.card-back):not(#trick *)") == []
    assert (watcher.trick, watcher.keys(".seat:has(.role)")) == (["AS"], ["0"])


def test_the_partner_is_told_privately_and_unmasked_when_the_called_card_falls(stage):
    table = stage("8 pass pass pass S")
    ann, bo, cy = (table.seat(number) for number in range(3))
    for person in (ann, bo, cy):
        person.page.clock.install()
        person.page.clock.pause_at("2100-01-01")
    ann.move("AD")
    cy.reads("#moment", "You are Ann’s secret partner")
    cy.reads(".seat[data-seat='2']", "Secret partner")
    ann.move("8D")
    bo.wait_to_act()
    bo.move("7D")
    for person in (ann, bo):
        assert "partner" not in person.page.inner_text("#felt").lower()
    cy.wait_to_act()
    cy.move("AD")
    ann.reads("#moment", "Cy is your partner!")
    bo.reads("#moment", "Cy is Ann’s partner!")
    bo.reads(".seat[data-seat='2']", "Partner")
    expect(bo.page.locator("#contract").get_by_label("ace of diamonds")).to_be_visible()


@pytest.mark.parametrize("seat", [0, 1])
def test_nothing_on_the_page_depends_on_who_holds_the_called_card(stage, seat):
    pages = []
    for hands in (HANDS, [*HANDS[:2], "T95.Q876.K32.A42", "86.T54.AJ654.QT3"]):
        table = stage(f"{CONTRACT} 2S 3S TS 6S", hands)
        markup = table.seat(seat).page.inner_html("#table")
        pages.append(markup.replace(table.path[-6:], "CODE"))
    assert pages[0] == pages[1]


def test_an_undo_needs_the_consent_of_the_other_people(stage):
    table = stage(f"{CONTRACT} AS", people=2)
    ann, bo = table.seat(0), table.seat(1)
    ann.button("Undo").click()
    ann.reads("#asks", "Waiting for Bo to agree")
    bo.button("Refuse").click()
    ann.reads("#chat-lines", "Bo said no")
    assert ann.trick == ["AS"]
    ann.pause()
    ann.button("Undo").click()
    bo.reads("#asks", "Ann asks to undo their last move")
    bo.button("Agree").click()
    expect(ann.card("AS")).to_be_visible()
    assert ann.trick == []


def test_a_seat_moves_to_another_browser_only_with_consent_and_a_name_alone_shows_nothing(stage):
    table = stage(f"{CONTRACT} AS", people=2)
    ann, bo = table.seat(0), table.seat(1)
    hand = bo.hand
    bo.page.goto("about:blank")
    newcomer = table.watcher()
    newcomer.button("Ask for a seat").click()
    newcomer.page.click("#players [data-seat='1'] button")
    expect(newcomer.page.locator("#naming input")).to_have_value("Bo")
    newcomer.page.keyboard.press("Enter")
    ann.reads("#asks", "Bo asks for Bo’s seat")
    assert newcomer.hand == []
    ann.button("Agree").click()
    expect(newcomer.card(hand[0])).to_be_visible()
    assert newcomer.hand == hand

    bo.visit(table.path)
    bo.reads("#watching", "You are watching")
    bo.wait_for("connection", "online")
    assert bo.hand == []
    # Bo has seen one hand of this deal, so only that seat is on offer.
    assert bo.page.locator("#players li:has(button)").evaluate_all(
        "rows => rows.map(row => row.dataset.seat)"
    ) == ["1"]


def test_when_the_host_leaves_a_bot_can_stand_in_until_they_take_the_seat_back(stage):
    table = stage(people=2)
    ann, bo = table.seat(0), table.seat(1)
    expect(bo.page.get_by_label("Fast")).to_be_disabled()
    ann.page.goto("about:blank")
    bo.reads("#asks", "Ann is away")
    expect(bo.page.get_by_label("Fast")).to_be_enabled()
    bo.button("Let a bot play").click()
    bo.reads("#prompt", "Your turn")
    ann.visit(table.path)
    ann.button("Take my seat back").click()
    bo.reads("#chat-lines", "Ann came back")


def test_a_bot_is_offered_for_a_player_who_sits_idle(serve, arrive):
    table = Stage(serve("--idle-seconds", 0.2), arrive, people=2)
    ann, bo = table.seat(0), table.seat(1)
    bo.reads("#asks", "Ann has not moved for a while")
    bo.button("Let a bot play").click()
    ann.reads("#asks", "A bot is playing for you")


def test_hints_are_off_until_the_host_allows_them_which_everyone_sees(stage):
    table = stage("3", people=2)
    ann, bo = table.seat(0), table.seat(1)
    expect(bo.button("Hint")).to_have_count(0)
    ann.button("Menu").click()
    ann.page.locator("#menu").get_by_label("Allow hints").check()
    bo.reads("#chat-lines", "Hints are now allowed")
    bo.button("Hint").click()
    bo.reads("#hint-reasons ul", "Pass")


def test_names_and_chat_show_as_typed(stage):
    names = ["<b>Ann</b>", "שרה & 🦊", '"Cy" O\'Neil', "{{ 7*7 }}"]
    table = stage(names=names)
    ann, bo = table.seat(0), table.seat(1, screen=PHONE)
    assert [bo.seat(seat).locator("bdi").text_content() for seat in range(4)] == names
    line = "<i>good</i> luck &amp; مرحبا"
    ann.page.get_by_label("Say something").fill(line)
    ann.page.keyboard.press("Enter")
    expect(bo.page.locator("#chat-unread")).to_be_visible()
    bo.button("Chat").click()
    expect(bo.page.locator("#chat-lines bdi")).to_have_text([names[0], line])
    expect(bo.page.locator("#chat-unread")).to_be_hidden()
    expect(bo.visit().locator(".scores bdi")).to_have_text(names)


def test_a_refused_name_says_why_and_stays_in_its_field(arrive):
    ann, bo = arrive(), arrive()
    bo.page.goto(ann.open_table("friends"))
    field = bo.page.locator("#sit input")
    field.fill("B" * 200)
    field.press("Enter")
    expect(bo.page.locator("#spoken")).to_contain_text(re.compile(r"name.*\d+"))
    expect(field).to_have_value("B" * 200)
