"""Reading what a browser sends: the fields of a form, and the numbers in an address."""

import re
from collections.abc import Iterator, Mapping
from contextlib import contextmanager, suppress
from dataclasses import asdict, replace
from typing import Any

from starlette.requests import Request

from lead.rules.options import DEFAULT_RULES, MAX_PLAYERS, MAX_TARGET, MIN_PLAYERS, Rules
from lead.storage.paging import NEWEST
from lead.text.variants import VARIANT_LINES, VARIANT_NAMES

Fields = Mapping[str, str]
VARIANT_OPTIONS = [
    {"value": variant.value, "label": VARIANT_NAMES[variant], "line": line}
    for variant, line in VARIANT_LINES.items()
]
RULES_OPTIONS = {
    "players": range(MIN_PLAYERS, MAX_PLAYERS + 1),
    "variants": VARIANT_OPTIONS,
    "max_target": MAX_TARGET,
}


class FieldError(ValueError):
    def __init__(self, field: str, reason: str) -> None:
        super().__init__(reason)
        self.field = field


@contextmanager
def blaming(field: str) -> Iterator[None]:
    """Turns the refusal of a value into a `FieldError`."""
    try:
        yield
    except (TypeError, ValueError) as error:
        raise FieldError(field, str(error)) from None


async def form_fields(request: Request) -> dict[str, str]:
    async with request.form(max_files=0) as form:
        return {name: value for name, value in form.items() if isinstance(value, str)}


def read_rules(fields: Fields, rules: Rules = DEFAULT_RULES) -> Rules:
    """`rules`, changed by each field that is named after one of theirs."""
    for name in asdict(rules):
        if name in fields:
            with blaming(name):
                rules = replace(rules, **{name: read_number(fields[name].strip())})
    return rules


def rules_fields(rules: Rules) -> dict[str, str]:
    return {name: str(value) for name, value in asdict(rules).items() if value is not None}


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
