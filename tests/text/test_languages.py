import pickle

import pytest
from markupsafe import Markup

from lead.phrases import _, listed, ngettext, pgettext
from lead.text import languages
from lead.web.templating import templates_for

RUSSIAN = """
msgid ""
msgstr "Content-Type: text/plain; charset=utf-8\\n"

msgid "{name} took {tricks}"
msgstr "{tricks}: <{name}>"

msgid "{count} trick"
msgid_plural "{count} tricks"
msgstr[0] "{count} взятка"
msgstr[1] "{count} взятки"
msgstr[2] "{count} взяток"

msgctxt "verb"
msgid "Bid"
msgstr "Заказать"

msgctxt "list"
msgid "{earlier} and {last}"
msgstr "{earlier} и {last}"

#, fuzzy
msgid "Pass"
msgstr "Пропуск"
"""


@pytest.fixture
def russian(tmp_path, monkeypatch):
    (tmp_path / "ru").mkdir()
    (tmp_path / "ru" / languages.CATALOGUE).write_text(RUSSIAN, encoding="utf-8")
    monkeypatch.setattr(languages, "FOLDER", tmp_path)
    return languages.Translation("ru")


def took(name, count):
    tricks = ngettext("{count} trick", "{count} tricks", count)
    return _("{name} took {tricks}", name=name, tricks=tricks)


def test_a_phrase_is_english_until_it_is_said(russian):
    assert (took("Ann", 1), took("{Bo}", 2)) == ("Ann took 1 trick", "{Bo} took 2 tricks")
    said = [russian.say(took("{Bo}", count)) for count in (21, 3, 11)]
    assert said == ["21 взятка: <{Bo}>", "3 взятки: <{Bo}>", "11 взяток: <{Bo}>"]
    assert russian.say(listed("Ann", "Bo", "Cy")) == "Ann, Bo и Cy"


def test_what_is_not_translated_for_sure_stays_english(russian):
    phrases = pgettext("verb", "Bid"), _("Bid"), _("Pass"), "{name} took {tricks}"
    assert list(map(russian.say, phrases)) == ["Заказать", "Bid", "Pass", "{name} took {tricks}"]


def test_numbers_follow_the_language(russian):
    phrase = _("{gain:+.1f} of {most:,}").format(gain=1.25, most=5000)
    assert (phrase, russian.say(phrase)) == ("+1.2 of 5,000", "+1,2 of 5\N{NO-BREAK SPACE}000")


def test_a_phrase_survives_an_error_and_another_process(russian):
    error = pickle.loads(pickle.dumps(ValueError(took("Ann", 1))))
    assert russian.say(str(error)) == "1 взятка: <Ann>"


def test_a_template_escapes_translations_and_names_but_not_its_own_markup(russian):
    template = templates_for("", russian).from_string("{{ one }}|{{ other }}")
    page = template.render(one=took("<i>", 1), other=took(Markup("<b>Bo</b>"), 1))
    assert page == "1 взятка: &lt;&lt;i&gt;&gt;|1 взятка: &lt;<b>Bo</b>&gt;"


@pytest.mark.parametrize(
    ("wanted", "code"), [(["ru-RU", "en"], "ru"), (["xx", "EN-gb", "ru"], "en"), ([""], "en")]
)
def test_the_first_wanted_language_that_exists_is_chosen(russian, monkeypatch, wanted, code):
    monkeypatch.setattr(languages, "language_codes", lambda: ["en", "ru"])
    monkeypatch.setattr(languages, "language", languages.language.__wrapped__)
    assert languages.preferred_language(wanted).code == code
