"""Saves and restores the learners, so that training can be stopped at any time."""

from pathlib import Path

import jax
import numpy as np

from training.learner import Learner

Learners = dict[str, Learner]


def save(path: Path, learners: Learners, rounds_done: int) -> None:
    path.parent.mkdir(parents=True, exist_ok=True)
    draft = path.with_suffix(".draft.npz")
    np.savez(draft, *jax.tree.leaves(learners), rounds_done=rounds_done)
    draft.replace(path)


def restore(path: Path, like: Learners) -> tuple[Learners, int]:
    structure = jax.tree.structure(like)
    with np.load(path) as file:
        leaves = [file[f"arr_{index}"] for index in range(structure.num_leaves)]
        return jax.tree.unflatten(structure, leaves), int(file["rounds_done"])
