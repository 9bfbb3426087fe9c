"""One player on several devices, and everybody at a new address."""

from playwright.sync_api import expect

from lead.players.host import opening_link
from tests.browser.looks import PHONE, serious_faults


def test_a_link_continues_on_a_phone_and_its_key_reaches_no_address(server, arrive):
    laptop, phone, requests = arrive(), arrive(screen=PHONE), []
    table = laptop.open_table(name="Ann")
    laptop.visit().get_by_role("link", name="Ann Your name").click()
    laptop.button("Continue on another device").click()
    link = laptop.page.get_by_label("The link", exact=True).input_value()
    phone.page.on("request", lambda sent: requests.append(sent.url + str(sent.headers)))
    phone.page.goto(link)
    expect(phone.page.locator("h1")).to_have_text("Are you Ann?")
    assert serious_faults(phone.page) == []
    phone.button("Yes, continue as Ann").click()
    phone.page.locator(".matches a").first.click()
    phone.wait_for("connection", "online")
    assert (phone.page.url, len(phone.hand)) == (table, 13)
    assert not [each for each in requests if link.partition("#")[2] in each]

    laptop.visit("/you")
    assert serious_faults(laptop.page) == []
    laptop.page.locator(".entries li:not(:has(.gold)) > button").click()
    laptop.page.locator("dialog[open] .primary").click()
    phone.reads("#connection", "This device has been signed out.")
    expect(phone.page.locator("#hand .held:visible")).to_have_count(0)


def test_at_a_new_address_two_friends_let_each_other_back_into_their_deal(serve, arrive):
    server = serve()
    ann, bo, host = (arrive(server.url) for _ in range(3))
    table = ann.open_table("friends", "Ann")
    bo.sit_down(table, "Bo")
    ann.page.locator("[data-order=start], #start").first.click()
    for each in (ann, bo):
        expect(each.page.locator("#hand .held")).to_have_count(13)
    hands = [ann.hand, bo.hand]
    host.page.goto(opening_link(server.data, server.url))
    host.page.get_by_role("link", name="Your name, devices").click()
    host.page.get_by_role("link", name="Invite people back").click()
    for each, name in ((ann, "Ann"), (bo, "Bo")):
        each.page.goto("about:blank")
        each.context.clear_cookies()
        row = host.page.locator(f".entries li:has(b:has-text('{name}'))")
        row.get_by_role("button", name="Invite").click()
        each.page.goto(host.page.get_by_label("The link", exact=True).input_value())
        host.page.get_by_role("link", name="Done").click()
        each.button(f"Yes, continue as {name}").click()
        each.page.locator(".matches a").first.click()
        each.reads("#asks", "you need the agreement of")
        assert each.hand == []
    for each in (ann, bo):
        each.button("Agree").click()
    for each in (ann, bo):
        expect(each.page.locator("#hand .held")).to_have_count(13)
    assert [ann.hand, bo.hand] == hands
