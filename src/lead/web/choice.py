"""What a person chooses for a new table: read from a form, and remembered in a cookie."""

from collections.abc import Sequence
from contextlib import suppress
from dataclasses import dataclass, replace
from typing import Self
from urllib.parse import parse_qsl, quote, unquote, urlencode

from starlette.responses import Response

from lead.bots import LEVELS
from lead.phrases import _
from lead.players.names import shown_name
from lead.rules.errors import quoted
from lead.rules.options import DEFAULT_RULES, Rules, Variant
from lead.web.forms import FieldError, Fields, blaming, read_rules, rules_fields
from lead.web.visit import Visit

COOKIE = "lead_choice"


@dataclass(frozen=True)
class TableChoice:
    """`is_first` holds until its owner has chosen something or played."""

    rules: Rules
    level: str
    name: str = ""
    hints: bool = False
    is_first: bool = False

    @property
    def fields(self) -> dict[str, str]:
        hints = "on" if self.hints else ""
        return rules_fields(self.rules) | {"level": self.level, "name": self.name, "hints": hints}

    def changed(self, fields: Fields, levels: Sequence[str]) -> Self:
        """A field that is left out stays as it is. A wrong one raises `FieldError`."""
        given = self.fields | {name: text.strip() for name, text in fields.items()}
        with blaming("name"):
            name = given["name"] and shown_name(given["name"])
        rules, level = read_rules(given), _level(given["level"], levels)
        return type(self)(rules, level, name, bool(given["hints"]))


def read_choice(visit: Visit, fields: Fields) -> TableChoice:
    """A whole form: what it leaves out has its default."""
    usual = TableChoice(DEFAULT_RULES, visit.services.default_level)
    return usual.changed(fields, visit.registry.bot_pool.levels)


def changed_choice(visit: Visit, fields: Fields) -> TableChoice:
    return remembered_choice(visit).changed(fields, visit.registry.bot_pool.levels)


def remembered_choice(visit: Visit) -> TableChoice:
    """Whatever no longer makes sense, such as a guest bot that has gone, has its default."""
    fields = dict(parse_qsl(unquote(visit.request.cookies.get(COOKIE, ""))))
    games = visit.registry.games
    latest = games.latest_listing(visit.player)
    is_first = not fields and not latest
    if is_first:
        fields = {"variant": Variant.TEAM, "level": LEVELS[0]}
    elif latest:
        # Someone who has only ever joined tables, or has a new device, knows that game.
        fields = {"variant": latest.rules.variant, "level": latest.level} | fields
    if visit.device.name or visit.device.id != visit.player:
        # Otherwise a released cookie may be all that has it.
        fields["name"] = visit.device.name
    if visit.services.default_level not in LEVELS:
        # The host started the server in order to play this bot.
        fields.pop("level", None)
    choice = read_choice(visit, {})
    for field in fields.keys() & choice.fields.keys():
        with suppress(FieldError):
            choice = choice.changed({field: fields[field]}, visit.registry.bot_pool.levels)
    return replace(choice, is_first=is_first)


def remember_choice(visit: Visit, choice: TableChoice, response: Response) -> Response:
    """All but the name, which is kept with the player."""
    fields = {name: value for name, value in choice.fields.items() if value and name != "name"}
    return visit.with_cookie(response, COOKIE, quote(urlencode(fields), safe=""))


def _level(text: str, levels: Sequence[str]) -> str:
    for level in levels:
        if level.casefold() == text.casefold():
            return level
    reason = _("The bots’ level must be one of {levels}, not {typed}")
    raise FieldError("level", reason.format(levels=", ".join(levels), typed=quoted(text)))
