"""Records: a match as a TOML file that a person can read and type."""

import os
import re
import secrets
from collections.abc import Iterator
from contextlib import contextmanager, suppress
from pathlib import Path
from weakref import WeakKeyDictionary

import msgspec
import tomli
import tomli_w
import webencodings

from lead.rules.deal import Deal
from lead.rules.errors import IllegalMove, RecordError
from lead.rules.match import Match
from lead.rules.moves import Move
from lead.rules.notation import read_bids, read_cards, read_move, write_hand, write_moves
from lead.rules.options import Phase, Rules

FORMAT = 2
"""The latest. A record is written in the earliest format that has all its keys."""
MAX_BYTES = 5_000_000
MAX_DEALS = 5_000

_TOO_LARGE = f"A record has at most {MAX_BYTES // 1_000_000} MB, and this one is larger"
_TOO_MANY_DEALS = f"A record has at most {MAX_DEALS:,} deals, and this one has more"
_DEAL_HEADING = re.compile(r"^[ \t]*\[\[", re.MULTILINE)
_TEXTS: WeakKeyDictionary[Deal, tuple[object, str]] = WeakKeyDictionary()


class _DealEntry(msgspec.Struct, forbid_unknown_fields=True, omit_defaults=True, kw_only=True):
    dealer: int | None = None
    hands: list[str]
    bids: str | int = ""
    trumps: str = ""
    call: str = ""
    tricks: list[str] = []
    stand_ins: tuple[int, ...] = ()


class _Heading(msgspec.Struct, forbid_unknown_fields=True, kw_only=True):
    format: int
    players: list[str]
    variant: str = Rules().variant
    target: int = Rules().target
    bots: list[str] = []
    deals: list[object] = []


def load(path: str | os.PathLike[str]) -> Match:
    """Read a record. A wrong one raises `RecordError`, which names the place and the cause."""
    with Path(path).open("rb") as file:
        return loads(file.read(MAX_BYTES + 1))


def loads(record: bytes | str) -> Match:
    with _place("The record"):
        heading = msgspec.convert(_parse(record), _Heading, strict=False)
        if len(heading.deals) > MAX_DEALS:
            raise RecordError(_TOO_MANY_DEALS)
        match = Match(Rules(len(heading.players), heading.variant, heading.target), heading.players)
        if heading.bots:
            if len(heading.bots) != len(heading.players):
                raise ValueError('`bots` needs an entry for each player, with "" for a person')
            match.bots = tuple(name or None for name in heading.bots)
    for number, fields in enumerate(heading.deals, 1):
        with _place(f"Deal {number}"):
            entry = msgspec.convert(fields, _DealEntry, strict=False)
            if number == 1 and entry.dealer is None:
                raise ValueError("Say who dealt, as in `dealer = 0` for the first player")
            deal = match.next_deal(entry.hands, entry.dealer)
            for seat in entry.stand_ins:
                match.note_stand_in(-1, seat)
        _replay(deal, entry, match.distinct_names, f"Deal {number}")
    return match


def _parse(record: bytes | str) -> dict[str, object]:
    if len(record) > MAX_BYTES:
        raise RecordError(_TOO_LARGE)
    data = record.encode() if isinstance(record, str) else record
    try:
        text, _ = webencodings.decode(data, "utf-8", errors="strict")
        if len(_DEAL_HEADING.findall(text)) > MAX_DEALS:
            raise RecordError(_TOO_MANY_DEALS)
        fields = tomli.loads(text)
    except UnicodeDecodeError:
        raise RecordError("The record is not UTF-8 text: save it again as UTF-8") from None
    except (tomli.TOMLDecodeError, RecursionError) as error:
        raise RecordError(f"The record is not valid TOML: {error}") from None
    version = fields.get("format")
    if version is None:
        raise RecordError("This is not a record of Lead: it has no line `format = 1`")
    if isinstance(version, int) and version > FORMAT:
        raise RecordError(
            f"The record is in format {version}, from a later version of Lead. "
            f"This one reads format {FORMAT}: upgrade Lead to open it"
        )
    if version not in (1, 2, "1", "2"):
        raise RecordError("The record's format is not known: expected `format = 1`")
    return fields


@contextmanager
def _place(place: str) -> Iterator[None]:
    try:
        yield
    except RecordError:
        raise
    except (ValueError, msgspec.ValidationError) as error:
        # msgspec quotes unknown keys as they are, control characters and all.
        cause = "".join(c if c.isprintable() else repr(c)[1:-1] for c in str(error)[:400])
        raise RecordError(f"{place}: {cause}") from None


def _replay(deal: Deal, entry: _DealEntry, names: tuple[str, ...], place: str) -> None:
    def play(moves: list[Move], phase: Phase) -> None:
        for move in moves:
            if deal.phase is not phase:
                raise ValueError(f"{move} is out of place: {_STAGES[deal.phase]}")
            try:
                deal.play(move)
            except IllegalMove as error:
                raise ValueError(f"{names[deal.turn or 0]}, {move}: {error}") from None

    with _place(f"{place}, the auction"):
        play(read_bids(str(entry.bids)), Phase.AUCTION)
    with _place(f"{place}, trumps"):
        play([read_move(entry.trumps)] if entry.trumps.strip() else [], Phase.TRUMPS)
    with _place(f"{place}, the call"):
        play([read_move(entry.call)] if entry.call.strip() else [], Phase.CALL)
    for number, text in enumerate(entry.tricks, 1):
        with _place(f"{place}, trick {number}"):
            cards = read_cards(text)
            if deal.is_over:
                raise ValueError(f"A deal has only {deal.rules.hand_size} tricks")
            if len(cards) > len(names) or (len(cards) < len(names) and number < len(entry.tricks)):
                raise ValueError(f"A trick has {len(names)} cards, not {len(cards)}")
            play(cards, Phase.PLAY)


_STAGES = {
    Phase.AUCTION: "the auction is not finished",
    Phase.TRUMPS: "the auction is over, and trumps are named next",
    Phase.CALL: "a card is called next",
    Phase.PLAY: "a card is played next",
}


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
