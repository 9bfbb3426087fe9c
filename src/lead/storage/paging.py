"""Lists that are read a page at a time, newest first, however long they grow."""

from collections.abc import Callable, Sequence
from typing import Generic, NamedTuple, TypeVar

from lead.storage.database import Database

T = TypeVar("T")

PAGE_LENGTH = 20
NEWEST = 2**63 - 1


class Page(NamedTuple, Generic[T]):
    """`older` is the `before` that gives the next page, if there is one."""

    listings: list[T]
    older: int | None


def read_page(
    database: Database,
    query: str,
    values: Sequence[object],
    listing: Callable[..., T],
    before: int,
    length: int = PAGE_LENGTH,
) -> Page[T]:
    """`query` ends in a condition, and selects `position` and then the arguments of `listing`."""
    query += " AND position < ? ORDER BY position DESC LIMIT ?"
    rows = database.read(query, *values, before, length + 1)
    older = rows[length - 1][0] if len(rows) > length else None
    return Page([listing(*fields) for _, *fields in rows[:length]], older)
