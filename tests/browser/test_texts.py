"""Every text that a browser shows or speaks can be translated."""

import re

import pytest

from harness.serving import Server, lead_after
from lead.rules.names import free_bot_names
from tests.browser import pseudo_language
from tests.browser.screens import PACE, TOURS, Walk
from tests.browser.screens.at_the_table import LONG_LINE

NAMES = ["Аня", "Боря", "Вера", "Гоша", "Даша", "Егор"]
# What is the same in every language: names, links, codes, and what a person typed.
UNTRANSLATED = re.compile(
    "|".join(
        [
            re.escape(LONG_LINE.strip()),
            "Lead",
            *free_bot_names([]),
            r"https?://\S+",
            r"\b[A-Z\d]+\b",
        ]
    )
)
# Hidden parts count too, since some other moment will show them.
TEXTS = """() => {
  const texts = [];
  for (const element of document.querySelectorAll("title, body *")) {
    if (element.closest("script, style, code, [translate=no]")) continue;
    for (const node of element.childNodes) if (node instanceof Text) texts.push(node.data);
    for (const name of ["aria-label", "aria-description", "title", "placeholder", "alt"]) {
      texts.push(element.getAttribute(name) ?? "");
    }
    for (const side of ["::before", "::after"]) {
      texts.push(/^"(.*)"$/.exec(getComputedStyle(element, side).content)?.[1] ?? "");
    }
  }
  return texts;
}"""


@pytest.fixture(scope="module")
def server(browser, tmp_path_factory):
    program = lead_after(pseudo_language.install(tmp_path_factory.mktemp("languages")))
    options = "--pace", PACE, "--rollouts", 50, "--network-address", "127.0.0.2"
    with Server(tmp_path_factory.mktemp("data"), *options, program=program) as server:
        yield server.wait_for_bots()


def missed_texts(page):
    texts = {" ".join(text.split()) for text in page.evaluate(TEXTS)}
    return {text for text in texts if re.search(r"[A-Za-z]{2}|[{}]", UNTRANSLATED.sub("", text))}


@pytest.mark.parametrize("tour", TOURS)
def test_no_screen_has_a_text_that_was_not_marked(server, arrive, tour):
    missed = {}
    for name, page in TOURS[tour](Walk(server, arrive, 4, NAMES, locale=pseudo_language.CODE)):
        missed = dict.fromkeys(missed_texts(page), name) | missed
    assert missed == {}


def test_english_pages_would_fail_that(server, arrive):
    assert "Play now" in missed_texts(arrive(locale="en").visit())
