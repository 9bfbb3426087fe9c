"""A digest of each bot's play at each table, which changes only on purpose.

After such a change, `python -m tests.bots.test_signature` writes it again.
"""

import hashlib
from pathlib import Path

import numpy as np
import pytest

import lead
from lead.bots import NAMES, weights
from tests.games import ALL_RULES, play_with, rules_id

SIGNATURE = Path(__file__).with_name("signature.txt")
# The searches get little work, since each comparison of floats is a chance for rounding to tell.
ROLLOUTS = {"expert": 200, "ismcts": 40}


def digest(name, rules):
    bot, moves = lead.bot(name, seed=1, rollouts=ROLLOUTS.get(name)), b""
    for seed in range(2 if name in ROLLOUTS else 20):
        deal = lead.Deal(rules, seed=seed)
        if seed % 2:  # Near the target, the expert plays for the match.
            deal.scores = (27, 25, 12, 20, 3, 26)[: rules.players]
        moves += bytes(play_with(bot, deal).history)
    return hashlib.sha256(moves).hexdigest()[:8]


def signature(name):
    return [f"{name} {rules_id(rules)} {digest(name, rules)}" for rules in ALL_RULES]


def recorded(name):
    return [line for line in SIGNATURE.read_text().splitlines() if line.split()[0] == name]


@pytest.mark.parametrize("name", NAMES)
def test_a_bot_plays_as_it_did(name):
    assert signature(name) == recorded(name)


@pytest.mark.parametrize("name", ["easy", "medium", "expert"])
def test_the_signature_does_not_hang_on_rounding(name, monkeypatch):
    """Processors add up a network's terms in different orders, which moves the last bits."""
    chance = np.random.default_rng(0)
    shaken = weights.policy_from(
        {
            key: array * (1 + 2e-7 * chance.standard_normal(array.shape)) if "." in key else array
            for key, array in weights.shipped_arrays().items()
        }
    )
    for module in ("learned", "rollouts"):
        monkeypatch.setattr(f"lead.bots.{module}.shipped_policy", lambda: shaken)
    assert signature(name) == recorded(name)


if __name__ == "__main__":
    SIGNATURE.write_text("".join(f"{line}\n" for name in NAMES for line in signature(name)))
