"""Compiled code checks no index, so nothing that a caller can set may size or steer it."""

import dataclasses
import random
from contextlib import suppress

import pytest

import lead
from lead.lab.batch import Batch
from lead.lab.observation import observe, observe_seat
from tests.games import ALL_RULES, example_deal, random_deal


@pytest.mark.parametrize(
    ("make", "name", "value"),
    [
        (lambda: Batch(lead.Rules(6), 64), "size", 16),
        (lambda: Batch(lead.Rules(6), 64), "rules", lead.Rules(3)),
        (lambda: lead.Deal(lead.Rules(6)), "rules", lead.Rules(3)),
        (lambda: lead.Deal().view(0), "rules", lead.Rules(3)),
        (lead.Rules, "players", 60),
    ],
)
def test_what_compiled_code_trusts_cannot_be_set(make, name, value):
    with pytest.raises(AttributeError):
        setattr(make(), name, value)


@pytest.mark.parametrize("change", [{"rules": lead.Rules(6)}, {"seat": 2}, {"dealer": 1}])
def test_a_view_cannot_be_remade_with_facts_that_do_not_fit(change):
    view = example_deal("6 pass 7 pass 8 pass S AD AS").view(0)
    with pytest.raises(ValueError, match=r"not a hand|do not fit"):
        dataclasses.replace(view, **change)


def test_a_view_with_a_garbled_history_is_refused_or_harmless():
    chance, accepted = random.Random(0), 0
    for seed in range(1200):
        deal = random_deal(ALL_RULES[seed % 12], seed, chance.randrange(1, 72))
        history = bytearray(deal.history)
        history.insert(chance.randrange(len(history) + 1), chance.randrange(90))
        with suppress(ValueError):
            view = dataclasses.replace(deal.view(0), _history=bytes(history))
            accepted += 1
            assert observe(view).min() >= 0
            cards = [card for trick in (*view.past_tricks, view.trick) for card in trick]
            assert all(card.is_card and cards.count(card) == 1 for card in cards)
    assert 0 < accepted < 600


def test_only_a_seat_at_the_table_is_observed():
    with pytest.raises(ValueError, match="seat"):
        observe_seat(lead.Deal(), 5)
