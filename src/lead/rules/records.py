"""Records: a match as a TOML file that a person can read and type."""

import os
import re
import secrets
from collections.abc import Callable, Iterable, Sequence
from contextlib import suppress
from pathlib import Path
from typing import Annotated, Any, TypeVar
from weakref import WeakKeyDictionary

import msgspec
import tomli_w
import webencodings

from lead.phrases import _, listed
from lead.rules.deal import Deal
from lead.rules.errors import HandError, IllegalMove, RecordError, quoted
from lead.rules.match import Match
from lead.rules.moves import Move
from lead.rules.names import is_same_name
from lead.rules.notation import read_bids, read_cards, read_move, write_hand, write_moves
from lead.rules.options import DEFAULT_RULES, MAX_PLAYERS, Phase, Rules
from lead.rules.record_text import deal_tables, has_more_deals, heading_table

FORMAT = 2
"""The latest. A record is written in the earliest format that has all its keys."""
MAX_BYTES = 5_000_000
MAX_DEALS = 5_000

_TOO_MANY_DEALS = _("A record has at most {most:,} deals, and this one has more", most=MAX_DEALS)
_NO_RECORD = _("This is not a record of Lead: it does not begin with the line format = 1")
# Found before the TOML is parsed, since a later format may nest more deeply than this one.
_FORMAT_LINE = re.compile(r"^[ \t]*+\W?format\W{1,99}+(\d{1,9})", re.MULTILINE | re.IGNORECASE)
_TEXTS: WeakKeyDictionary[Deal, tuple[object, str]] = WeakKeyDictionary()


class _Heading(msgspec.Struct, forbid_unknown_fields=True, kw_only=True):
    format: int
    players: list[str]
    variant: str = DEFAULT_RULES.variant
    target: int = DEFAULT_RULES.target
    bots: list[str] = []
    deals: tuple[()] = ()


class _DealEntry(msgspec.Struct, forbid_unknown_fields=True, omit_defaults=True, kw_only=True):
    dealer: int | str | None = None
    hands: list[str | list[str]]
    bids: str | int | list[str | int] = ""
    trumps: str = ""
    call: str = ""
    tricks: list[str | list[str]] = []
    stand_ins: Annotated[tuple[int | str, ...], msgspec.Meta(max_length=MAX_PLAYERS)] = ()


_Entry = TypeVar("_Entry", _Heading, _DealEntry)
_EXAMPLES = {
    "format": "format = 1",
    "players": 'players = ["Ann", "Bo", "Cy", "Di"]',
    "variant": 'variant = "team"',
    "target": "target = 30",
    "bots": 'bots = ["", "easy", "easy", ""]',
    "deals": "[[deals]]",
    "dealer": 'dealer = "Di"',
    "hands": 'hands = ["AKQ72.J3.T98.765", "J43.AK92.Q7.KJ98", …]',
    "bids": 'bids = "6 pass 7 pass pass"',
    "trumps": 'trumps = "S"',
    "call": 'call = "AD"',
    "tricks": 'tricks = ["AS 3S 5S 6S", "8D 7D AD 2D"]',
    "stand_ins": 'stand_ins = ["Bo"]',
}


def load(path: str | os.PathLike[str]) -> Match:
    """Read a record. A wrong one raises `RecordError`, which names the place and the cause."""
    with Path(path).open("rb") as file:
        return loads(file.read(MAX_BYTES + 1))


def loads(record: bytes | str, paced: Callable[[Iterable[Any]], Iterable[Any]] = iter) -> Match:
    """The deals are read through `paced`, with which a caller can pause or give up."""
    text = _text_of(record)
    table = heading_table(text)
    try:
        match = _match_of(_entry_of(table, _Heading))
    except ValueError as error:
        raise RecordError(_("The record’s heading: {cause}", cause=str(error))) from None
    for number, table in enumerate(paced(deal_tables(text)), 1):
        if number > MAX_DEALS:
            raise RecordError(_TOO_MANY_DEALS)
        if match.awaited:
            raise RecordError(match.awaited)
        _add_deal(match, table, number)
    return match


