"""A review, printed deal by deal as it is made, or as JSON."""

import json
from collections.abc import Mapping, Sequence

import typer
from rich.console import Console
from rich.padding import Padding
from rich.progress import BarColumn, MofNCompleteColumn, Progress

from lead.cli.exits import INTERRUPTED, fail
from lead.cli.terminal.cards import BOLD
from lead.cli.terminal.console import announce_compiling
from lead.cli.terminal.replaying import heading
from lead.cli.terminal.scores import score_chart, standing
from lead.cli.terminal.transcript import transcript, write_lines
from lead.coach.judge import Verdict
from lead.coach.open_cards import back_to_the_turn
from lead.coach.open_cards_words import open_cards_words
from lead.coach.review import costliest, review_deal
from lead.coach.words import mistake_words
from lead.rules.deal import Deal
from lead.rules.errors import quoted
from lead.rules.match import Match
from lead.rules.names import is_among
from lead.text.moves import occasion

INDENT = (0, 0, 0, 2)


def chosen_seats(match: Match, players: Sequence[str], everyone: bool) -> list[int]:
    """The named players, or else the people; in a match of bots, all of them."""
    seats = list(range(match.rules.players))
    names = match.distinct_names
    for player in players:
        if not is_among(player, (*match.names, *names)):
            fail(f"Nobody is called {quoted(player)}: the players are {', '.join(names)}")
    if everyone:
        return seats
    if players:
        called = [(match.names[seat], names[seat]) for seat in seats]
        return [seat for seat in seats if any(is_among(each, called[seat]) for each in players)]
    return [seat for seat in seats if match.bots[seat] is None] or seats


def _finished(deals: Mapping[int, Deal]) -> list[int]:
    numbers = [number for number, deal in deals.items() if deal.is_over]
    if not numbers:
        fail("There is no finished deal to review")
    return numbers


def show_marks(
    console: Console,
    match: Match,
    deals: Mapping[int, Deal],
    seats: Sequence[int],
    rollouts: int | None,
) -> None:
    marks = [
        {
            "deal": number,
            "index": verdict.index,
            "seat": verdict.seat,
            "move": str(verdict.move),
            "better": str(verdict.better),
            "loss": round(verdict.points_lost or verdict.gravity, 2),
        }
        for number in _finished(deals)
        for verdict in _judged(match, number, seats, rollouts)
        if verdict.is_mistake
    ]
    write_lines(console, [[json.dumps({"marks": marks})]])


def show_review(
    console: Console,
    match: Match,
    deals: Mapping[int, Deal],
    seats: Sequence[int],
    rollouts: int | None,
) -> None:
    finished = _finished(deals)
    write_lines(console, heading(match))
    reviews: dict[int, tuple[Verdict, ...]] = {}
    try:
        for number in finished:
            reviews[number] = show_deal_review(console, match, number, seats, rollouts)
    except KeyboardInterrupt:
        console.print(f"\nStopped after {len(reviews)} of {len(finished)} deals.\n")
    console.print(score_chart(match), standing(match), "", sep="\n")
    if reviews:
        for seat in seats:
            show_costliest(console, match, seat, reviews)
    if len(reviews) < len(finished):
        raise typer.Exit(INTERRUPTED)


def _judged(
    match: Match, number: int, seats: Sequence[int], rollouts: int | None
) -> tuple[Verdict, ...]:
    announce_compiling("bots")
    aside = Console(stderr=True)
    columns = (f"Reviewing deal {number}", BarColumn(), MofNCompleteColumn())
    with Progress(*columns, console=aside, transient=True, disable=not aside.is_terminal) as bar:
        task = bar.add_task("", total=None)
        return review_deal(
            match.deals[number - 1],
            seats,
            rollouts=rollouts,
            progress=lambda done, total: bar.update(task, completed=done, total=total),
        )


def show_deal_review(
    console: Console, match: Match, number: int, seats: Sequence[int], rollouts: int | None
) -> tuple[Verdict, ...]:
    verdicts, names = _judged(match, number, seats, rollouts), match.distinct_names
    notes = {
        verdict.index: f"{names[verdict.seat]}: {mistake_words(verdict, names)}"
        for verdict in verdicts
        if verdict.is_mistake
    }
    deal, stand_ins = match.deals[number - 1], match.stand_ins(number - 1)
    *lines, gap = transcript(deal, names, number, notes, stand_ins)
    write_lines(console, lines)
    hindsight = open_cards_words(back_to_the_turn(deal), names)
    console.print(Padding(f"In hindsight, with open cards: {hindsight}", INDENT, expand=False))
    write_lines(console, [gap])
    return verdicts


def show_costliest(
    console: Console, match: Match, seat: int, reviews: Mapping[int, Sequence[Verdict]]
) -> None:
    names = match.distinct_names
    own = [verdict for each in reviews.values() for verdict in each if verdict.seat == seat]
    marked = sum(verdict.is_mistake for verdict in own)
    tally = f"{names[seat]}: {marked or 'none'} of {len(own)} decisions clearly cost points."
    console.print(tally + " The costliest:" * bool(marked), style=BOLD)
    for number, verdict in costliest(reviews, seat):
        when = occasion(verdict.phase, verdict.trick).lower()
        line = f"Deal {number}, {when}: {mistake_words(verdict, names)}"
        console.print(Padding(line, INDENT, expand=False))
