"""Moves in words. The names of cards and suits are in `lead.rules.card_names`."""

from lead.phrases import Phrase, _, pgettext
from lead.rules.moves import Move
from lead.rules.options import Phase


def move_order(move: Move, phase: Phase) -> Phrase:
    """A move as advice, or on a button: `Bid 5`, `Call the ace of spades`."""
    if move.is_pass:
        return pgettext("order", "Pass")
    if move.is_bid:
        return pgettext("order", "Bid {bid}", bid=move.tricks)
    if move.is_trumps:
        return pgettext("order", "Name {suit}", suit=move.words)
    if phase is Phase.CALL:
        return pgettext("order", "Call {card}", card=move.as_object)
    return pgettext("order", "Play {card}", card=move.as_object)


def move_report(move: Move, phase: Phase, name: str) -> Phrase:
    """`Ann bid 5`, `Ann called the ace of spades`."""
    if move.is_pass:
        return _("{name} passed", name=name)
    if move.is_bid:
        return _("{name} bid {bid}", name=name, bid=move.tricks)
    if move.is_trumps:
        return _("{name} named {suit} as trumps", name=name, suit=move.words)
    if phase is Phase.CALL:
        return _("{name} called {card}", name=name, card=move.as_object)
    return _("{name} played {card}", name=name, card=move.as_object)


def occasion(phase: Phase, trick: int) -> Phrase:
    """When in a deal a move is made, as a heading. Tricks count from 1."""
    if phase is Phase.AUCTION:
        return pgettext("phase", "Auction")
    if phase is Phase.TRUMPS:
        return pgettext("phase", "Trumps")
    if phase is Phase.CALL:
        return pgettext("phase", "Call")
    return _("Trick {number}", number=trick)


def move_label(move: Move) -> str:
    """A move as an item of a list."""
    if move.is_pass:
        return _("passing")
    if move.is_bid:
        return _("bidding {bid}", bid=move.tricks)
    return move.label if move.is_card else move.words
