from playwright.sync_api import expect

from tests.browser.looks import PHONE, SMALL_PHONE, serious_faults


def begin(learner, variant):
    page = learner.visit("/")
    page.get_by_role("link", name="New to Lead?").click()
    page.check(f"[value={variant}]")
    learner.button("Deal me in").click()
    learner.reads("#lesson-title", "The auction")
    return page


def test_a_newcomer_meets_every_step_by_keyboard_and_plays_on_unguided(arrive):
    learner = arrive(screen=SMALL_PHONE)
    page = begin(learner, "original")
    assert serious_faults(page) == []
    lessons = {}
    while True:
        phase = learner.wait_to_act()
        while page.locator("#lesson").is_visible():
            lessons[page.inner_text("#lesson-title")] = page.inner_text("#lesson-text")
            expect(page.locator("#lesson-next")).to_be_in_viewport(ratio=1)
            page.keyboard.press("Enter")
        if phase == "over":
            break
        expect(page.locator(".hinted")).to_be_focused()
        position = learner.facts["position"]
        page.keyboard.press("Enter")
        learner.wait_to_move_on(position)
    assert list(lessons) == [
        *("The auction", "Naming trumps", "The call", "The first lead", "Who takes a trick"),
        *("The partner", "Following suit", "Out of the suit", "The score", "Winning the match"),
    ]
    assert "The called card must be a trump" in lessons["The call"]
    assert "scores all the tricks that they took together" in lessons["The score"]
    learner.reads("#spoken", "Guide: Give up a low card")
    learner.reads("#result-title", "You made the bid of 7")
    assert serious_faults(page) == []
    learner.button("Next deal").click()
    learner.wait_for("screen", "play")
    expect(page.locator("#guide")).to_be_hidden()


def test_a_lesson_can_be_read_again_and_the_guide_left_for_good(arrive):
    learner = arrive(screen=PHONE, has_touch=True)
    page = begin(learner, "team")
    position = learner.facts["position"]
    # "Got it" lies over the bids, and the second half of a double tap must not reach them.
    learner.button("Got it").dblclick()
    learner.pause()
    assert learner.facts["position"] == position
    expect(page.locator("#picker .primary")).to_have_text("Bid 7")
    learner.button("Explain this step").tap()
    page.locator("#lesson").get_by_text("Leave the guide").tap()
    learner.pause()
    learner.button("Keep the guide").tap()
    expect(page.locator("#lesson")).to_be_visible()
    learner.pause()
    page.locator("#lesson").get_by_text("Leave the guide").tap()
    learner.pause()
    learner.button("Play on without it").tap()
    expect(page.locator("#guide")).to_be_hidden()
    page.reload()
    assert learner.wait_to_act() == "auction"
    expect(page.locator("#guide, #lesson")).to_have_count(0)


def titles_until_the_lessons_end(learner, dismiss):
    titles = []
    while learner.page.locator("#lesson").is_visible():
        titles.append(learner.page.inner_text("#lesson-title"))
        learner.pause()
        dismiss()
        expect(learner.page.locator("#lesson[open] h2", has_text=titles[-1])).to_have_count(0)
        learner.pause()
    return titles


def follow(learner, move=".hinted"):
    position = learner.facts["position"]
    learner.page.locator(move).press("Enter")
    learner.wait_to_move_on(position)


def test_each_lesson_is_seen_at_its_moment_however_the_learner_gets_there(arrive):
    learner = arrive(screen=PHONE)
    page = begin(learner, "team")
    again = learner.button("Explain this step")

    def lessons():
        learner.wait_to_act()
        # A click on the hand lands on the dialog's backdrop.
        return titles_until_the_lessons_end(learner, lambda: page.mouse.click(60, PHONE[1] - 120))

    assert lessons() == ["The auction"]
    follow(learner, "#picker [data-key=pass]")
    assert lessons() == ["Naming trumps", "The call", "The first lead", "Following suit"]
    position = learner.facts["position"]
    learner.button("Undo").click()
    learner.wait_to_move_on(position)
    assert lessons() == []
    for titles in (["Naming trumps"], ["The call"], ["The first lead"]):
        follow(learner)
        assert lessons() == titles
    follow(learner)
    assert lessons() == ["Who takes a trick", "The partner", "Following suit"]
    follow(learner)
    assert lessons() == ["Out of the suit"]
    follow(learner)
    assert lessons() == []
    again.click()
    learner.reads("#lesson-now", "You took that trick, and lead to the next")
    assert lessons() == ["Who takes a trick"]


def test_how_to_play_works_a_score_for_the_chosen_variant(arrive):
    reader = arrive(screen=SMALL_PHONE)
    assert serious_faults(reader.visit("/learn")) == []
    page = reader.visit("/rules")
    points = expect(page.locator("#worked li > b:visible"))
    points.to_have_text(["+8", "+3", "+8", "+1"])
    page.get_by_role("radio", name="Original").check()
    points.to_have_text(["+9", "+3", "+9", "+1"])
    assert page.evaluate("document.documentElement.scrollWidth") == SMALL_PHONE[0]
