import re

import pytest
from playwright.sync_api import expect

from tests.browser.looks import PHONE
from tests.browser.person import next_to_act
from tests.browser.staging import CONTRACT, HANDS, Stage, first_moves, text_of
from tests.games import BEFORE_A_CLAIM, SURE_HANDS

WHOLE_DEAL = text_of(first_moves(HANDS).history)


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
    bo.page.click("#hint summary")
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


def test_a_name_is_asked_for_before_inviting_and_before_letting_somebody_in(stage):
    table = stage(people=1, names=[""])
    ann = table.seat(0, screen=PHONE)
    ann.reads("#own-seat", "You")
    ann.button("Menu").click()
    ann.button("Invite").click()
    expect(ann.page.locator("#naming")).to_be_visible()
    ann.page.keyboard.press("Escape")

    bo = table.watcher()
    bo.reads(".seat[data-seat='0']", "Player 1")
    ann.reads("#asks", "no name yet")
    bo.ask_for_seat(1, "Bo")
    ann.button("Agree").click()
    ann.page.fill("#naming input", "Tin")
    ann.button("Save").click()
    ann.reads("#naming", "already called Tin")
    ann.page.fill("#naming input", "Ann")
    ann.button("Save").press("Enter")
    bo.reads("#own-seat", "Bo")
    bo.reads(".seat[data-seat='0']", "Ann")


def test_a_request_names_who_is_awaited_and_offers_a_bot_for_them(stage):
    table = stage(f"{CONTRACT} AS", people=3)
    ann, bo = table.seat(0), table.seat(1)
    ann.button("Undo").click()
    bo.button("Agree").click()
    bo.reads("#asks", "Waiting for Cy to come back and agree")
    ann.reads("#asks", "Cy is away")
    ann.button("Let a bot play").click()
    expect(ann.card("AS")).to_be_visible()


def test_between_deals_a_seat_can_be_asked_for_and_a_missing_button_says_why(stage):
    table = stage(WHOLE_DEAL, people=1)
    phone = table.watcher(screen=PHONE)
    phone.button("Ask for a seat").click()
    expect(phone.button("Take this seat")).to_have_count(3)
    ann = table.seat(0)
    phone.button("This is my seat").click()
    phone.page.keyboard.press("Enter")
    ann.button("Agree").click()
    expect(phone.button("Next deal")).to_be_visible()

    watcher = stage(WHOLE_DEAL, people=1, target=1).watcher(screen=PHONE)
    watcher.button("Menu").click()
    watcher.button("Players").click()
    watcher.reads("#players", "A seat can be asked for only during a match.")


def test_after_send_is_clicked_typing_goes_on_in_the_chat(stage):
    bo = stage("3", people=2).seat(1)
    bo.page.fill("#chat-text", "hi")
    bo.button("Send").click()
    bo.page.keyboard.type("pass the tea")
    expect(bo.page.locator("#chat-text")).to_have_value("pass the tea")
    assert bo.facts["position"] == "1.1"


def test_a_rematch_is_offered_to_the_others_and_can_be_opened_again_once_removed(stage):
    table = stage(WHOLE_DEAL, people=2, target=1)
    ann, bo = table.seat(0), table.seat(1)
    bo.page.fill("#chat-text", "well pl")
    ann.button("Rematch").click()
    ann.wait_for("screen", "play")
    bo.reads("#chat-lines", "Ann has opened a rematch")
    expect(bo.page.locator("#chat-text")).to_have_value("well pl")
    for person in (ann, bo):
        person.context.request.post(f"{ann.page.url}/remove")
    ann.reads("#connection", "removed")
    bo.page.get_by_role("link", name="Go to the rematch").click()
    bo.button("Rematch").click()
    bo.wait_for("screen", "play")


def test_the_lobby_tells_of_a_line_and_a_removal_and_its_chat_outlives_the_start(arrive):
    ann, bo, cy = arrive(), arrive(), arrive(screen=PHONE)
    address = ann.open_table("friends")
    bo.sit_down(address, "Bo")
    cy.sit_down(address, "Cy")
    bo.button("Chat").click()
    bo.page.keyboard.type("hello\nhalf a li")
    expect(cy.page.locator("#lobby-chat .unread")).to_be_visible()
    ann.page.click("[data-seat='2'] [data-order=vacate]")
    cy.reads("#toasts", "Ann removed Cy from the table.")
    cy.button("Chat").click()
    cy.reads("#chat", "Only the players can write here")
    ann.page.locator("[data-order=start]").press("Enter")
    expect(bo.page.locator("#chat-side #chat-text")).to_be_focused()
    expect(bo.page.locator("#chat-text")).to_have_value("half a li")
    expect(bo.page.locator("#chat")).to_be_hidden()

    ann.context.request.post(f"{address}/remove")
    expect(bo.page.get_by_text("Ann left the match").first).to_be_visible()
    expect(bo.page.locator("#chat-text")).to_be_visible()


def test_an_undo_takes_the_partners_unmasking_down(stage):
    table = stage(f"{CONTRACT} 8D 7D", people=3)
    ann, bo, cy = (table.seat(number) for number in range(3))
    ann.page.clock.install()
    ann.page.clock.pause_at("2100-01-01")
    cy.move("AD")
    ann.reads("#moment", "Cy is your partner!")
    cy.button("Undo").click()
    for person in (ann, bo):
        person.button("Agree").dispatch_event("click")
    expect(ann.page.locator("#moment")).to_be_empty()


def test_the_result_shows_whom_a_bot_stood_in_for(stage):
    ann = stage(BEFORE_A_CLAIM.removesuffix("2D"), SURE_HANDS).seat(0)
    ann.button("Let a bot play").click()
    ann.button("Claim the last 12 tricks").press("Enter")
    ann.reads("#result-scores [data-seat='3']", "Bot stood in")
    expect(ann.page.locator("#result-scores .assisted")).to_have_count(1)


def test_after_a_restart_the_host_is_told_that_sharing_is_off_and_one_tap_restores_it(
    serve, arrive
):
    server = serve()
    ann, bo = arrive(server.url), arrive(server.url)
    ann.open_table("friends")
    ann.button("Share on this network").click()
    expect(ann.page.locator("#invitation-link")).to_have_value(re.compile("127.0.0.2"))
    bo.sit_down(ann.page.input_value("#invitation-link"), "Bo")
    ann.page.locator("[data-order=start]").press("Enter")
    bo.wait_for("screen", "play")
    server.kill()
    bo.wait_for("connection", "offline")
    server.start()
    ann.button("Share again").click()
    bo.wait_for("connection", "online")
    expect(ann.page.locator("#sharing-off")).to_be_hidden()
