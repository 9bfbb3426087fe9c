"""A record's TOML, parsed a deal at a time.

The parser holds the interpreter's lock, and some TOML costs it thousands of times what a record
does. So it is given only short pieces, with shallow brackets and no dotted keys.
"""

import re
from collections.abc import Iterator
from itertools import islice
from typing import NamedTuple

import tomli

from lead.phrases import _
from lead.rules.errors import RecordError, quoted

MAX_NESTING = 4
"""As in `deals = [{tricks = [["AS", "3S", "5S"]]}]`."""
MAX_PIECE_LENGTH = 30_000
MAX_PIECE_TOKENS = 500

_DEAL_HEADING = r"""\[\[[ \t]*+["']?(?i:deals)["']?[ \t]*+\]\]"""
_DEAL_LINE = re.compile(rf"^[ \t]*+{_DEAL_HEADING}", re.MULTILINE)
# A string must end just where the parser ends it, or it could hide keys from these checks.
# Before Python 3.11.5, `*+` loses its place unless the last choice in it fails at once: `(?!)`.
_VALUE = r'''
    """ (?: [^"\\]++ | \\. | (?=""?[^"])" | (?!) )*+ "{3,5}
  | " (?: [^"\\\n]++ | \\. | (?!) )*+ "
  | '{3} .*? '{3,5}
  | ' [^'\n]*+ '
  | [\w+-]{1,40}+ (?: \.\d{1,9} )? (?![\w+-])
'''
_TOKEN = re.compile(
    rf"""
    (?P<value> (?: {_VALUE} | [,=] ) [ \t\r\n,=]{{0,12}} )
  | (?P<heading> {_DEAL_HEADING} )
  | (?P<open> [\[{{] )
  | (?P<close> [\]}}] (?: [ \t]*+ , )? )
  | (?P<gap> (?: \s++ | [#`][^\n]*+ )++ )
  | ["“”„«] (?P<curly> [^"“”»\n]*+ ) ["“”»]
  | ['‘’‚] (?P<curly_single> [^"\n]{{0,1000}}? ) ['‘’] (?!\w)
  | (?P<stray> . )
    """,
    re.VERBOSE | re.DOTALL,
)


class _Piece(NamedTuple):
    """A deal or all that is outside the deals, with where in the record each token began."""

    is_deal: bool
    tokens: list[str]
    starts: list[int]
    is_inline: bool = False
    """Written in braces, in the list `deals = [...]`."""


def has_more_deals(text: str, most: int) -> bool:
    """A quick count, of the deals that have headings."""
    return any(islice(_DEAL_LINE.finditer(text), most, None))


def heading_table(text: str) -> dict[str, object]:
    return _parse(text, next(piece for piece in _pieces(text) if not piece.is_deal))


def deal_tables(text: str) -> Iterator[dict[str, object]]:
    return (_parse(text, piece) for piece in _pieces(text) if piece.is_deal)


def _pieces(text: str) -> Iterator[_Piece]:
    """Drops comments and a pasted code fence, and makes a phone's curly quotes straight."""
    piece = outer = _Piece(False, [], [])
    depth = length = outer_length = 0
    for found in _TOKEN.finditer(text):
        kind, token, start = found.lastgroup, found[0], found.start()
        if kind == "value":
            pass
        elif kind == "gap":
            token = "\n" if "\n" in token else " "
            if piece.tokens and piece.tokens[-1] == token:
                continue
        elif kind == "heading" and not depth:
            yield piece
            piece, length = _Piece(True, [], []), 0
            continue
        elif kind == "open":
            depth += 1
            if depth > MAX_NESTING:
                problem = _("Line {line} has more than {most} levels of brackets")
                raise RecordError(problem.format(line=_line(text, start), most=MAX_NESTING))
            if depth == 1 and not "".join(piece.tokens[-3:]).rstrip().endswith("="):
                problem = _("Line {line} is not a heading that Lead knows: a deal's is [[deals]]")
                raise RecordError(problem.format(line=_line(text, start)))
            if token == "{" and depth == 2 and not piece.is_deal:
                outer_length = length
                piece, length = _Piece(True, ["deal="], [start], is_inline=True), 0
        elif kind == "close":
            depth -= 1
            if depth == 1 and piece.is_inline:
                piece.tokens.append(token[0])
                piece.starts.append(start)
                yield piece
                piece, length = outer, outer_length
                continue
        elif kind in ("curly", "curly_single"):
            token = ' "{}" '.format(found[kind].replace("\\", "\\\\"))
        else:
            raise _unreadable(text, start)
        piece.tokens.append(token)
        piece.starts.append(start)
        length += len(token)
        if length > MAX_PIECE_LENGTH or len(piece.tokens) > MAX_PIECE_TOKENS:
            problem = _("By line {line} there is more than a deal, or a record's heading, can hold")
            raise RecordError(problem.format(line=_line(text, start)))
    if piece.is_inline:
        raise _unreadable(text, piece.starts[0])
    yield piece


def _parse(text: str, piece: _Piece) -> dict[str, object]:
    try:
        table = tomli.loads("".join(piece.tokens))
        return table["deal"] if piece.is_inline else table
    except tomli.TOMLDecodeError as error:
        at = error.pos
    for token, start in zip(piece.tokens, piece.starts, strict=True):
        if at < len(token):
            raise _unreadable(text, start + at)
        at -= len(token)
    raise _unreadable(text, piece.starts[-1])


def _unreadable(text: str, at: int) -> RecordError:
    start = text.rfind("\n", 0, at) + 1
    line = text[start : start + 200].partition("\n")[0].strip()
    problem = _(
        "Line {line} cannot be read: {text}. Check that words are in quotes, that no comma or "
        "bracket is missing there or just before, and that nothing is given twice"
    )
    return RecordError(problem.format(line=_line(text, at), text=quoted(line)))


def _line(text: str, at: int) -> int:
    return text.count("\n", 0, at) + 1
