"""Saves and restores the learners, so that training can be stopped at any time."""

from pathlib import Path

import jax

from lead.bots.weights import load_arrays, save_arrays
from training.learner import TrainingState

Learners = dict[str, TrainingState]


def save(path: Path, learners: Learners, rounds_done: int) -> None:
    path.parent.mkdir(parents=True, exist_ok=True)
    draft = path.with_suffix(".draft.npz")
    leaves = {str(index): leaf for index, leaf in enumerate(jax.tree.leaves(learners))}
    save_arrays(draft, leaves | {"rounds_done": rounds_done})
    draft.replace(path)


def restore(path: Path, like: Learners) -> tuple[Learners, int]:
    structure, arrays = jax.tree.structure(like), load_arrays(path)
    leaves = [arrays[str(index)] for index in range(structure.num_leaves)]
    return jax.tree.unflatten(structure, leaves), int(arrays["rounds_done"])
