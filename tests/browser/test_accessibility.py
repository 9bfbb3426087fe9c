import itertools
import math
import re

import numpy as np
import pytest
from playwright.sync_api import expect

from tests.browser.looks import DESKTOP, PHONE, SMALL_PHONE, resize, serious_faults
from tests.browser.staging import CONTRACT, HANDS, first_moves, seeded, text_of

# What each kind of colour blindness makes of linear RGB (Machado, Oliveira and Fernandes, 2009).
VISIONS = {
    "protanopia": [[0.152, 1.053, -0.205], [0.115, 0.786, 0.099], [-0.004, -0.048, 1.052]],
    "deuteranopia": [[0.367, 0.861, -0.228], [0.280, 0.673, 0.047], [-0.012, 0.043, 0.969]],
    "tritanopia": [[1.256, -0.077, -0.179], [-0.078, 0.931, 0.148], [0.005, 0.691, 0.304]],
}
RGB_TO_WHITE_XYZ = np.array([[0.434, 0.376, 0.190], [0.213, 0.715, 0.072], [0.018, 0.109, 0.873]])


def lab(colour, vision):
    linear = (np.array(re.findall(r"\d+", colour), float) / 255) ** 2.2
    x, y, z = np.cbrt(RGB_TO_WHITE_XYZ @ np.clip(np.dot(VISIONS[vision], linear), 0, 1))
    return 116 * y - 16, 500 * (x - y), 200 * (y - z)


def styles(person, selector, name):
    script = f"all => all.map(one => getComputedStyle(one).{name})"
    return person.page.eval_on_selector_all(selector, script)


def test_axe_finds_nothing_serious_on_the_pages_of_text_and_forms(stage):
    ann = stage().seat(0, screen=SMALL_PHONE)
    for path in ("/", "/join?code=none", "/new?company=friends", "/rules", "/nowhere"):
        page = ann.visit(path)
        assert serious_faults(page) == [], path
        assert page.evaluate("document.documentElement.scrollWidth") == SMALL_PHONE[0], path
    ann.open_table("friends")
    assert serious_faults(ann.page) == []


@pytest.mark.parametrize("moves", ["", "8 pass pass pass", "8 pass pass pass S"])
def test_axe_finds_nothing_serious_in_the_pickers(stage, moves):
    assert serious_faults(stage(moves).seat(0, screen=PHONE).page) == []


def test_axe_finds_nothing_serious_in_the_play_or_its_dialogs(stage):
    cy = stage(f"{CONTRACT} AS 3S 5S 6S 8D 7D", hints_allowed=True).seat(2)
    assert serious_faults(cy.page) == []
    resize(cy.page, PHONE)
    for keys in ("m", "s", "l", "c", "?", "h"):
        cy.page.keyboard.press(keys)
        cy.page.wait_for_selector("dialog[open]")
        assert serious_faults(cy.page) == [], keys
        cy.page.keyboard.press("Escape")


def test_axe_finds_nothing_serious_in_a_result(stage):
    ann = stage(text_of(first_moves(HANDS).history), target=1).seat(0)
    for screen in (DESKTOP, SMALL_PHONE):
        resize(ann.page, screen)
        assert serious_faults(ann.page) == []


def test_a_match_is_played_by_keyboard_and_a_screen_reader_hears_each_move(stage):
    ann = stage(hands=seeded(6), people=1, target=1).seat(0)
    keyboard, focused = ann.page.keyboard, ann.page.locator(":focus")
    ann.page.evaluate("""() => {
      window.heard = "";
      new MutationObserver(news => {
        for (const {addedNodes} of news) for (const line of addedNodes) heard += line.textContent;
      }).observe(document.querySelector("[role=log]#spoken"), {childList: true});
    }""")
    expect(focused).to_have_accessible_name("1 trick")
    for key in ["ArrowRight"] * 7 + ["Enter"]:
        keyboard.press(key)
    expect(focused).to_have_accessible_name("8 tricks")
    deals = 1
    while ann.wait_to_act() != "over" or not ann.button("Rematch").count():
        facts = ann.facts
        deals += facts["phase"] == "over"
        expect(focused).to_be_enabled()
        may_pass = facts["phase"] == "auction" and ann.button("Pass").is_enabled()
        keyboard.press("p" if may_pass else "Enter")
        ann.wait_to_move_on(facts["position"])
    expect(focused).to_have_text("Rematch")
    heard = ann.page.evaluate("heard")
    assert heard.count(" played the ") == 48 * deals
    assert heard.count(" took the trick") == 8 * deals
    for said in ("You bid 8", "You named spades as trumps", "You called the", "the match"):
        assert said in heard


def test_focus_stays_on_its_card_while_others_move_and_t_says_the_table(stage):
    table = stage(CONTRACT)
    ann, di = table.seat(0), table.seat(3)
    for _ in range(3):
        di.page.keyboard.press("ArrowRight")
    ann.move("AS")
    di.reads("#spoken", "Ann played the ace of spades")
    expect(di.page.locator(":focus")).to_have_accessible_name("ten of hearts")
    di.page.keyboard.press("t")
    for said in ("Ann bid 8", "Trumps are spades", "Called card: ace of diamonds"):
        di.reads("#spoken", said)


def test_a_deal_can_be_played_in_greyscale(stage):
    bo = stage(f"{CONTRACT} AS").seat(1)

    def lightness(locator, x, y):
        """Of one pixel as it is painted, from 0 to 255."""
        box = locator.bounding_box()
        clip = {"x": box["x"] + x, "y": box["y"] + y, "width": 1, "height": 1}
        script = """async bytes => {
          const canvas = new OffscreenCanvas(1, 1).getContext("2d");
          canvas.drawImage(await createImageBitmap(new Blob([new Uint8Array(bytes)])), 0, 0);
          const [red, green, blue] = canvas.getImageData(0, 0, 1, 1).data;
          return 0.21 * red + 0.72 * green + 0.07 * blue;
        }"""
        return bo.page.evaluate(script, list(bo.page.screenshot(clip=clip)))

    on_turn, waiting = (lightness(bo.seat(n).locator(".plate"), 6, 30) for n in (1, 2))
    legal, illegal = (lightness(bo.card(card), 18, 110) for card in ("3S", "9H"))
    assert on_turn - waiting > 120
    assert legal - illegal > 80
    shapes = {bo.page.get_attribute(f"#pip-{suit}", "d") for suit in "SHDC"}
    assert len(shapes) == 4
    for selector, word in {".seat[data-seat='0']": "Bidder", ".played": "Led"}.items():
        bo.reads(selector, word)


def test_colour_blind_players_can_tell_the_four_suits_apart(stage):
    inks = set(styles(stage().seat(0), "#hand .card", "color"))
    assert len(inks) == 4
    for vision, (one, other) in itertools.product(VISIONS, itertools.combinations(inks, 2)):
        # Two or so is the least that the eye can see.
        assert math.dist(lab(one, vision), lab(other, vision)) > 15, (vision, one, other)
