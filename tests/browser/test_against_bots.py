import itertools

import pytest
from playwright.sync_api import expect

import lead
from tests.browser.looks import PHONE
from tests.browser.staging import CONTRACT, NAMES, Stage, first_moves, seeded, text_of

COUNT_NOTES = """
    window.notes = [];
    const start = OscillatorNode.prototype.start;
    OscillatorNode.prototype.start = function (when) {
      notes.push(this.frequency.value);
      start.call(this, when);
    };
"""
AS_ON_THE_FIRST_RUN = """document.addEventListener("readystatechange", () => {
  document.querySelector("#loading")?.setAttribute("data-warming", "true");
});"""


def test_play_now_deals_to_four_in_one_tap_and_a_double_tap_opens_one_table(arrive):
    ann = arrive(screen=PHONE)
    ann.visit()
    ann.button("Play now").click()
    first_match = ann.page.locator("#first-match [value=team]")
    first_match.evaluate("button => { button.click(); button.click(); }")
    ann.wait_for("screen", "play")
    assert len(ann.hand) == 13
    assert ann.keys(".seat") == ["1", "2", "3", "0"]
    expect(ann.visit().locator(".matches li")).to_have_count(1)


def test_a_whole_match_ends_in_a_winner_a_record_and_a_rematch(arrive):
    ann = arrive()
    address = ann.open_table(players=6, variant="team", target=4)
    while True:
        while ann.wait_to_act() != "over":
            ann.move(by_mouse=True)
        ann.wait_for("screen", "result")
        if ann.button("Rematch").count():
            break
        ann.button("Next deal").press("Enter")
        ann.wait_for("screen", "play")

    with ann.page.expect_download() as download:
        ann.page.get_by_role("link", name="Download record").click()
    match = lead.load(download.value.path())
    ann.reads("#result h2", "You win" if match.winner == 0 else f"{match.names[match.winner]} wins")
    totals = ann.page.locator("#side .sheet tbody tr:last-child td b").all_inner_texts()
    assert [int(total.replace("−", "-")) for total in totals] == list(match.scores)
    for seat, account in enumerate(match.deals[-1].outcome.accounts(match.names, 0)):
        ann.reads(f"#result-scores [data-seat='{seat}']", account)
    expect(ann.page.locator("#result-leftovers .chip")).to_have_count(4)
    expect(ann.page.locator("#result .assisted")).to_have_count(0)

    ann.button("Rematch").click()
    ann.page.wait_for_url(lambda url: url != address)
    ann.wait_for("screen", "play")
    assert [ann.seat(seat).locator(".name").inner_text() for seat in range(6)] == list(match.names)

    ann.visit()
    ann.reads(".matches:has-text('Finished')", "Won" if match.winner == 0 else "of 6")
    ann.button(f"Remove match {address[-6:]}").click()
    ann.button("Remove").click()
    expect(ann.page.locator(".matches > h2")).to_have_text(["Carry on"])


def test_a_new_table_remembers_the_choice_and_keeps_a_wrong_one_to_correct(arrive):
    ann = arrive()
    ann.open_table(players=5, variant="original", target=12)
    page = ann.visit("/new?company=bots")
    for chosen in ("5", "original", "easy"):
        expect(page.locator(f"[type=radio][value='{chosen}']")).to_be_checked()
    target = page.get_by_label("Points to win")
    expect(target).to_have_value("12")
    target.fill("5000")
    ann.button("Deal").click()
    expect(page.get_by_role("alert")).to_contain_text("1,000")
    expect(target).to_have_value("5000")
    expect(target).to_be_focused()


def test_bidding_naming_trumps_and_calling_each_take_a_tap_or_two(stage):
    ann = stage(people=1).seat(0, screen=PHONE, has_touch=True)
    taps = {"auction": ["13 tricks", "Bid 13"], "trumps": ["Name spades"]}
    taps["call"] = ["Show diamonds", "Call A of diamonds"]
    for phase, buttons in taps.items():
        ann.wait_for("phase", phase)
        expect(ann.page.locator("#hand")).to_be_in_viewport(ratio=1)
        ann.pause()
        for name in buttons:
            ann.button(name).tap()
    expect(ann.page.locator("#contract")).to_match_aria_snapshot("""
        - term: Bid
        - definition: "13"
        - term: Trumps
        - definition:
          - img "spades"
        - term: Called
        - definition:
          - img "ace of diamonds"
    """)


def test_an_illegal_card_is_dimmed_and_says_why(stage):
    bo = stage(f"{CONTRACT} AS").seat(1)
    assert bo.keys("#hand .held:not(.dimmed)") == ["JS", "4S", "3S"]
    bo.card("8C").click(force=True)
    bo.reads("#prompt", "You must follow spades")
    bo.reads("#spoken", "You must follow spades")
    assert bo.trick == ["AS"]


def test_a_card_that_cannot_be_called_says_why(stage):
    ann = stage("8 pass pass pass S").seat(0)
    ann.button("Call A of spades").click(force=True)
    ann.wait_for("phase", "call")
    expect(ann.page.locator("#prompt")).to_have_attribute("data-tone", "objection")
    ann.reads("#prompt", "hold")


def test_a_card_tapped_in_the_auction_and_a_dimmed_button_say_why(stage):
    ann = stage(people=1).seat(0)
    ann.card("AS").click(force=True)
    ann.reads("#prompt", "Cards are played later. First bid or pass.")
    ann.button("Undo").click(force=True)
    ann.reads("#prompt", "You have not moved in this deal.")


