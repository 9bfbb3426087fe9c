"""Steps a second of the environments, beside RLCard's bridge, on one core.

Every step makes a random legal move and builds the next observation and legal moves. Choosing the
move and starting new deals are timed too.
"""

import random
import time
from collections.abc import Callable
from functools import partial

import rlcard

from lead import Rules
from lead.lab import pettingzoo
from lead.lab.batch import Batch

ROUNDS = 5
SECONDS_A_ROUND = 0.4
BATCH_SIZES = (1, 64, 1024, 4096, 16_384)

Work = Callable[[], int]
"""Does a little, and returns the steps that it made."""


def rlcard_bridge() -> Work:
    env, luck = rlcard.make("bridge", config={"seed": 1}), random.Random(1)

    def work() -> int:
        steps, (state, _) = 0, env.reset()
        while not env.is_over():
            state, _ = env.step(luck.choice(state["raw_legal_actions"]))
            steps += 1
        env.get_payoffs()
        return steps

    return work


def lead_pettingzoo() -> Work:
    env, luck = pettingzoo.env(), random.Random(1)
    env.reset(seed=1)

    def work() -> int:
        env.reset()
        steps = 0
        for _ in env.agent_iter():
            seen, _, terminated, truncated, _ = env.last()
            if terminated or truncated:
                env.step(None)
            else:
                env.step(luck.choice(seen["action_mask"].nonzero()[0].tolist()))
                steps += 1
        return steps

    return work


def lead_batch(size: int) -> Work:
    batch = Batch(Rules(), size, seed=1)

    def work() -> int:
        calls = 64  # About a deal, so that every phase counts.
        for _ in range(calls):
            batch.step(batch.random_moves())
        return calls * size

    return work


def steps_a_second(work: Work) -> float:
    steps, started = 0, time.process_time()
    while (seconds := time.process_time() - started) < SECONDS_A_ROUND:
        steps += work()
    return steps / seconds


def main() -> None:
    makers = {"RLCard bridge": rlcard_bridge, "Lead, PettingZoo": lead_pettingzoo}
    makers |= {f"Lead, batch of {size:,}": partial(lead_batch, size) for size in BATCH_SIZES}
    works = {name: make() for name, make in makers.items()}
    for work in works.values():
        work()
    # In turns, so that a change in the machine's speed falls on all alike.
    rounds = [[steps_a_second(work) for work in works.values()] for _ in range(ROUNDS)]
    medians = [sorted(rates)[ROUNDS // 2] for rates in zip(*rounds, strict=True)]
    print(f"{'Environment':<24}{'Steps a second':>16}{'× RLCard':>10}")
    for name, rate in zip(works, medians, strict=True):
        print(f"{name:<24}{rate:>16,.0f}{rate / medians[0]:>10,.1f}")


if __name__ == "__main__":
    main()
