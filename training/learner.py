"""Gradient steps for one network, in JAX."""

from typing import Any, NamedTuple

import jax
import jax.numpy as jnp
import numpy as np
import optax
from numpy.typing import NDArray

Layers = dict[str, Any]

_ADAM = optax.chain(optax.clip_by_global_norm(1.0), optax.scale_by_adam(b2=0.99))
WEIGHT_DECAY = 0.01


class StepSettings(NamedTuple):
    rate: float
    temperature: float
    regression: float


class TrainingState(NamedTuple):
    layers: Layers
    optimiser: Any


def new_learner(shapes: np.dtype[Any], generator: np.random.Generator) -> TrainingState:
    """The tables start at zero, so the rows that no feature ever picks cost nothing to ship."""
    layers = {name: np.zeros(shapes[name].shape, np.float32) for name in shapes.names or ()}
    for name, scale in ("bias", 0.1), ("hidden", len(layers["hidden"]) ** -0.5), ("output", 0.3):
        layers[name] = generator.normal(0, scale, layers[name].shape).astype(np.float32)
    return TrainingState(layers, _ADAM.init(layers))


def _summed_rows(tables: Any, picks: Any) -> Any:
    return sum(tables[table][picks[..., table]] for table in range(len(tables)))


def scores(layers: Layers, context: Any, features: Any) -> Any:
    """What `lead.bots.network.evaluate` computes, for a batch, in a form with gradients."""
    shared = layers["bias"] + _summed_rows(layers["context"], context)
    first = jax.nn.relu(shared[:, None] + _summed_rows(layers["move"], features))
    return jax.nn.relu(first @ layers["hidden"] + layers["hidden_bias"]) @ layers["output"]


def _loss(layers: Layers, batch: dict[str, Any], settings: StepSettings) -> Any:
    """Less the policy's expected value and entropy, which is least at score = value / temperature.

    That has no gradient for a move that is never played, so regression goes with it.
    """
    temperature = settings.temperature
    values, count = batch["values"], batch["count"][:, None]
    tried = jnp.arange(values.shape[1]) < count
    logits = scores(layers, batch["context"], batch["features"])
    log_chances = jax.nn.log_softmax(jnp.where(tried, logits, -1e9))
    gain = jnp.exp(log_chances) * (values - temperature * log_chances)
    error = jnp.where(tried, values - temperature * logits, 0)
    error = jnp.where(tried, error - error.sum(1, keepdims=True) / count, 0)
    return (settings.regression * error**2 - jnp.where(tried, gain, 0)).sum(1).mean()


@jax.jit
def _steps(
    learner: TrainingState, batches: dict[str, Any], settings: StepSettings
) -> TrainingState:
    def step(learner: TrainingState, batch: dict[str, Any]) -> tuple[TrainingState, None]:
        gradients = jax.grad(_loss)(learner.layers, batch, settings)
        updates, optimiser = _ADAM.update(gradients, learner.optimiser)
        layers = jax.tree.map(
            lambda old, update: old - settings.rate * (update + WEIGHT_DECAY * old),
            learner.layers,
            updates,
        )
        return TrainingState(layers, optimiser), None

    return jax.lax.scan(step, learner, batches)[0]


def learn(
    learner: TrainingState, batches: NDArray[np.void], settings: StepSettings
) -> TrainingState:
    """One step for each row of examples."""
    fields = {name: np.ascontiguousarray(batches[name]) for name in batches.dtype.names or ()}
    return _steps(learner, fields, settings)
