"""Reading what a browser sends: the fields of a form, and the numbers in an address."""

import re
from collections.abc import Iterator
from contextlib import contextmanager, suppress
from typing import Any

from starlette.requests import Request

from lead.storage.paging import NEWEST


class FieldError(ValueError):
    def __init__(self, field: str, reason: str) -> None:
        super().__init__(reason)
        self.field = field


@contextmanager
def blaming(field: str, prefix: str = "") -> Iterator[None]:
    """Turns the refusal of a value into a `FieldError`."""
    try:
        yield
    except (TypeError, ValueError) as error:
        raise FieldError(field, f"{prefix}{error}") from None


async def form_fields(request: Request) -> dict[str, str]:
    async with request.form(max_files=0) as form:
        return {name: value for name, value in form.items() if isinstance(value, str)}


def read_number(text: str) -> Any:
    """Text that is no number is passed on, for `Rules` to refuse in its own words."""
    with suppress(ValueError):
        return int(re.sub(r"[,.\s](?=\d{3}$)", "", text))
    return text


def read_digits(text: str) -> int | None:
    """A number that one of our own pages wrote. Eighteen digits always fit the database."""
    return int(text) if re.fullmatch(r"[0-9]{1,18}", text) else None


def page_before(text: str | None) -> int:
    """Where a link to older entries says that a list goes on, or else its start."""
    return read_digits(text or "") or NEWEST
