from pathlib import Path

import pytest
from playwright.sync_api import expect

from harness.pads import CORRECTED, EIGHT_DEALS, WORKED, deal_form, terms_form
from tests.browser.looks import PHONE, SCREENS, SMALL_PHONE, resize, serious_faults

AWKWARD = ["<b>Zoë</b> 🂡", "שרה", "=1+1", "W" * 40, 'Al "Ace"', "Flo"]


def open_pad(scorer, deals=(), **terms):
    """Starts and fills a pad without the taps, and shows it."""
    page = scorer.visit("/pad")
    page.goto(address := page.request.post(f"{scorer.url}/pad", form=terms_form(**terms)).url)
    for version, deal in enumerate(deals):
        assert page.request.post(f"{address}/deals", form=deal_form(version, *deal)).ok
    page.reload()
    return page


def choose(page, bidder, bid, partner):
    for field, value in {"bidder": bidder, "bid": bid, "partner": partner}.items():
        page.tap(f"[name={field}][value='{value}']")


def count(page, tricks):
    for taken in tricks:
        page.tap(f"#trick-keys [value='{taken}']")


def score_and_lose_the_answer(scorer):
    scorer.page.route("**/deals", lambda route: route.fetch() and route.abort(), times=1)
    scorer.button("Score the deal").tap()
    scorer.reads("#error", "safe to try again")


def totals(page):
    return expect(page.locator(".standings b"))


@pytest.fixture
def scorer(arrive):
    return arrive(screen=PHONE, has_touch=True)


def test_a_match_is_scored_in_eight_taps_a_deal_while_a_friend_follows(scorer, arrive):
    page = scorer.visit("/")
    page.get_by_role("link", name="Score pad").tap()
    for seat, name in enumerate(["Ann", "Bo", "Cy", "Di"], 1):
        page.get_by_role("textbox", name=f"Player {seat}").fill(name)
    page.get_by_label("Points to win").fill("4")
    page.get_by_label("First dealer").select_option(label="Di")
    assert serious_faults(page) == []
    scorer.button("Start scoring").tap()
    scorer.reads("#deal", "Di deals 13 cards each")

    scorer.button("Share").tap()
    scorer.button("Share on this network").tap()
    link = page.get_by_label("Read-only link", exact=True)
    expect(link).to_be_visible()
    page.wait_for_function("() => document.querySelector('.qr').naturalWidth > 0")
    assert link.input_value().startswith("http://127.0.0.2:")
    friend = arrive(link.input_value(), screen=PHONE)
    expect(friend.visit("").locator("#connection")).to_have_text("Live")
    expect(friend.page.locator("#deal, [href$=terms]")).to_have_count(0)
    scorer.button("Close").tap()

    choose(page, *WORKED[:3])
    count(page, WORKED[3])
    scorer.button("Score the deal").tap()
    for person in (scorer, friend):
        person.reads("#winner", "Cy wins the match")
        totals(person.page).to_have_text(["−8", "3", "4", "1"])
        assert serious_faults(person.page) == []
    friend.reads("#spoken", "Cy wins the match")

    scorer.visit("/").get_by_label("Remove the score pad of Ann, Bo, Cy, Di").tap()
    assert serious_faults(page) == []
    scorer.button("Remove").tap()
    expect(page.locator(".matches")).to_have_count(0)
    friend.reads("#connection", "Pad removed")


def test_correcting_deal_2_of_8_names_the_winner_and_shows_the_rest_as_not_counted(scorer):
    page = open_pad(scorer, EIGHT_DEALS)
    totals(page).to_have_text(["27", "10", "27", "−3"])
    page.get_by_role("link", name="Correct deal 2").tap()
    for seat in (0, 2):
        page.tap(f"[name=tricks{seat}]")
        count(page, [CORRECTED[3][seat]])
    scorer.button("Save the correction").tap()
    scorer.reads("#winner", "Ann wins the match")
    totals(page).to_have_text(["31", "20", "19", "25"])
    scorer.reads(".uncounted", "Not counted: the match ended at deal 5")
    expect(page.locator(".uncounted a b")).to_have_text(["6", "7", "8"])
    assert serious_faults(page) == []

    page.get_by_role("link", name="Correct deal 2").tap()
    scorer.button("Remove").tap()
    scorer.button("Remove the deal").tap()
    scorer.reads("#winner", "Ann wins the match")
    scorer.reads(".winner", "32 points after 6 deals")


def test_what_was_tapped_outlives_a_reload_a_miscount_and_a_lost_answer(scorer):
    page = open_pad(scorer)
    resize(page, SMALL_PHONE)
    choose(page, *WORKED[:3])
    page.reload()
    count(page, (5, 3, 4, 2))
    scorer.button("Score the deal").tap()
    scorer.reads("#error", "The tricks add up to 14, but a deal has 13")
    expect(page.locator("#error")).to_be_in_viewport()
    assert serious_faults(page) == []
    page.tap("[name=tricks3]")
    count(page, [1])
    expect(page.locator("#error")).to_be_hidden()

    page.reload()
    score_and_lose_the_answer(scorer)
    scorer.button("Score the deal").dblclick()
    scorer.reads("#deal-title", "Deal 2")
    totals(page).to_have_text(["8", "3", "8", "1"])
    expect(page.locator(".standings")).to_be_in_viewport()
    expect(page.locator("#deal :checked")).to_have_count(0)


