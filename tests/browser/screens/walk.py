"""The people who walk the screens, and their ways of getting about."""

from functools import cached_property
from pathlib import Path
from typing import NamedTuple

from playwright.sync_api import Page

from lead.web.visit import CREDENTIAL_COOKIE
from tests.browser.looks import PHONE
from tests.browser.staging import Stage, text_of
from tests.web.finished import Played

# Nearly no waiting, but a finished trick is still shown.
PACE = 0.01
# As long as names may be: the widest, two that start alike, and other scripts.
LONGEST_NAMES = [
    "Christina Wilhelmina Maximiliane Mommsen",
    "W" * 40,
    "Christopher Wolfgang Maximilian Hamacher",
    "Александра Владимировна Преображенская-Ю",
    "שרה " * 9 + "רחלה",
    "Bartholomew Montgomery Featherstonehaugh",
]


def hold_what_passes(page):
    page.add_init_script(path=Path(__file__).with_name("holding.js"))


class Screen(NamedTuple):
    """It stays as it is until the next one is asked for."""

    name: str
    page: Page


class Walk:
    """`server` is at `PACE`. `options` are for the browser's contexts, such as `locale`.

    The `viewer` is on a phone, in the first seat, and the `friend` is in the second.
    """

    def __init__(self, server, arrive, players=6, names=LONGEST_NAMES, **options):
        self.server = server
        self.players = players
        self.names = names[:players]
        self._arrive = lambda: arrive(server.url, screen=PHONE, has_touch=True, **options)
        self.viewer = self._arrive()
        self.page = self.viewer.page
        hold_what_passes(self.page)

    @cached_property
    def friend(self):
        return self._arrive()

    def screen(self, name, showing, person=None):
        """The viewer's page, or `person`'s, once it shows what the selector `showing` picks."""
        page = (person or self.viewer).page
        page.locator(showing).filter(visible=True).first.wait_for()
        return Screen(name, page)

    def visit(self, name, path, showing="main"):
        self.viewer.visit(path)
        return self.screen(name, showing)

    def press(self, selector, person=None):
        """Even if it is covered, which is for the test to report."""
        (person or self.viewer).page.locator(selector).first.dispatch_event("click")

    def submit(self, form, person=None, **fields):
        form = (person or self.viewer).page.locator(form).first
        for name, text in fields.items():
            form.locator(f"[name={name}]").fill(text)
        form.evaluate("form => form.requestSubmit()")

    def dialog(self, name, opener=None):
        """Opens the dialog whose id is `name`, and closes it afterwards."""
        self.press(opener or f"[data-opens='{name}']")
        yield self.screen(f"{name} dialog", "dialog[open]")
        self.page.keyboard.press("Escape")

    def share(self, link):
        """Shares the server on the network, unless the page has its `link` already."""
        if not self.page.locator(f"{link}:is([src], [value])").count():
            self.submit(".sharing")
        self.page.wait_for_selector(f"{link}:is([src], [value])", state="attached")

    def sit(self, deal, with_friend=False, **terms):
        """Seats the viewer where `deal` stands. Whoever else has a seat is away."""
        seated = [self.friend, self.viewer] if with_friend else [self.viewer]
        arrivals = iter(seated)
        moves = text_of(deal.history)
        terms = {"names": self.names, "hints_allowed": True, **terms}
        table = Stage(self.server, lambda _: next(arrivals), moves, deal.dealt, **terms)
        for seat in reversed(range(len(seated))):
            table.seat(seat)
        return table

    def finished(self, **terms):
        """A match of the viewer's, with finished deals."""
        terms = {"players": self.players, "people": self.players, "names": self.names, **terms}
        match = Played(self.server.data, **terms)
        cookie = {"name": CREDENTIAL_COOKIE, "value": match.credentials[0], "url": self.server.url}
        self.viewer.context.add_cookies([cookie])
        return match
