"""Gathers every marked text into `locale/messages.pot`: `python -m lead.text.extraction`."""

import io
from functools import cache
from pathlib import Path

from babel.messages import Catalog
from babel.messages.extract import extract_from_dir
from babel.messages.pofile import write_po

from lead.text.languages import FOLDER

PATH = FOLDER / "messages.pot"
PACKAGE = Path(__file__).parent.parent
METHODS = [
    ("**.py", "python"),
    ("web/templates/**", "jinja2"),
    ("web/static/**.js", "javascript"),
]
OPTIONS: dict[str, dict[str, object]] = {
    "web/templates/**": {"silent": "false"},
    "web/static/**.js": {"parse_template_string": True, "jsx": False},
}


@cache
def occurrences() -> list[tuple[str, int, str | tuple[str, ...], list[str], str | None]]:
    """Of each marked text: its file, its line, itself, its comments and its context."""
    return list(extract_from_dir(PACKAGE, METHODS, OPTIONS, comment_tags=["Translators:"]))


def marked_texts() -> Catalog:
    catalogue = Catalog()
    for file, line, text, comments, context in occurrences():
        catalogue.add(text, locations=[(file, line)], auto_comments=comments, context=context)
    return catalogue


def template_file() -> bytes:
    """Without a date or line numbers, so that it changes only when a text does."""
    file = io.BytesIO()
    write_po(file, marked_texts(), 100, omit_header=True, sort_by_file=True, include_lineno=False)
    return file.getvalue()


if __name__ == "__main__":
    PATH.write_bytes(template_file())
