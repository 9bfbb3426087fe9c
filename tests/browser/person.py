"""Somebody at a browser, who does only what a player can."""

import re

from playwright.sync_api import expect

from tests.browser.looks import DESKTOP

PATIENCE_MS = 60_000
DOUBLE_TAP_MS = 400


class Person:
    """A browser profile of their own, with one tab. `errors` collects what the page got wrong."""

    def __init__(self, browser, url, screen=DESKTOP, **options):
        options.setdefault("reduced_motion", "reduce")
        options.setdefault("service_workers", "block")
        viewport = {"width": screen[0], "height": screen[1]}
        self.context = browser.new_context(viewport=viewport, **options)
        self.context.set_default_timeout(PATIENCE_MS)
        self.page = self.context.new_page()
        self.url = url
        self.errors = []
        self.page.on("pageerror", lambda error: self.errors.append(str(error)))
        self.page.on("console", self._note_policy_violation)

    def _note_policy_violation(self, message):
        if "Content Security Policy" in message.text:
            self.errors.append(message.text)

    def visit(self, path="/"):
        self.page.goto(self.url + path)
        return self.page

    def button(self, name):
        return self.page.get_by_role("button", name=name, exact=True)

    def open_table(self, company="bots", name="Ann", players=4, variant="separate", target=30):
        """Fills in the form for a new table, with easy bots, and gives the table's address."""
        page = self.visit(f"/new?company={company}")
        page.get_by_label("Your name").fill(name)
        page.get_by_label("Points to win").fill(str(target))
        for field, value in {"players": players, "variant": variant, "level": "easy"}.items():
            page.check(f"[name={field}][value='{value}']")
        page.click("form .primary")
        self.wait_for("connection", "online")
        return page.url

    def sit_down(self, address, name):
        self.page.goto(address)
        self.page.locator("#sit").get_by_label("Your name").fill(name)
        self.button("Sit down").click()
        expect(self.page.locator("#sit")).to_be_hidden()

    def ask_for_seat(self, number, name):
        self.button("Ask for a seat").click()
        self.page.click(f"#players [data-seat='{number}'] [data-order=claim]")
        self.page.fill("#naming input", name)
        self.page.keyboard.press("Enter")

    def wait_for(self, fact, value):
        expect(self.page.locator("#table")).to_have_attribute(f"data-{fact}", value)

    @property
    def facts(self):
        """The table's screen, phase, position, yourTurn and connection."""
        return self.page.evaluate("({...document.querySelector('#table').dataset})")

    @property
    def hand(self):
        return self.keys("#hand .held")

    @property
    def trick(self):
        return self.keys("#trick .played")

    def card(self, card):
        return self.page.locator(f"#hand [data-key='{card}']")

    def seat(self, number):
        return self.page.locator(f".seat[data-seat='{number}']")

    def reads(self, selector, text):
        """Waits until the element says `text`, whatever isolates the names in it."""
        pattern = "[\u2068\u2069]?".join(map(re.escape, text))
        expect(self.page.locator(selector)).to_contain_text(re.compile(pattern))

    def keys(self, selector):
        return self.page.eval_on_selector_all(selector, "all => all.map(one => one.dataset.key)")

    def pause(self):
        """Lets enough time pass that the next tap is not the second half of a double tap."""
        self.page.wait_for_timeout(DOUBLE_TAP_MS)

    def wait_to_act(self):
        """Waits for this person's turn, which it says the phase of, or for "over"."""
        self.page.wait_for_selector("#table:is([data-your-turn=true], [data-screen=result])")
        return self.facts["phase"]

    def move(self, move=None, by_mouse=False):
        """Makes a move, by default a cautious one, and waits until the table has taken it.

        The mouse is slow, because quick clicks on one spot are taken for a double tap.
        """
        facts = self.facts
        if facts["phase"] == "play":
            steps = [f"#hand [data-key='{move}']" if move else "#hand [data-legal]"]
        elif facts["phase"] == "auction" and move:
            steps = [f"#picker [data-key='{move}']"] + ["#picker .primary"] * (move != "pass")
        elif move:
            tab = [f"#picker .tab.suit-{move[1]}"] if facts["phase"] == "call" else []
            steps = [*tab, f"#picker [data-key='{move}']"]
        else:
            steps = ["#picker :is(.button, [data-first].paper):not([aria-disabled])"]
        for step in steps:
            if by_mouse:
                self.pause()
                self.page.click(step, position={"x": 14, "y": 20})
            else:
                self.page.eval_on_selector(step, "button => button.click()")
        self.wait_to_move_on(facts["position"])

    def wait_to_move_on(self, position):
        self.page.wait_for_selector(f"#table:not([data-position='{position}'])")

    def play_until(self, phase):
        while self.wait_to_act() not in (phase, "over"):
            self.move()


def next_to_act(people):
    """Whoever is on turn once the bots have moved, or None when the deal is over."""
    for _ in range(PATIENCE_MS // 10):
        facts = [person.facts for person in people]
        if len({(seen["position"], seen["screen"]) for seen in facts}) == 1:
            if facts[0]["screen"] == "result":
                return None
            for person, seen in zip(people, facts, strict=True):
                if seen["yourTurn"] == "true":
                    return person
        people[0].page.wait_for_timeout(10)
    raise TimeoutError(f"Nobody is on turn: {facts}")
