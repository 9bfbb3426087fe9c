import re
import typing

import pytest

from lead import Variant
from lead.tables.guide.messages import Topic
from lead.text import rulebook

ENGLISH = (rulebook.ENGLISH_FOLDER / rulebook.PAGE).read_text(encoding="utf-8")
PAGES = sorted(rulebook.ENGLISH_FOLDER.parent.glob(f"*/{rulebook.PAGE}"))


def ids(folder):
    passages = (passage for chapter in rulebook.chapters(folder) for passage in chapter.passages)
    return sorted(id for passage in passages for id in passage.ids)


@pytest.mark.parametrize("page", PAGES, ids=lambda page: page.parent.name)
def test_every_languages_page_has_each_id_once(page):
    assert ids(page.parent) == sorted(set(re.findall(r"<!-- (.*?) -->", ENGLISH)))


@pytest.mark.parametrize("variant", Variant)
def test_lessons_quote_the_page_for_the_chosen_variant_only(variant):
    quotes = [each for topic in typing.get_args(Topic) for each in rulebook.lesson(topic, variant)]
    assert all(quote in rulebook.rules_markdown().replace("†", "") for quote in quotes)
    text = " ".join(quotes)
    assert [each for each in Variant if f"**{each.capitalize()}" in text] == [variant]
    assert ("must be a trump" in text) == (variant is Variant.ORIGINAL)


def test_a_language_brings_its_own_page_in_any_words(tmp_path):
    page = ENGLISH.replace("The others must **follow suit**", "Farbe bedienen")
    (tmp_path / rulebook.PAGE).write_text(page, encoding="utf-8", newline="\r\n")
    [quote] = rulebook.lesson("following", Variant.TEAM, tmp_path)
    assert quote == "Farbe bedienen, by playing a card of the same suit if they have one."
    assert ids(tmp_path) == ids(rulebook.ENGLISH_FOLDER)


def test_a_language_without_a_page_has_the_english_one(tmp_path):
    assert rulebook.chapters(tmp_path) == rulebook.chapters()
