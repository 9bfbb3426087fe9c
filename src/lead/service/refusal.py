"""How the server says no."""

from typing import Literal

Cause = Literal["stale", "illegal", "denied", "unreadable", "limit", "storage", "damaged"]


class Refusal(Exception):
    """Something was not done, and nothing has changed. The text is for the person who asked."""

    def __init__(self, reason: str, cause: Cause = "denied") -> None:
        super().__init__(reason)
        self.cause: Cause = cause


def refuse_if(objection: str | None) -> None:
    if objection is not None:
        raise Refusal(objection)
