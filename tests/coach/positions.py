"""Positions for the coach to speak on."""

from pathlib import Path

import lead
from tests.games import example_deal, play_with

CASES = Path(__file__).parent / "cases"
NAMES = ["Ann", "Bo", "Cy", "Di", "Ed", "Flo"]


def view_after(moves, *options, **named):
    deal = example_deal(moves, *options, **named)
    return deal.view(deal.turn)


def played(rules, level, seed, scores=None):
    deal = lead.Deal(rules, seed=seed)
    deal.scores = scores
    return play_with(lead.bot(level, seed + 1000), deal)


def views(deal):
    return [deal.before(index).view(seat) for index, seat in enumerate(deal.movers)]


def moves(text):
    return [lead.Move.parse(each) for each in text.split()]