def _text_of(record: bytes | str) -> str:
    if len(record) > MAX_BYTES:
        problem = _("A record has at most {most} MB, and this one is larger")
        raise RecordError(problem.format(most=MAX_BYTES // 1_000_000))
    try:
        data = record.encode() if isinstance(record, str) else record
        text: str = webencodings.decode(data, "utf-8", errors="strict")[0]
    except UnicodeError:
        problem = _(
            "A record is a text file, such as match.toml, not a picture or a document. "
            "If this one is text, save it again as UTF-8"
        )
        raise RecordError(problem) from None
    if "\n" not in text:
        text = text.replace("\r", "\n")
    found = _FORMAT_LINE.search(text)
    if not found:
        raise RecordError(_NO_RECORD)
    if int(found[1]) > FORMAT:
        problem = _(
            "The record is in format {format}, from a later version of Lead. "
            "This one reads up to format {latest}: upgrade Lead to open it"
        )
        raise RecordError(problem.format(format=int(found[1]), latest=FORMAT))
    if has_more_deals(text, MAX_DEALS):
        raise RecordError(_TOO_MANY_DEALS)
    return text


def _entry_of(table: dict[str, object], kind: type[_Entry]) -> _Entry:
    # A phone begins each line with a capital.
    given = {key.lower(): value for key, value in table.items()}
    if len(given) < len(table):
        raise ValueError(_("A key is given twice, with and without capitals"))
    with suppress(msgspec.ValidationError):
        return msgspec.convert(given, kind, strict=False)
    fields = {field.name: field for field in msgspec.structs.fields(kind)}
    for key, value in given.items():
        if key not in fields:
            problem = _("{key} is not one of the keys here, which are {keys}")
            raise ValueError(problem.format(key=quoted(key), keys=listed(*fields)))
        try:
            msgspec.convert(value, fields[key].type, strict=False)
        except msgspec.ValidationError:
            problem = _("Write {key} like this: {example}", key=key, example=_EXAMPLES[key])
            raise ValueError(problem) from None
    missing = next(key for key, field in fields.items() if field.required and key not in given)
    raise ValueError(_("It needs a line like this: {example}", example=_EXAMPLES[missing]))


def _match_of(heading: _Heading) -> Match:
    if not 1 <= heading.format <= FORMAT:
        raise ValueError(_NO_RECORD)
    match = Match(Rules(len(heading.players), heading.variant, heading.target), heading.players)
    if heading.bots:
        if len(heading.bots) != len(heading.players):
            raise ValueError(_('bots needs an entry for each player, with "" for a person'))
        match.bots = tuple(name or None for name in heading.bots)
    return match


_IN_DEAL = _("Deal {deal}: {cause}")
_IN_HAND = _("Deal {deal}, {name}’s hand: {cause}")
_IN_AUCTION = _("Deal {deal}, the auction: {cause}")
_IN_TRUMPS = _("Deal {deal}, trumps: {cause}")
_IN_CALL = _("Deal {deal}, the call: {cause}")
_IN_TRICK = _("Deal {deal}, trick {trick}: {cause}")
_OUT_OF_PLACE = {
    Phase.AUCTION: _("{move} is out of place: the auction is not finished"),
    Phase.TRUMPS: _("{move} is out of place: the auction is over, and trumps are named next"),
    Phase.CALL: _("{move} is out of place: a card is called next"),
    Phase.PLAY: _("{move} is out of place: a card is played next"),
}


def _add_deal(match: Match, table: dict[str, object], number: int) -> None:
    names, place, trick = match.distinct_names, _IN_DEAL, 0
    try:
        entry = _entry_of(table, _DealEntry)
        if number == 1 and entry.dealer is None:
            raise ValueError(_('Say who dealt, as in dealer = "{name}"', name=names[0]))
        dealer = None if entry.dealer is None else _seat_of(entry.dealer, match)
        deal = match.next_deal([_row(hand) for hand in entry.hands], dealer)
        for player in entry.stand_ins:
            match.note_stand_in(-1, _seat_of(player, match))
        place = _IN_AUCTION
        _play(deal, read_bids(_row(entry.bids)), Phase.AUCTION, names)
        place = _IN_TRUMPS
        _play(deal, [read_move(entry.trumps)] if entry.trumps.strip() else [], Phase.TRUMPS, names)
        place = _IN_CALL
        _play(deal, [read_move(entry.call)] if entry.call.strip() else [], Phase.CALL, names)
        place = _IN_TRICK
        for trick, written in enumerate(entry.tricks, 1):
            cards = read_cards(_row(written))
            if deal.is_over:
                raise ValueError(_("A deal has only {most} tricks", most=deal.rules.hand_size))
            if len(cards) > len(names) or (len(cards) < len(names) and trick < len(entry.tricks)):
                problem = _("A trick has {players} cards, not {cards}")
                raise ValueError(problem.format(players=len(names), cards=len(cards)))
            _play(deal, cards, Phase.PLAY, names)
    except HandError as error:
        problem = _IN_HAND.format(deal=number, name=names[error.seat], cause=error.cause)
        raise RecordError(problem) from None
    except ValueError as error:
        raise RecordError(place.format(deal=number, trick=trick, cause=str(error))) from None


def _row(written: str | int | Sequence[str | int]) -> str:
    """Cards or bids, whether they were written as one text or as a list."""
    return " ".join(map(str, written)) if isinstance(written, list) else str(written)


def _seat_of(player: int | str, match: Match) -> int:
    """From a seat's number or its player's name."""
    names = match.distinct_names
    numbers = [str(seat) for seat in range(len(names))]
    if str(player) in numbers:
        return int(player)
    for seat, name in enumerate(names):
        if isinstance(player, str) and is_same_name(player, name):
            return seat
    problem = _("{player} is no player: give a name ({names}) or a seat from 0 to {last}")
    raise ValueError(
        problem.format(player=quoted(player), names=", ".join(names), last=numbers[-1])
    )


def _play(deal: Deal, moves: list[Move], phase: Phase, names: tuple[str, ...]) -> None:
    for move in moves:
        if deal.phase is not phase:
            raise ValueError(_OUT_OF_PLACE[deal.phase].format(move=str(move)))
        try:
            deal.play(move)
        except IllegalMove as error:
            # Translators: a player, their move as the record has it, and why it is not allowed.
            problem = _("{name}, {move}: {reason}")
            name = names[deal.turn or 0]
            raise ValueError(problem.format(name=name, move=str(move), reason=str(error))) from None


def dumps(match: Match, finished_only: bool = False) -> str:
    """A match's record. `finished_only` leaves out a live deal, whose hands are secret."""
    deals = [deal for deal in match.deals if deal.is_over or not finished_only]
    if len(deals) > MAX_DEALS:
        raise RecordError(_TOO_MANY_DEALS)
    stand_ins = [match.stand_ins(index) for index in range(len(deals))]
    heading = {
        "format": 2 if any(stand_ins) else 1,
        "players": list(match.names),
        "variant": match.rules.variant.value,
        "target": match.rules.target,
    }
    if any(match.bots):
        heading["bots"] = [name or "" for name in match.bots]
    return "\n[[deals]]\n".join([tomli_w.dumps(heading), *map(_text, deals, stand_ins)])


def _text(deal: Deal, stand_ins: tuple[int, ...]) -> str:
    """A game is saved after each move, so each deal's text is kept until the deal changes."""
    state = bytes(deal.state()), stand_ins
    known = _TEXTS.get(deal)
    if known is None or known[0] != state:
        known = _TEXTS[deal] = state, tomli_w.dumps(msgspec.to_builtins(_entry(deal, stand_ins)))
    return known[1]


def _entry(deal: Deal, stand_ins: tuple[int, ...]) -> _DealEntry:
    history, players = deal.history, deal.rules.players
    bids = next((at for at, move in enumerate(history) if move.is_trumps), len(history))
    return _DealEntry(
        dealer=deal.dealer,
        hands=[write_hand(hand) for hand in deal.dealt],
        bids=write_moves(history[:bids]),
        trumps=str(deal.trumps or ""),
        call=str(deal.called or ""),
        tricks=[
            write_moves(history[at : at + players]) for at in range(bids + 2, len(history), players)
        ],
        stand_ins=stand_ins,
    )


def save(match: Match, path: str | os.PathLike[str]) -> None:
    """Write a record. Whatever interrupts it, the file is whole: the old one or the new."""
    data = dumps(match).encode()
    target = Path(path).resolve()
    draft = target.with_name(f".{secrets.token_hex(8)}.tmp")
    try:
        with draft.open("xb") as file:
            if target.exists():
                draft.chmod(target.stat().st_mode)
            file.write(data)
            file.flush()
            os.fsync(file.fileno())
        draft.replace(target)
        _sync_folder(target.parent)
    except OSError as error:
        raise OSError(error.errno, error.strerror, os.fspath(path)) from None
    finally:
        draft.unlink(missing_ok=True)


def _sync_folder(folder: Path) -> None:
    """Makes a new name outlast a power cut. Windows and some file systems cannot do this."""
    with suppress(OSError):
        descriptor = os.open(folder, os.O_RDONLY)
        try:
            os.fsync(descriptor)
        finally:
            os.close(descriptor)
