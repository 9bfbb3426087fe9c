"""A record, opened and shown."""

import json
from collections.abc import Mapping
from pathlib import Path

from rich.console import Console

from lead.cli.exits import fail
from lead.cli.terminal.cards import BOLD
from lead.cli.terminal.console import announce_compiling
from lead.cli.terminal.scores import standing, totals
from lead.cli.terminal.transcript import Line, transcript, write_lines
from lead.rules.deal import Deal
from lead.rules.errors import RecordError
from lead.rules.match import Match
from lead.rules.notation import write_hand
from lead.rules.records import load


def open_record(path: Path) -> Match:
    announce_compiling("rules")
    try:
        return load(path)
    except OSError as error:
        fail(f"Cannot read {path}: {error.strerror}")
    except RecordError as error:
        fail(f"{path}: {error}")


def chosen_deals(match: Match, only: int | None) -> dict[int, Deal]:
    deals = dict(enumerate(match.deals, 1))
    if only is not None and only not in deals:
        fail(f"There is no deal {only}: the record has {len(deals)}")
    return deals if only is None else {only: deals[only]}


def heading(match: Match) -> list[Line]:
    rules = match.rules
    return [
        [(", ".join(match.distinct_names), BOLD), f" · {rules.variant}, first to {rules.target}"],
        [],
    ]


def show_match(console: Console, match: Match, deals: Mapping[int, Deal]) -> None:
    write_lines(console, heading(match))
    for number, deal in deals.items():
        write_lines(
            console,
            transcript(deal, match.distinct_names, number, stand_ins=match.stand_ins(number - 1)),
        )
    console.print(totals(match))
    console.print(standing(match))
    if match.awaited:
        console.print(f"{match.awaited}.")


def show_json(console: Console, match: Match, deals: Mapping[int, Deal]) -> None:
    facts = {
        "players": match.names,
        "variant": match.rules.variant,
        "target": match.rules.target,
        "scores": match.scores,
        "winner": match.winner,
        "deals": [
            _facts(number, deal, match.stand_ins(number - 1)) for number, deal in deals.items()
        ],
    }
    write_lines(console, [[json.dumps(facts)]])


def _facts(number: int, deal: Deal, stand_ins: tuple[int, ...]) -> dict[str, object]:
    view = deal.view(None)
    return {
        "number": number,
        "finished": view.is_over,
        "dealer": view.dealer,
        "hands": [write_hand(hand) for hand in deal.dealt] if view.is_over else None,
        "moves": [str(move) for move in view.history],
        "bidder": view.bidder,
        "bid": view.bid,
        "trumps": view.trumps and str(view.trumps),
        "called": view.called and str(view.called),
        "partner": view.partner,
        "tricks": view.tricks,
        "points": view.points,
        "stand_ins": stand_ins,
    }