def test_under_separate_the_call_is_said_to_be_idle_and_the_cards_fall_is_no_event(stage):
    table = stage("8 pass pass pass S", variant="separate")
    ann, bo, cy = (table.seat(number) for number in range(3))
    ann.reads("#prompt", "No score depends on it")
    for person, move in [(ann, "AD"), (ann, "8D"), (bo, "7D"), (cy, "AD")]:
        person.wait_to_act()
        person.move(move)
    for person in (ann, cy):
        person.reads("#spoken", "played the ace of diamonds")
        told = person.page.text_content("#felt") + person.page.text_content("#spoken")
        assert "partner" not in told.lower()


def test_a_win_against_bots_offers_the_next_level_with_the_same_rules(stage):
    deals = (first_moves(seeded(3, seed), variant="separate") for seed in itertools.count())
    deal = next(each for each in deals if each.points[0] > max(each.points[1:]))
    ann = stage(text_of(deal.history), deal.dealt, people=1, variant="separate", target=1).seat(0)
    ann.reads("#result h2", "You win the match")
    ann.button("Next level: Medium").click()
    ann.wait_for("screen", "play")
    ann.reads("#menu [data-terms]", "3 players · Separate · to 1 · Medium bots")


def test_undo_is_free_a_hint_gives_its_numbers_and_all_help_marks_the_result(stage):
    ann = stage(CONTRACT, people=1).seat(0)
    hand = ann.hand
    ann.move("2S")
    ann.wait_to_act()
    ann.button("Undo").click()
    expect(ann.card("2S")).to_be_visible()
    assert (ann.hand, ann.trick) == (hand, [])

    ann.button("Hint").click()
    ann.page.click("#hint summary")
    ann.reads("#hint", "Expected points")
    ann.reads("#hint", "partner")
    [advised] = ann.keys("#hand .hinted")
    ann.page.click("#hint-follow")
    expect(ann.card(advised)).to_have_count(0)

    ann.button("Play out").click()
    ann.reads("#result-scores [data-seat='0']", "with undo, hints and play-out")
    ann.visit()
    ann.reads(".matches", "with undo, hints and play-out")


@pytest.mark.parametrize("shared", [False, True])
def test_two_players_pass_the_target_together_and_seat_order_never_decides(stage, shared):
    for seed in itertools.count():
        hands = seeded(4, seed)
        deal = first_moves(hands, variant="separate")
        best = [seat for seat, points in enumerate(deal.points) if points == max(deal.points)]
        if deal.points[1] >= 1 and best[0] > 1 and (len(best) > 1) == shared:
            break
    bo = stage(text_of(deal.history), hands, variant="separate", target=1).seat(1)
    if shared:
        bo.reads("#result", "The top score is shared, so play goes on")
        expect(bo.button("Next deal")).to_be_visible()
    else:
        bo.reads("#result h2", f"{NAMES[best[0]]} wins the match")


def test_your_turn_shows_in_the_prompt_the_seat_the_tab_and_a_sound(stage):
    table = stage()
    ann, bo = table.seat(0), table.seat(1, lambda page: page.add_init_script(COUNT_NOTES))
    bo.page.click("#contract")
    bo.reads("#prompt", "Ann to bid")
    assert (bo.page.title(), bo.keys(".on-turn")) == ("Lead", ["0"])
    ann.move("3")
    bo.reads("#prompt", "Your turn")
    assert ("Your turn" in bo.page.title(), bo.keys(".on-turn")) == (True, ["1"])
    assert bo.page.evaluate("notes")


def test_no_notes_pile_up_while_the_audio_is_interrupted(stage):
    interrupted = "Object.defineProperty(AudioContext.prototype, 'state', {value: 'interrupted'});"
    table = stage()
    bo = table.seat(1, lambda page: page.add_init_script(COUNT_NOTES + interrupted))
    bo.page.click("#contract")
    table.seat(0).move("3")
    bo.reads("#prompt", "Your turn")
    assert bo.page.evaluate("notes") == []


def test_the_score_sheet_of_a_long_match_is_whole(stage):
    def sink_everybody(game):
        while game.finished_deals < 55:
            deal = game.live_deal or game.next_deal()
            deal.play(deal.legal_moves[-1])

    ann = stage(people=1, target=1000, then=sink_everybody).seat(0)
    numbers = ann.page.locator("#side .sheet tbody th small")
    expect(numbers).to_have_text([f"{number}." for number in range(1, 56)])


def test_settings_are_kept(stage):
    ann = stage(people=1).seat(0)

    def inks():
        script = "cards => [...new Set(cards.map(card => getComputedStyle(card).color))]"
        return len(ann.page.eval_on_selector_all("#hand .card", script))

    assert inks() == 4
    ann.button("Menu").click()
    ann.page.get_by_label("Four-colour suits").uncheck()
    ann.page.get_by_label("Sound").uncheck()
    ann.page.get_by_label("Fast").check()
    ann.wait_for("speed", "fast")
    ann.page.reload()
    ann.wait_for("speed", "fast")
    assert inks() == 2
    expect(ann.page.get_by_label("Sound")).not_to_be_checked()


def test_all_that_the_table_page_loads_is_our_own(stage):
    ann = stage(people=1).seat(0)
    files = ann.page.evaluate("performance.getEntriesByType('resource').map(entry => entry.name)")
    assert files
    assert all(name.startswith(ann.url) for name in files)


def test_a_table_that_waits_for_the_bots_to_be_compiled_says_so(serve, arrive):
    health = {"bots_ready": False}

    def answer_for_the_server(page):
        page.add_init_script(AS_ON_THE_FIRST_RUN)
        page.route("**/health", lambda route: route.fulfill(json=health))

    # At this pace a bot is on turn for seconds, as it is while it is being compiled.
    ann = Stage(serve(pace=10), arrive, "8", people=1).seat(0, answer_for_the_server)
    ann.reads("#prompt", "The bots are warming up")
    health["bots_ready"] = True
    expect(ann.page.locator("#prompt")).not_to_contain_text("warming")
