"""Marks texts for translation. `lead.text.languages` puts them into a reader's language."""

from functools import cache
from typing import NamedTuple


class Template(NamedTuple):
    """What a catalogue finds a translation by. Its placeholders are named, as `{bid}` is."""

    singular: str
    plural: str | None = None
    context: str | None = None


class Phrase(str):
    """English text that remembers its template and its facts, so that it can be translated later.

    Joining, slicing or capitalising one gives plain English, so pass it on whole, or as a fact of
    another phrase.
    """

    template: Template
    facts: dict[str, object]

    def format(self, /, **facts: object) -> "Phrase":  # type: ignore[override]
        """Fills in a phrase that was marked before its facts were known."""
        return _phrase(self.template, facts)

    def __str__(self) -> str:
        # So that `str(error)` is still the phrase that the error was raised with.
        return self


def _(text: str, /, **facts: object) -> Phrase:
    return _phrase(Template(text), facts) if facts else _without_facts(text)


def ngettext(singular: str, plural: str, count: int, /, **facts: object) -> Phrase:
    """The number is the fact `count`."""
    return _phrase(Template(singular, plural), {**facts, "count": count})


def pgettext(context: str, text: str, /, **facts: object) -> Phrase:
    """For a word with two meanings, which `context` tells apart for a translator."""
    return _phrase(Template(text, context=context), facts)


def listed(first: str, *others: str) -> str:
    """`Ann, Bo and Cy`."""
    for other in others[:-1]:
        first = pgettext("list", "{earlier}, {next}", earlier=first, next=other)
    if not others:
        return first
    return pgettext("list", "{earlier} and {last}", earlier=first, last=others[-1])


def sentences(first: Phrase, *others: Phrase) -> Phrase:
    """Whole sentences, one after another."""
    for other in others:
        first = pgettext("sentences", "{earlier} {next}", earlier=first, next=other)
    return first


@cache
def _without_facts(text: str) -> Phrase:
    """Made once, since a table asks for dozens at every move."""
    return _phrase(Template(text), {})


def _phrase(template: Template, facts: dict[str, object]) -> Phrase:
    text = template.plural if template.plural and facts["count"] != 1 else template.singular
    phrase = Phrase(text.format_map(facts) if facts else text)
    phrase.template, phrase.facts = template, facts
    return phrase
