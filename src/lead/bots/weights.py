"""Makes a policy from its weights."""

import mmap
from ctypes import sizeof
from functools import cache
from pathlib import Path
from typing import Any

import numpy as np
from numpy.typing import NDArray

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


@cache
def shipped_arrays() -> Arrays:
    with np.load(WEIGHTS, allow_pickle=False) as file:
        return dict(file)


@cache
def shipped_policy() -> Policy:
    return policy_from(shipped_arrays())
