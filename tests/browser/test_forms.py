"""What every form does between being sent and being confirmed, and the ways to a first table."""

from playwright.sync_api import expect

from tests.browser.looks import PHONE, SMALL_PHONE, serious_faults


def test_the_first_play_now_asks_once_even_after_back(arrive):
    ann = arrive(screen=PHONE)
    page = ann.visit()
    ann.button("Play now").click()
    expect(page.locator("#first-match :focus")).to_contain_text("Recommended")
    assert serious_faults(page) == []
    page.get_by_role("button", name="Everyone for themselves").click()
    ann.wait_for("screen", "play")
    first = page.url
    page.go_back()
    ann.reads(".starts", "3 bots · Easy ·")
    ann.reads(".starts", "Separate")
    ann.button("Play now").click()
    ann.wait_for("screen", "play")
    assert page.url != first


def test_a_refusal_is_in_sight_beside_its_field_until_that_is_changed(arrive):
    ann = arrive(screen=SMALL_PHONE)
    page = ann.visit("/new?company=bots")
    target = page.get_by_label("Points to win (from 1 to 1,000)")
    target.fill("5000")
    ann.button("Deal").click()
    ann.reads("#error", "from 1 to 1,000")
    for element in (page.locator("#error"), target):
        expect(element).to_be_in_viewport(ratio=1)
    expect(target).to_be_focused()
    target.fill("50")
    expect(page.locator("#error, [aria-invalid]")).to_have_count(0)

    ann.visit().get_by_label("Have a table’s code?").fill("nope")
    ann.button("Join").click()
    ann.reads("#error", "no table with that code")
    expect(page.locator("#error")).to_be_in_viewport(ratio=1)


def test_a_form_outlives_being_offline_and_silence_and_is_carried_out_once(arrive):
    ann = arrive(screen=PHONE)
    ann.page.clock.install()
    page = ann.visit("/new?company=bots")
    page.get_by_label("Your name").fill("Zoë")
    ann.context.set_offline(True)
    ann.button("Deal").click()
    ann.reads("#error", "has not answered")
    ann.context.set_offline(False)

    unanswered = []
    page.route("**/new", lambda route: unanswered.append(route), times=1)
    with page.expect_request("**/new"):
        ann.button("Deal").click()
    ann.reads("form .primary", "Sending…")
    page.click("form .primary")
    (route,) = unanswered
    assert route.fetch().ok
    page.clock.fast_forward(20_000)
    ann.reads("#error", "has not answered")
    expect(page.get_by_label("Your name")).to_have_value("Zoë")

    ann.button("Deal").click()
    ann.wait_for("screen", "play")
    expect(ann.visit().locator(".matches li")).to_have_count(1)
