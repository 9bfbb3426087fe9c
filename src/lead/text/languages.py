"""The languages that a browser can be answered in. Each is a folder of `locale`."""

import gettext
from collections.abc import Callable, Iterator
from functools import cache
from pathlib import Path
from string import Formatter
from typing import cast

import msgspec
from babel import Locale, negotiate_locale, numbers
from babel.messages import Catalog
from babel.messages.pofile import read_po

from lead.phrases import Phrase

FOLDER = Path(__file__).parent / "locale"
CATALOGUE = "messages.po"
SOURCE_LANGUAGE = "en"


class Language:
    """English, in which the source is written. What a translation lacks is said in it too."""

    code = SOURCE_LANGUAGE
    # With no Python between the encoder and its hook, which a move calls a hundred times.
    encode_json: Callable[[object], bytes] = msgspec.json.Encoder(enc_hook=str.__str__).encode

    @property
    def folder(self) -> Path:
        return FOLDER / self.code

    def say(self, text: str) -> str:
        """A phrase in this language. Any other text, such as a name, stays as it is."""
        return str.__str__(text)  # A plain copy: a phrase is English already.

    def pieces(self, text: object, spec: str = "") -> Iterator[str]:
        """Text that was given as a fact comes out as the same object, so markup stays markup."""
        if not isinstance(text, Phrase):
            yield text if isinstance(text, str) else self._spell(text, spec)
            return
        for literal, name, fact_spec, _ in Formatter().parse(self._template_of(text)):
            yield literal
            if name is not None:
                yield from self.pieces(text.facts[name], fact_spec or "")

    def _template_of(self, phrase: Phrase) -> str:
        singular, plural, _ = phrase.template
        return plural if plural and phrase.facts["count"] != 1 else singular

    def _spell(self, fact: object, spec: str) -> str:
        return format(fact, spec)


class Translation(Language):
    def __init__(self, code: str) -> None:
        self.code = code
        self.encode_json = msgspec.json.Encoder(enc_hook=self.say).encode
        locale = Locale.parse(code, sep="-")
        with (self.folder / CATALOGUE).open("rb") as file:
            self.catalogue: Catalog = read_po(file, locale)
        self._plural_form = gettext.c2py(self.catalogue.plural_expr)
        self._separators = str.maketrans(
            {".": numbers.get_decimal_symbol(locale), ",": numbers.get_group_symbol(locale)}
        )

    def say(self, text: str) -> str:
        return "".join(self.pieces(text))

    def _template_of(self, phrase: Phrase) -> str:
        message = self.catalogue.get(phrase.template.singular, phrase.template.context)
        forms = None if message is None or message.fuzzy else message.string
        if isinstance(forms, list | tuple):
            forms = forms[self._plural_form(abs(cast(int, phrase.facts["count"])))]
        return forms or super()._template_of(phrase)

    def _spell(self, fact: object, spec: str) -> str:
        return format(fact, spec).translate(self._separators)


ENGLISH = Language()


@cache
def language_codes() -> list[str]:
    return [SOURCE_LANGUAGE, *sorted(path.parent.name for path in FOLDER.glob(f"*/{CATALOGUE}"))]


@cache
def language(code: str) -> Language:
    return ENGLISH if code == SOURCE_LANGUAGE else Translation(code)


def preferred_language(wanted: list[str]) -> Language:
    """The first of these, such as `de-CH`, that Lead speaks, or else English."""
    found = negotiate_locale([code.lower() for code in wanted], language_codes(), "-", {})
    return language(found or SOURCE_LANGUAGE)
