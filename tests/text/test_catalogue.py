"""What the walk through the screens cannot reach is checked in the source."""

import ast
import re
from collections import Counter

from lead.text import extraction

CALL = re.compile(r"(?<![\w.])(_|ngettext|pgettext)\(")
SHOWN_IN_A_BROWSER = {"Refusal", "HTTPException", "FieldError", "CannotListen"}


def sources(pattern):
    for path in sorted(extraction.PACKAGE.rglob(pattern)):
        yield path.relative_to(extraction.PACKAGE).as_posix(), path.read_text(encoding="utf-8")


def test_the_catalogue_is_up_to_date():
    assert extraction.PATH.read_bytes() == extraction.template_file(), "run `make texts`"


def test_every_marked_text_of_a_script_is_found():
    """Babel overlooks a call inside another's brackets, and any text that is not a literal."""
    found = Counter(file for file, *_ in extraction.occurrences())
    for file, text in sources("*.js"):
        if not file.endswith("/words.js"):
            code = re.sub(r"^\s*(//|/?\*).*", "", text, flags=re.MULTILINE)
            assert found[file] == len(CALL.findall(code)), file


def test_no_script_has_a_sentence_that_was_not_marked():
    known = {form for _, _, text, *_ in extraction.occurrences() for form in forms_of(text)}
    for file, text in sources("*.js"):
        code = re.sub(r"^\s*(//|/?\*).*|new Error\(.*", "", text, flags=re.MULTILINE)
        assert set(re.findall(r"[\"`]([A-Z][a-z]+[ ,.][^\"`]*)[\"`]", code)) <= known, file


def forms_of(text):
    return [text] if isinstance(text, str) else text


def test_no_refusal_is_made_from_a_text_that_was_not_marked():
    unmarked = [
        f"{file}:{call.lineno}"
        for file, text in sources("*.py")
        for call in ast.walk(ast.parse(text))
        if isinstance(call, ast.Call) and getattr(call.func, "id", "") in SHOWN_IN_A_BROWSER
        for given in call.args
        if isinstance(given, ast.Constant | ast.JoinedStr) and " " in ast.unparse(given)
    ]
    assert unmarked == []
