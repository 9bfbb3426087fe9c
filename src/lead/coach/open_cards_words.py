"""Where a bid was decided with open cards, in words, for the terminal and the browser alike."""

import math
from collections.abc import Sequence

from lead.coach.open_cards import OpenCards, TurningCard
from lead.phrases import Phrase, _, listed, ngettext, sentences


def open_cards_words(line: OpenCards, names: Sequence[str], reader: int | None = None) -> Phrase:
    """The `reader` is spoken to, and not named."""
    if turn := line.turn:
        name = None if turn.seat == reader else names[turn.seat]
        return sentences(_turn(turn, line.made, name), _saving(turn, line.made))
    if not line.unknown:
        if line.made:
            return _("The bid could not be beaten at any point of the play.")
        return _("The bid could not be made at any point of the play.")
    trick = math.ceil(line.unknown / len(names)) + 1
    if line.made:
        known = _("From trick {trick} on, the bid could not be beaten.", trick=trick)
    else:
        known = _("From trick {trick} on, the bid could not be made.", trick=trick)
    return sentences(known, _("The play before that takes too long to solve."))


def _turn(turn: TurningCard, made: bool, name: str | None) -> Phrase:
    if made and name:
        words = _("The bid was handed over at trick {trick}, when {name} played {card}.")
    elif made:
        words = _("The bid was handed over at trick {trick}, when you played {card}.")
    elif name:
        words = _("The bid was lost at trick {trick}, when {name} played {card}.")
    else:
        words = _("The bid was lost at trick {trick}, when you played {card}.")
    return words.format(trick=turn.trick, name=name, card=turn.card.as_object)


def _saving(turn: TurningCard, made: bool) -> Phrase:
    count = len(turn.saving)
    if 1 < count == turn.choices - 1:
        if made:
            return _("Any other card could still have beaten it.")
        return _("Any other card could still have made it.")
    cards = listed(*(card.label for card in reversed(turn.saving)))
    if made:
        return ngettext(
            "Only {cards} could still have beaten it.",
            "Only {cards} could still have beaten it.",
            count,
            cards=cards,
        )
    return ngettext(
        "Only {cards} could still have made it.",
        "Only {cards} could still have made it.",
        count,
        cards=cards,
    )
