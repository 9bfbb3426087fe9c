"""A small network that learns Lead by playing itself on the batched environment, in plain NumPy.

Train it for a minute:  python examples/learner.py
Then measure it:        lead arena examples/learner.py:Learner timid
"""

import argparse
import time
from functools import cache
from pathlib import Path

import numpy as np

from lead import Rules
from lead.lab.batch import Batch
from lead.lab.observation import fields, observe

WEIGHTS = Path(__file__).with_suffix(".npz")
TABLES, STEPS, MINIBATCH, HIDDEN = 128, 256, 512, 32
RATE, CURIOSITY = 0.002, 0.15

# One network scores every move, so what it learns about one suit holds for the others.
SUIT_OF_MOVE = np.r_[np.arange(52) // 13, np.arange(4), np.zeros(18, int)]
KIND_OF_MOVE = np.r_[np.arange(52) % 13, np.full(4, 13), np.arange(14, 32)]
KINDS = np.c_[np.tri(32, 13), np.eye(32, 19, -13)].astype(np.int8)[KIND_OF_MOVE]
OF_SUIT = ("hand", "unseen", "trick", "trumps", "suit_led")
OF_TABLE = ("phase", "leader", "bidder")
FEATURES = 32 + (3 * 13 + 2) + (5 + 2 * 6)


def forward(weights, observations, masks):
    """The chance of playing each move, and the layers that led to it, for the legal moves only."""
    seen, (rows, moves) = fields(observations), masks.nonzero()
    suits = np.dstack([seen[name].reshape(len(seen), 4, -1) for name in OF_SUIT])
    table = np.hstack([seen[name] for name in OF_TABLE])
    inputs = np.hstack([KINDS[moves], suits[rows, SUIT_OF_MOVE[moves]], table[rows]], dtype="f4")
    hidden = np.maximum(inputs @ weights[0], 0)
    scores = np.full(masks.shape, -np.inf, np.float32)
    scores[masks] = hidden @ weights[1]
    odds = np.exp(scores - scores.max(axis=1, keepdims=True))
    return odds / odds.sum(axis=1, keepdims=True), inputs, hidden


def self_play(weights, batch, luck):
    """Decisions from finished deals, each with the margin that its seat went on to get."""
    step, log = batch.reset(), []
    for _ in range(STEPS):
        running = forward(weights, step.observations, step.masks)[0].cumsum(axis=1)
        moves = (running > luck.random((TABLES, 1)) * running[:, -1:]).argmax(axis=1)
        before, step = step, batch.step(moves)
        log.append((before, moves, step))
    points, decisions = np.full_like(step.rewards, np.nan), []
    for before, moves, after in reversed(log):
        points[after.finished] = after.rewards[after.finished]
        margins = points[np.arange(TABLES), before.seats] - points.mean(axis=1)
        keep = ~np.isnan(margins) & (before.masks.sum(axis=1) > 1)
        decisions.append([part[keep] for part in (*before[:2], moves, margins)])
    return [np.concatenate(parts) for parts in zip(*decisions, strict=True)]


def gradients(weights, observations, masks, moves, margins):
    """Uphill: favour the moves that did better than expected, and learn what to expect."""
    chances, inputs, hidden = forward(weights, observations, masks)
    surprise = margins - observations @ weights[2]
    chosen = moves[:, None] == np.arange(masks.shape[1])
    # A move counts for less the likelier it already was, so that the others still get tried.
    merit = surprise - CURIOSITY * np.log(chances[chosen] * masks.sum(axis=1) + 1e-9)
    at_scores = ((chosen - chances) * merit[:, None])[masks]
    at_hidden = np.outer(at_scores, weights[1]) * (hidden > 0)
    return inputs.T @ at_hidden, at_scores @ hidden, surprise @ observations


def train(seconds, rounds, seed=0):
    luck, batch = np.random.default_rng(seed), Batch(Rules(), TABLES, seed)
    shapes = [(FEATURES, HIDDEN), HIDDEN, batch.reset().observations.shape[1]]
    weights = [luck.normal(0, 0.05, shape).astype(np.float32) for shape in shapes]
    means, squares = [w * 0 for w in weights], [w * 0 + 1 for w in weights]
    started, done = time.monotonic(), 0
    while (spent := done / rounds if rounds else (time.monotonic() - started) / seconds) < 1:
        decisions = self_play(weights, batch, luck)
        order = luck.permutation(len(decisions[0]))
        for picks in np.array_split(order, len(order) // MINIBATCH):
            uphill = gradients(weights, *(part[picks] for part in decisions))
            for weight, mean, square, slope in zip(weights, means, squares, uphill, strict=True):
                mean += 0.1 * (slope - mean)  # Adam, slowing down towards the end.
                square += 0.01 * (slope**2 - square)
                weight += RATE * (1 - spent) * mean / np.sqrt(square + 1e-6)
        done += 1
    np.savez(WEIGHTS, *weights)
    print(f"Trained for {done} rounds of {TABLES * STEPS:,} moves, and saved {WEIGHTS}")


@cache
def trained_weights():
    with np.load(WEIGHTS) as saved:
        return list(saved.values())


class Learner:
    def move(self, view):
        mask = np.isin(np.arange(len(KINDS)), view.legal_moves)
        return forward(trained_weights(), observe(view)[None], mask[None])[0].argmax()


if __name__ == "__main__":
    parser = argparse.ArgumentParser(description="Train the learner.")
    parser.add_argument("--seconds", type=float, default=60)
    parser.add_argument("--rounds", type=int, help="train this much instead, the same on every run")
    train(**vars(parser.parse_args()))
