"""A score pad's forms: from what was typed to what it means, and back."""

import secrets
from collections.abc import Mapping

from lead.pads.pad import Entry, Pad, Terms
from lead.rules.errors import whole_number
from lead.rules.names import clean_name
from lead.rules.options import Rules, Variant
from lead.rules.outcome import Outcome
from lead.tables.names import is_among
from lead.web.forms import FieldError, blaming, read_number

Fields = Mapping[str, str]
NOBODY = "none"
BY_LOT = "lot"


def read_terms(fields: Fields, players: int | None = None) -> Terms:
    """`players` is given for a pad that exists, whose number of players cannot change."""
    with blaming("players"):
        players = players or Rules(_number(fields, "players")).players
    names: list[str] = []
    for seat in range(players):
        with blaming(f"name{seat}", f"Player {seat + 1}: "):
            name = clean_name(fields.get(f"name{seat}", ""))
            if is_among(name, names):
                raise ValueError(f"Someone else is already called {name}")
        names.append(name)
    with blaming("variant"):
        variant = Variant(fields.get("variant", ""))
    with blaming("target"):
        rules = Rules(players, variant, _number(fields, "target"))
    if fields.get("dealer", BY_LOT) == BY_LOT:
        dealer = secrets.randbelow(players)
    else:
        dealer = _seat(fields, "dealer", players, "Choose one of the players as the dealer")
    return Terms(names, variant, rules.target, dealer)


def terms_fields(terms: Terms) -> dict[str, str]:
    names = {f"name{seat}": name for seat, name in enumerate(terms.names)}
    numbers = {"players": len(names), "target": terms.target, "dealer": terms.dealer}
    return {**names, "variant": terms.variant, **{key: str(n) for key, n in numbers.items()}}


def read_deal(fields: Fields, pad: Pad) -> Outcome:
    """Only what is missing or unreadable is refused here. `Outcome` says what cannot be."""
    rules = pad.rules
    bidder = _seat(fields, "bidder", rules.players, "Choose the bidder")
    if not fields.get("bid", "").strip():
        raise FieldError("bid", "Choose the bid")
    partner = None
    if fields.get("partner") != NOBODY:
        partner = _seat(fields, "partner", rules.players, "Choose the partner")
    tricks = []
    for seat, name in enumerate(pad.terms.names):
        with blaming(field := f"tricks{seat}"):
            if not fields.get(field, "").strip():
                raise ValueError(f"Give the tricks that {name} took, even if 0")
            taken = _number(fields, field)
            tricks.append(whole_number(taken, f"{name}’s tricks", 0, rules.hand_size))
    with blaming(""):
        return Outcome(rules, bidder, _number(fields, "bid"), partner, tricks)


def deal_fields(entry: Entry) -> dict[str, str]:
    partner = NOBODY if entry.partner is None else entry.partner
    tricks = {f"tricks{seat}": taken for seat, taken in enumerate(entry.tricks)}
    values = {"bidder": entry.bidder, "bid": entry.bid, "partner": partner, **tricks}
    return {name: str(value) for name, value in values.items()}


def read_version(fields: Fields) -> int | None:
    version = read_number(fields.get("version", ""))
    return version if isinstance(version, int) else None


def _number(fields: Fields, name: str) -> int:
    """Or the text, if it is no number, for the check that follows to quote."""
    number: int = read_number(fields.get(name, "").strip())
    return number


def _seat(fields: Fields, name: str, players: int, advice: str) -> int:
    seat = _number(fields, name)
    if seat not in range(players):
        raise FieldError(name, advice)
    return seat
