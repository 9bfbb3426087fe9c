"""The score of a deal, the sheet of a match, and who has won."""

from rich.console import Group
from rich.rule import Rule
from rich.table import Column, Table
from rich.text import Text

from lead.cli.terminal.cards import BOLD, DIM, NOTICE, does, name_column, plain_table, shown
from lead.rules.match import Match
from lead.rules.outcome import signed

_BARS = "▁▂▃▄▅▆▇█"
_CHART_WIDTH = 40


def deal_result(match: Match) -> Group:
    """How the latest deal, which is over, was scored."""
    deal, names = match.deals[-1], match.distinct_names
    outcome = deal.outcome
    assert outcome is not None
    assert deal.trumps
    assert deal.called
    holder = "a leftover" if deal.partner is None else names[deal.partner]
    headline = Text.assemble(
        (f"{names[outcome.bidder]} {'made' if outcome.made else 'failed'} ", BOLD),
        (f"a bid of {outcome.bid}.", BOLD),
        *("   Trumps ", shown(deal.trumps), "   Called ", shown(deal.called), f" ({holder})"),
    )
    table = plain_table(name_column(), "This deal", Column("Total", justify="right"))
    for name, account, total in zip(names, outcome.explain(names), match.scores, strict=True):
        table.add_row(name, account, Text(str(total), BOLD))
    title = Text(f"Deal {len(match.deals)} · the score", BOLD)
    return Group(Rule(title, style=DIM, align="left"), headline, "", table, "")


def score_sheet(match: Match) -> Table:
    players = (Column(name, justify="right", overflow="fold") for name in match.distinct_names)
    table = plain_table(Column("Deal", justify="right"), Column("Bid", overflow="fold"), *players)
    for number, deal in enumerate(match.deals, 1):
        if outcome := deal.outcome:
            bid = f"{match.distinct_names[outcome.bidder]} {outcome.bid}, "
            bid += "made" if outcome.made else "failed"
            table.add_row(str(number), bid, *map(signed, outcome.points))
    table.add_row("", "Total", *map(str, match.scores), style=BOLD)
    return table


def score_chart(match: Match) -> Table:
    """Each player's total from the start, deal by deal, all on one scale."""
    rows = [(0,) * match.rules.players]
    rows += [deal.scores_after for deal in match.deals if deal.is_over]
    low, high = min(map(min, rows)), max(map(max, rows))
    columns = min(len(rows), _CHART_WIDTH)
    drawn = [rows[at * (len(rows) - 1) // max(columns - 1, 1)] for at in range(columns)]
    width = min(3, _CHART_WIDTH // columns)
    table = plain_table(name_column(), f"From {low} to {high}", Column("Total", justify="right"))
    for seat, name in enumerate(match.distinct_names):
        heights = (round((row[seat] - low) * (len(_BARS) - 1) / (high - low or 1)) for row in drawn)
        table.add_row(name, "".join(_BARS[h] * width for h in heights), str(rows[-1][seat]))
    return table


def totals(match: Match) -> str:
    scores = zip(match.distinct_names, match.scores, strict=True)
    return "Scores: " + ", ".join(f"{name} {score}" for name, score in scores)


def standing(match: Match) -> Text:
    """Who has won, or what it will take."""
    best, target = max(match.scores), match.rules.target
    if match.winner is not None:
        points = "1 point" if best == 1 else f"{best} points"
        return Text(
            f"{does(match.distinct_names[match.winner], 'win')} the match with {points}.", NOTICE
        )
    if best >= target:
        return Text("The highest score is shared, so play goes on.")
    return Text(f"The match is unfinished: the first to {target} wins.")
