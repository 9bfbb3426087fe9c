"""Somebody at a browser that Selenium drives, with a real pointer and keyboard."""

import time

from harness.needs import needed
from harness.serving import wait_for
from tests.browser.looks import LAYOUT_FAULTS
from tests.browser.person import DOUBLE_TAP_MS

# Kept for the tab, because a driver cannot be asked for a page's errors.
NOTE_ERRORS = """
  const note = (text) => { sessionStorage.errors = `${sessionStorage.errors ?? ""}${text}\\n` };
  window.onerror = note;
  window.onunhandledrejection = ({ reason }) => note(reason);
  document.onsecuritypolicyviolation = ({ violatedDirective }) => note(violatedDirective);
"""
SHOWN = """
  if (document.readyState !== "complete") return [];
  return [...document.querySelectorAll(arguments[0])].filter((each) => each.checkVisibility());
"""
# Firefox's window is never as narrow as an upright phone.
SCREENS = (500, 800), (568, 320), (1280, 600)


class Visitor:
    def __init__(self, driver, url):
        self.driver = driver
        self.url = url
        self.run = driver.execute_script

    def visit(self, path):
        self.driver.get(self.url + path)
        self.resize(SCREENS[-1])

    def shown(self, selector):
        return self.run(NOTE_ERRORS + SHOWN, selector)

    def find(self, selector):
        return wait_for(lambda: self.shown(selector))[0]

    def texts(self, selector):
        script = "return [...document.querySelectorAll(arguments[0])].map((e) => e.textContent)"
        return [text.strip() for text in self.run(script, selector)]

    def reads(self, selector, text):
        wait_for(lambda: any(text in each for each in self.texts(selector)))

    def click(self, selector):
        element = self.find(selector)
        self.run("arguments[0].scrollIntoView({block: 'center'})", element)
        element.click()

    def type(self, selector, text):
        field = self.find(selector)
        field.clear()
        field.send_keys(text)

    @property
    def facts(self):
        return self.run("return {...document.querySelector('#table').dataset}")

    @property
    def hand(self):
        return [card.get_attribute("data-key") for card in self.shown("#hand .held")]

    def wait_to_act(self):
        """Waits for her turn, which it says the phase of, or for "over"."""
        self.find("#table:is([data-your-turn=true], [data-screen=result])")
        return self.facts["phase"]

    def move(self, selector):
        """Clicks near the left edge, which is all that shows of most cards."""
        position = self.facts["position"]
        time.sleep(DOUBLE_TAP_MS / 1000)
        element = self.find(selector)
        left = 12 - element.rect["width"] // 2
        pointer = needed("selenium.webdriver").ActionChains(self.driver, duration=0)
        pointer.move_to_element_with_offset(element, left, 0).click().perform()
        self.find(f"#table:not([data-position='{position}'])")

    def resize(self, screen):
        window = self.driver.get_window_size()
        width, height = self.run("return [innerWidth, innerHeight]")
        self.driver.set_window_size(
            window["width"] + screen[0] - width, window["height"] + screen[1] - height
        )
        wait_for(lambda: self.run("return [innerWidth, innerHeight]") == list(screen))

    def layout_faults(self):
        faults = []
        for screen in SCREENS:
            self.resize(screen)
            faults += [(screen, fault) for fault in self.run(f"return (\n{LAYOUT_FAULTS}\n)()")]
        return faults

    def errors(self):
        script = "const {errors} = sessionStorage; sessionStorage.clear(); return errors ?? ''"
        return self.run(script).splitlines()
