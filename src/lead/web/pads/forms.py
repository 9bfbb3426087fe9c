"""A score pad's forms: from what was typed to what it means, and back."""

import secrets
from urllib.parse import parse_qsl, urlencode

from lead.pads.pad import Entry, Pad, PadTerms
from lead.pads.store import PadForm
from lead.phrases import _
from lead.rules.errors import whole_number
from lead.rules.names import clean_name, is_among
from lead.rules.outcome import Outcome
from lead.web.forms import (
    FieldError,
    Fields,
    blaming,
    read_digits,
    read_number,
    read_rules,
    rules_fields,
)

NOBODY = "none"
BY_LOT = "lot"


def read_form(path: str, fields: Fields) -> PadForm:
    """Its content is all that it says: one edited after Back must not pass for a resent one."""
    content = ascii((path, sorted(fields.items())))
    return PadForm(read_digits(fields.get("version", "")), content, fields.get("token", ""))


def read_terms(fields: Fields, before: PadTerms | None = None) -> PadTerms:
    """`before` is given for a pad that exists, whose number of players cannot change."""
    rules = read_rules({**fields, "players": str(before.rules.players)} if before else fields)
    order = read_order(fields, before.order if before else list(range(rules.players)))
    names = [""] * rules.players
    for number, player in enumerate(order, 1):
        try:
            name = clean_name(fields.get(f"name{player}", ""))
            if is_among(name, names):
                raise ValueError(_("Someone else is already called {name}", name=name))
        except ValueError as error:
            reason = _("Player {number}: {reason}", number=number, reason=str(error))
            raise FieldError(f"name{player}", reason) from None
        names[player] = name
    if fields.get("dealer", BY_LOT) == BY_LOT:
        dealer = secrets.randbelow(rules.players)
    else:
        advice = _("Choose one of the players as the dealer")
        dealer = _player(fields, "dealer", rules.players, advice)
    if before and sorted(names) == sorted(before.names):
        # The same names typed in another order are people who have moved, not swapped scores.
        moved = [before.names.index(name) for name in names]
        return PadTerms(rules, before.names, moved[dealer], [moved[each] for each in order])
    return PadTerms(rules, names, dealer, order)


def read_order(fields: Fields, usual: list[int]) -> list[int]:
    """Only our own script writes it, so anything but an order of everybody is no change."""
    given = fields.get("order", "").split()
    return list(map(int, given)) if sorted(given) == sorted(map(str, usual)) else usual


def terms_fields(terms: PadTerms) -> dict[str, str]:
    """`was` lets a form that has gone stale tell its own edits from what it merely showed."""
    fields = rules_fields(terms.rules) | {f"name{n}": name for n, name in enumerate(terms.names)}
    fields |= {"dealer": str(terms.dealer), "order": " ".join(map(str, terms.order))}
    return fields | {"was": urlencode(fields)}


def edits_in(fields: Fields) -> dict[str, str]:
    was = parse_qsl(fields.get("was", ""))
    return {name: fields[name] for name, text in was if fields.get(name, text) != text}


def read_deal(fields: Fields, pad: Pad) -> Outcome:
    """Only what is missing or unreadable is refused here. `Outcome` says what cannot be."""
    rules = pad.rules
    bidder = _player(fields, "bidder", rules.players, _("Choose the bidder"))
    if not fields.get("bid", "").strip():
        raise FieldError("bid", _("Choose the bid"))
    partner = None
    if fields.get("partner") != NOBODY:
        partner = _player(fields, "partner", rules.players, _("Choose the partner"))
    tricks = [0] * rules.players
    for player in pad.terms.order:
        name = pad.terms.names[player]
        with blaming(field := f"tricks{player}"):
            if not fields.get(field, "").strip():
                raise ValueError(_("Give the tricks that {name} took, even if 0", name=name))
            what = _("{name}’s tricks", name=name)
            tricks[player] = whole_number(_number(fields, field), what, 0, rules.hand_size)
    with blaming(""):
        bid = whole_number(_number(fields, "bid"), _("The bid"), 1, rules.hand_size)
        return Outcome(rules, bidder, bid, partner, tricks)


def deal_fields(entry: Entry) -> dict[str, str]:
    partner = NOBODY if entry.partner is None else entry.partner
    tricks = {f"tricks{player}": taken for player, taken in enumerate(entry.tricks)}
    values = {"bidder": entry.bidder, "bid": entry.bid, "partner": partner, **tricks}
    return {name: str(value) for name, value in values.items()}


def _number(fields: Fields, name: str) -> int:
    """Or the text, if it is no number, for the check that follows to quote."""
    number: int = read_number(fields.get(name, "").strip())
    return number


def _player(fields: Fields, name: str, players: int, advice: str) -> int:
    player = _number(fields, name)
    if player not in range(players):
        raise FieldError(name, advice)
    return player
