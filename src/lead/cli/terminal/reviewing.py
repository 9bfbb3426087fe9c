"""A review, printed deal by deal as it is made."""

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
from lead.coach.review import costliest, review_deal
from lead.rules.deal import Deal
from lead.rules.errors import quoted
from lead.rules.match import Match
from lead.tables.names import is_among


def chosen_seats(match: Match, players: Sequence[str], everyone: bool) -> list[int]:
    """The named players, or else the people; in a match of bots, all of them."""
    seats = list(range(match.rules.players))
    for player in players:
        if not is_among(player, match.names):
            fail(f"Nobody is called {quoted(player)}: the players are {', '.join(match.names)}")
    if everyone:
        return seats
    if players:
        return [seat for seat in seats if is_among(match.names[seat], players)]
    return [seat for seat in seats if match.bots[seat] is None] or seats


def show_review(
    console: Console,
    match: Match,
    deals: Mapping[int, Deal],
    seats: Sequence[int],
    rollouts: int | None,
) -> None:
    finished = {number: deal for number, deal in deals.items() if deal.is_over}
    if not finished:
        fail("There is no finished deal to review")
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
            show_costliest(console, match.names[seat], seat, reviews)
    if len(reviews) < len(finished):
        raise typer.Exit(INTERRUPTED)


def show_deal_review(
    console: Console, match: Match, number: int, seats: Sequence[int], rollouts: int | None
) -> tuple[Verdict, ...]:
    announce_compiling("bots")
    deal, aside = match.deals[number - 1], Console(stderr=True)
    columns = (f"Reviewing deal {number}", BarColumn(), MofNCompleteColumn())
    with Progress(*columns, console=aside, transient=True, disable=not aside.is_terminal) as bar:
        task = bar.add_task("", total=None)
        verdicts = review_deal(
            deal,
            seats,
            rollouts=rollouts,
            progress=lambda done, total: bar.update(task, completed=done, total=total),
        )
    notes = {
        verdict.index: f"{match.names[verdict.seat]}: {verdict.sentence}"
        for verdict in verdicts
        if verdict.is_mistake
    }
    write_lines(console, transcript(deal, match.names, number, notes))
    return verdicts


def show_costliest(
    console: Console, name: str, seat: int, reviews: Mapping[int, Sequence[Verdict]]
) -> None:
    own = [verdict for each in reviews.values() for verdict in each if verdict.seat == seat]
    marked = sum(verdict.is_mistake for verdict in own)
    tally = f"{name}: {marked or 'none'} of {len(own)} decisions clearly cost points."
    console.print(tally + " The costliest:" * bool(marked), style=BOLD)
    for number, verdict in costliest(reviews, seat):
        line = f"Deal {number}, {verdict.occasion}: {verdict.sentence}"
        console.print(Padding(line, (0, 0, 0, 2), expand=False))
