"""The coach's hint, as a message. Moves are move text."""

from collections.abc import Sequence

from msgspec import Struct

from lead.rules.view import View
from lead.text.moves import move_order

# A busy server's bots think less. With fewer than this, the best rating is too often a fluke.
LEAST_ROLLOUTS = 1000


class HintChoice(Struct):
    """A move, with the cards that are equal to it, and its rating as it is to be shown."""

    moves: list[str]
    rating: float


class ShownHint(Struct, tag="hint"):
    """The best move and why, good while the deal's `move_count` is unchanged.

    `order` is the move in words. `choices` are best first, and `key` says what their ratings
    measure: a chance if `for_match`, or else points. `figures` are the other numbers.
    """

    move_count: int
    move: str
    order: str
    lines: list[str]
    key: str
    for_match: bool
    choices: list[HintChoice]
    figures: list[str]


def hint_message(view: View, names: Sequence[str], rollouts: int) -> ShownHint:
    """It takes as long as a move of the expert's."""
    # The first page does not wait for the search to be imported.
    from lead.coach.hints import hint
    from lead.coach.words import hint_figures, hint_lines, rating_key

    advice = hint(view, rollouts=max(rollouts, LEAST_ROLLOUTS))
    return ShownHint(
        move_count=len(view.history),
        move=str(advice.move),
        order=move_order(advice.move, advice.phase),
        lines=list(hint_lines(advice, names)),
        key=rating_key(advice),
        for_match=advice.measure == "match_chance",
        choices=[
            HintChoice([str(move) for move in (each.move, *each.equals)], each.rating)
            for each in advice.choices
        ],
        figures=list(hint_figures(advice, names)),
    )
