"""Makes a policy from its weights."""

import mmap
from ctypes import sizeof
from functools import cache
from pathlib import Path
from typing import Any

import numpy as np
from numpy.typing import NDArray

from lead.bots.decision import FEATURES_VERSION
from lead.bots.network import NETWORKS, Policy
from lead.bots.policy import decide

WEIGHTS = Path(__file__).with_name("weights.npz")

Arrays = dict[str, NDArray[np.floating[Any]]]


def policy_from(arrays: Arrays) -> Policy:
    """A policy from arrays named like `cards.hidden`."""
    # A mapping starts on a page, so that no row straddles cache lines.
    memory = mmap.mmap(-1, sizeof(Policy))
    fields: Any = np.frombuffer(memory, Policy.dtype())
    for network in NETWORKS:
        for layer in fields[network].dtype.names:
            fields[network][layer] = arrays[f"{network}.{layer}"]
    fields["decide"] = decide.address
    return Policy.from_buffer(memory)


def save_arrays(path: Path, arrays: Arrays) -> None:
    np.savez_compressed(path, allow_pickle=False, features_version=FEATURES_VERSION, **arrays)


def load_arrays(path: Path) -> Arrays:
    with np.load(path, allow_pickle=False) as file:
        arrays = dict(file)
    version = arrays.pop("features_version", "unknown")
    if version != FEATURES_VERSION:
        raise ValueError(
            f"{path} was trained on version {version} of the policy's features, "
            f"and this code has version {FEATURES_VERSION}: train it afresh"
        )
    return arrays


@cache
def shipped_arrays() -> Arrays:
    return load_arrays(WEIGHTS)


@cache
def shipped_policy() -> Policy:
    return policy_from(shipped_arrays())
