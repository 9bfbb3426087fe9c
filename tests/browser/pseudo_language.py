"""A language made by machine from the catalogue. Any Latin word on its pages was never marked."""

import re
import string

from babel.messages import Catalog
from babel.messages.pofile import write_po

from lead.text import languages
from lead.text.extraction import marked_texts

# It passes for Russian, whose three plurals and Cyrillic dates then come with it.
CODE = "ru"
_ALPHABET = "абцдефгхийклмнопщрстувшжыз"
_LETTERS = str.maketrans(string.ascii_letters, _ALPHABET + _ALPHABET.upper())
_NOT_WORDS = re.compile(r"(\{[^}]*\}|<!--.*?-->|\]\([^)]*\))")


def disguise(text):
    pieces = _NOT_WORDS.split(text)
    return "".join(each if n % 2 else each.translate(_LETTERS) for n, each in enumerate(pieces))


def install(folder):
    """Returns the Python that makes a server speak it."""
    catalogue = Catalog(CODE)
    for message in list(marked_texts())[1:]:
        if message.pluralizable:
            forms = tuple(disguise(message.id[form]) for form in (0, 1, 1))
        else:
            forms = disguise(message.id)
        catalogue.add(message.id, forms, message.locations, context=message.context)
    for code in (languages.ENGLISH.code, CODE):
        (folder / code).mkdir()
    with (folder / CODE / languages.CATALOGUE).open("wb") as file:
        write_po(file, catalogue)
    rules = (languages.ENGLISH.folder / "rules.md").read_text(encoding="utf-8")
    (folder / languages.ENGLISH.code / "rules.md").write_text(rules, encoding="utf-8")
    (folder / CODE / "rules.md").write_text(disguise(rules), encoding="utf-8")
    return f"import pathlib, lead.text.languages as l; l.FOLDER = pathlib.Path({str(folder)!r})"
