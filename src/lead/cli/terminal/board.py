"""The table as one seat, or a watcher, sees it."""

from collections.abc import Iterator, Sequence

from rich.console import Group, RenderableType
from rich.rule import Rule
from rich.table import Table
from rich.text import Text

from lead.cli.terminal.cards import (
    BOLD,
    DIM,
    NOTICE,
    YOU,
    by_suit,
    does,
    in_a_row,
    name_column,
    plain_table,
    shown,
)
from lead.rules.moves import PASS, Move
from lead.rules.options import Phase, Variant
from lead.rules.trick import Trick
from lead.rules.view import View


def board(view: View, names: Sequence[str], number: int, collecting: bool = False) -> Group:
    """While `collecting`, the trick that has just been taken still lies on the table."""
    rules = view.rules
    stage = {Phase.AUCTION: "the auction", Phase.TRUMPS: "trumps", Phase.CALL: "the call"}.get(
        view.phase, f"trick {sum(view.tricks) + (not collecting)} of {rules.hand_size}"
    )
    title = f"Deal {number} · {stage} · {rules.variant}, first to {rules.target}"
    parts: list[RenderableType] = [
        Rule(Text(title, BOLD), style=DIM, align="left"),
        _contract(view, names),
        "",
        _seats(view, names, collecting),
        "",
    ]
    if view.hand:
        parts += [*_hand(view, names, collecting), ""]
    return Group(*parts)


def _contract(view: View, names: Sequence[str]) -> Text:
    if view.bidder is None:
        return Text(f"No bid yet. There are {view.rules.hand_size} tricks to be won.")
    label = "Highest bid " if view.phase is Phase.AUCTION else "Bid "
    line = Text.assemble(label, (str(view.bid), BOLD), f" ({names[view.bidder]})")
    if view.trumps:
        line += Text.assemble("   Trumps ", shown(view.trumps))
    if view.called:
        line += Text.assemble("   Called ", shown(view.called))
        if view.rules.variant is Variant.SEPARATE:
            line.append(" (changes no score)", DIM)
        elif view.called in view.hand:
            line.append("\nYou hold the called card: you are the secret partner.", NOTICE)
        elif view.partner is None:
            line.append(" (left over)" if view.is_over else " (not seen yet)", DIM)
    return line


def _seats(view: View, names: Sequence[str], collecting: bool) -> Table:
    past = view.past_tricks
    trick, earlier = (past[-1], past[:-1]) if collecting else (view.trick, past)
    seats = range(view.rules.players)
    columns: dict[str, list[Text]] = {}
    if earlier:
        columns["Last trick"] = [_played(earlier[-1], seat, "won") for seat in seats]
    else:
        bids = [[move for mover, move in view.auction if mover == seat] for seat in seats]
        columns["Bids"] = [Text.assemble(*in_a_row(moves)) for moves in bids]
    if view.called:
        columns = {"Tricks": [Text(f"{taken:>4}") for taken in view.tricks], **columns}
        leading = "won" if collecting else "winning"
        columns["This trick"] = [_played(trick, seat, leading) for seat in seats]

    table = plain_table("", name_column(), "", "Score", *columns)
    for seat in seats:
        on_turn = seat == view.turn and not collecting
        table.add_row(
            Text("›" if on_turn else " ", NOTICE),
            Text(names[seat], NOTICE if on_turn else ""),
            Text(_role(view, seat).ljust(len("partner"))),
            f"{view.scores[seat] if view.scores else 0:>4}",
            *(cells[seat] for cells in columns.values()),
        )
    return table


def _role(view: View, seat: int) -> str:
    if view.phase is Phase.AUCTION:
        return "dealer" if seat == view.dealer else ""
    if seat == view.partner and view.rules.variant is not Variant.SEPARATE:
        return "partner"
    return "bidder" if seat == view.bidder else ""


def _played(trick: Trick, seat: int, leading: str) -> Text:
    card = dict(trick.plays).get(seat)
    if card is None:
        return Text()
    notes = ["led"] * (seat == trick.leader) + [leading] * (seat == trick.winner)
    return Text.assemble(shown(card, 3), " ", ", ".join(notes))


def _hand(view: View, names: Sequence[str], collecting: bool) -> Iterator[Text]:
    assert view.seat is not None
    name = names[view.seat]
    yield Text("Your hand" if name == YOU else f"Your hand, {name}", DIM)
    legal = view.legal_moves if view.phase is Phase.PLAY and not collecting else ()
    for suit, cards in by_suit(view.hand).items():
        is_trumps = view.trumps is not None and view.trumps.suit == suit
        row = Text(f"{suit.words:>10} ", NOTICE if is_trumps else DIM)
        yield Text.assemble(row, *(_held(card, legal) for card in cards))


def _held(card: Move, legal: Sequence[Move]) -> Text:
    """Brackets mark a legal card, so that the mark needs no colour."""
    face, style = shown(card)
    if card in legal:
        return Text(f"[{face}]".rjust(5) + " ", style)
    return Text(f"{face} ".rjust(5) + " ", style.without_color + DIM if legal else style)


def question(view: View) -> Text:
    """What the seat on turn is asked for."""
    legal = view.legal_moves
    if view.phase is Phase.AUCTION:
        bids = [move for move in legal if move.is_bid]
        span = f"{bids[0]} to {bids[-1]}" if len(bids) > 1 else str(bids[0])
        return Text(f"Bid {span}, or pass." if PASS in legal else f"Open the auction: bid {span}.")
    if view.phase is Phase.TRUMPS:
        suits = ", ".join(f"{move.words} ({move})" for move in reversed(legal))
        return Text(f"Name trumps: {suits}.")
    if view.phase is Phase.CALL:
        highest = [cards[0] for cards in by_suit(legal).values() if cards]
        request = (
            "Call any card: in this variant, no score depends on the call."
            if view.rules.variant is Variant.SEPARATE
            else "Call a card; its holder is your partner."
        )
        return Text.assemble(request, " Highest to call: ", *in_a_row(highest))
    if len(legal) == 1:
        return Text.assemble("Press Enter to play ", shown(legal[0]), ", your only legal card.")
    verb = "Play" if view.trick else "Lead"
    return Text(f"{verb} a card in [brackets], typed like {str(legal[0]).replace('T', '10')}.")


def trick_taken(trick: Trick, names: Sequence[str]) -> Text:
    assert trick.winner is not None
    card = dict(trick.plays)[trick.winner]
    return Text.assemble(does(names[trick.winner], "take"), " the trick with ", shown(card), ".")
