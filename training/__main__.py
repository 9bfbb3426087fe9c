"""Train the policy from nothing: `python -m training`. Run it again to resume."""

from concurrent.futures import ThreadPoolExecutor
from pathlib import Path
from typing import Annotated, Any

import numpy as np
import typer
from numpy.typing import NDArray
from rich.progress import Progress

from lead.bots.network import Policy
from lead.bots.weights import WEIGHTS, policy_from, save_arrays
from lead.rules.chance import Generator
from lead.rules.options import VARIANTS, Rules
from lead.rules.state import State, blank_state
from training import checkpoints, match_odds
from training.checkpoints import Learners
from training.learner import StepSettings, learn, new_learner
from training.self_play import Example, fill_with_examples

SEED = 0
ROUNDS = 2500
CHECKPOINT_EVERY = 50
THREADS = 2
STEPS_A_ROUND = 8
BATCH = {"cards": 2048, "contract": 1024}
TABLE_SIZES = (3, 4, 4, 5, 6)  # Four is the usual table.

# From the first round to the last, in a straight line. Temperatures are in points.
SCHEDULES = {
    "cards": (StepSettings(5e-3, 0.12, 0.3), StepSettings(0, 0.04, 0.1)),
    "contract": (StepSettings(5e-3, 0.35, 0.3), StepSettings(0, 0.12, 0.05)),
}


def _arrays(learners: Learners) -> dict[str, NDArray[Any]]:
    return {
        f"{network}.{name}": np.asarray(layer)
        for network, learner in learners.items()
        for name, layer in learner.layers.items()
    }


def _examples(policy: Policy, number: int) -> dict[str, NDArray[np.void]]:
    tables = [blank_state(Rules(size, variant)) for size in TABLE_SIZES for variant in VARIANTS]
    blanks = np.frombuffer(b"".join(map(bytes, tables)), State.dtype()).copy()
    examples = {name: np.zeros(STEPS_A_ROUND * BATCH[name], Example.dtype()) for name in BATCH}

    def fill(part: int) -> None:
        shares = (np.split(array, THREADS)[part] for array in examples.values())
        fill_with_examples(policy, blanks, Generator.seeded(SEED, number, part), *shares)

    with ThreadPoolExecutor(THREADS) as pool:
        list(pool.map(fill, range(THREADS)))
    return examples


def _round(learners: Learners, number: int, progress: float) -> None:
    shuffler = np.random.default_rng([SEED, number])
    for name, examples in _examples(policy_from(_arrays(learners)), number).items():
        first, last = SCHEDULES[name]
        settings = StepSettings(*(a + (b - a) * progress for a, b in zip(first, last, strict=True)))
        batches = examples[shuffler.permutation(len(examples))].reshape(STEPS_A_ROUND, -1)
        learners[name] = learn(learners[name], batches, settings)


def train(
    rounds: Annotated[int, typer.Option(min=1, help="Rounds of self-play.")] = ROUNDS,
    output: Annotated[Path, typer.Option(help="Where the weights go.")] = WEIGHTS,
    folder: Annotated[Path, typer.Option(help="For checkpoints.")] = Path("training/checkpoints"),
) -> None:
    """Train the bots' policy by self-play."""
    shapes, generator = Policy.dtype(), np.random.default_rng(SEED)
    learners = {name: new_learner(shapes[name], generator) for name in BATCH}
    checkpoint, done = folder / f"{rounds}-rounds.npz", 0
    if checkpoint.exists():
        learners, done = checkpoints.restore(checkpoint, learners)
        print(f"Resuming after round {done} of {rounds}; delete {checkpoint} to start afresh.")
    with Progress() as progress:
        bar = progress.add_task("Self-play", total=rounds, completed=done)
        for number in range(done, rounds):
            _round(learners, number, number / rounds)
            if (number + 1) % CHECKPOINT_EVERY == 0:
                checkpoints.save(checkpoint, learners, number + 1)
            progress.advance(bar)
    weights: dict[str, Any] = {k: v.astype(np.float16) for k, v in _arrays(learners).items()}
    weights["match"] = match_odds.fit(policy_from(weights), SEED)
    save_arrays(output, weights)
    checkpoint.unlink(missing_ok=True)
    print(f"Wrote {output} ({output.stat().st_size / 1e6:.1f} MB).")


if __name__ == "__main__":
    typer.run(train)