def test_a_deal_changed_after_a_lost_answer_is_corrected_and_not_counted_twice(scorer):
    page = open_pad(scorer)
    choose(page, *WORKED[:3])
    count(page, WORKED[3])
    score_and_lose_the_answer(scorer)
    choose(page, 0, 7, 2)
    scorer.button("Score the deal").tap()
    scorer.reads("#error", "Your first save did arrive")
    scorer.button("Save the correction").tap()
    scorer.reads("#deal-title", "Deal 2")
    totals(page).to_have_text(["7", "3", "7", "1"])


def test_a_noted_bid_outlives_a_correction_a_change_of_places_and_the_tab(scorer):
    page = open_pad(scorer, [WORKED])
    address = page.url
    choose(page, 2, 6, 3)
    page.get_by_role("link", name="Correct deal 1").tap()
    choose(page, 0, 7, 2)
    scorer.button("Save the correction").tap()
    totals(page).to_have_text(["7", "3", "7", "1"])
    page.get_by_label("Names, variant, target and dealer").tap()
    scorer.button("Move Cy up").tap()
    scorer.button("Move Di down").tap()
    page.get_by_role("textbox", name="Player 3").fill("Cyril")
    assert serious_faults(page) == []
    scorer.button("Save").tap()
    expect(page.locator(".standings .name")).to_have_text(["Di", "Ann", "Cyril", "Bo"])
    totals(page).to_have_text(["1", "7", "7", "3"])
    page.close()
    page = scorer.context.new_page()
    page.goto(address)
    expect(page.locator("#deal :checked + span")).to_have_text(["Cyril", "6", "Di"])
    expect(page.locator("#deal header")).to_contain_text("Bo deals 13 cards each. Di opens.")


def test_friends_on_the_network_follow_into_a_copy_and_the_next_pad(serve, arrive):
    url = serve().url
    scorer = arrive(url, screen=PHONE, has_touch=True)
    page = open_pad(scorer, [WORKED], variant="separate", target=4)
    scorer.button("Share").tap()
    scorer.button("Share on this network").tap()
    link = page.get_by_label("Read-only link", exact=True)
    expect(link).to_have_value(page.url.partition("#")[0].replace("127.0.0.1", "127.0.0.2"))
    bo, cy = (arrive(link.input_value(), screen=PHONE) for _ in range(2))
    scorer.button("Close").tap()
    for friend in (bo, cy):
        friend.visit("")

    bo.button("Carry on in my own copy").click()
    expect(bo.page.get_by_role("link", name="Play again")).to_be_visible()
    cy.reads(".onward", "carried on in a copy")
    cy.reads("#connection", "Moved on")
    page.get_by_role("link", name="Play again").tap()
    scorer.button("Start scoring").tap()
    cy.reads(".onward", "The scorer has started a new pad")
    assert serious_faults(cy.page) == []
    cy.page.get_by_role("link", name="Go to the new pad").click()
    totals(cy.page).to_have_text(["0"] * 4)
    assert cy.page.url == page.url.replace("127.0.0.1", "127.0.0.2")

    page.request.post(f"{page.url}/remove")
    page.evaluate("dispatchEvent(new Event('focus'))")
    for person in (cy, scorer):
        person.reads("main > .notice", "has been removed")
        expect(person.page.locator("a:visible, button:visible")).to_have_text(["Lead"])


def test_a_deal_is_scored_by_keyboard_alone(arrive):
    scorer = arrive()
    page = open_pad(scorer, names="Ann Bo Cy")
    page.focus("[name=bidder]")
    keys = "Space Tab ArrowRight Tab ArrowLeft Tab 1 0 Tab 4 Tab 3 Enter"
    for key in keys.split():
        page.keyboard.press(key)
    totals(page).to_have_text(["2", "4", "3"])
    scorer.reads(".accounts", "the called card was left over")


def test_a_read_only_pad_says_when_it_is_offline_and_catches_up(scorer, arrive):
    page = open_pad(scorer)
    friend = arrive(page.url)
    friend.visit("")
    friend.context.set_offline(True)
    friend.reads("#connection", "Offline")
    page.request.post(f"{page.url}/deals", form=deal_form(0, *WORKED))
    friend.context.set_offline(False)
    totals(friend.page).to_have_text(["8", "3", "8", "1"])


@pytest.mark.parametrize("tricks", [(9, 4, 4), (5, 3, 4, 1), (3, 1, 1, 1, 1, 1)], ids=len)
def test_awkward_names_stay_text_and_fit_every_screen(scorer, tricks):
    names = AWKWARD[: len(tricks)]
    page = open_pad(scorer, [(2, 8, 1, tricks)], names=names)
    expect(page.locator(".standings .name")).to_have_text(names)
    for screen in SCREENS:
        resize(page, screen)
        assert page.evaluate("document.documentElement.scrollWidth") == screen[0]
        sizes = page.eval_on_selector_all(
            "#deal :is(label, button)", "all => all.flatMap(e => [e.offsetWidth, e.offsetHeight])"
        )
        assert min(sizes) >= 36
    with page.expect_download() as download:
        page.get_by_label("Download as CSV").click()
    assert "1,'=1+1,8,שרה," in Path(download.value.path()).read_text(encoding="utf-8-sig")
