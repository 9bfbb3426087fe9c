"""For bot authors: the arena, simulation and the standard environments."""

from collections.abc import Iterator
from contextlib import contextmanager


@contextmanager
def needs_extra(extra: str) -> Iterator[None]:
    """Wrap the imports that come with one of the distribution's extras."""
    try:
        yield
    except ModuleNotFoundError as error:
        command = f'pip install "lead-card-game[{extra}]"'
        message = f"This needs {error.name}, which is not installed. Run: {command}"
        raise ModuleNotFoundError(message, name=error.name) from error
