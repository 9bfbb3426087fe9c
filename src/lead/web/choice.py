"""What a person chooses for a new table: read from the form, and remembered in a cookie."""

from collections.abc import Callable, Mapping, Sequence
from typing import NamedTuple, Self, TypeVar
from urllib.parse import parse_qsl, quote, unquote, urlencode

from starlette.responses import Response

from lead.bots import LEVELS
from lead.rulebook import VARIANT_LINES
from lead.rules.errors import quoted
from lead.rules.names import clean_name
from lead.rules.options import Rules, Variant
from lead.tables.names import NAMELESS
from lead.web.forms import FieldError, blaming, read_number
from lead.web.visit import Visit

COOKIE = "lead_choice"
VARIANT_OPTIONS = [
    {"value": variant.value, "label": variant.capitalize(), "line": line}
    for variant, line in VARIANT_LINES.items()
]
T = TypeVar("T")


class Choice(NamedTuple):
    name: str
    players: int
    variant: Variant
    target: int
    level: str
    hints: bool

    @property
    def rules(self) -> Rules:
        return Rules(self.players, self.variant, self.target)

    @classmethod
    def read(cls, fields: Mapping[str, str], levels: Sequence[str], default_level: str) -> Self:
        """A field that is left out has its default. A wrong one raises `FieldError`."""

        def field(name: str, default: T, read: Callable[[str], T]) -> T:
            with blaming(name):
                return read(fields[name].strip()) if name in fields else default

        usual = Rules()
        return cls(
            name=field("name", "", lambda text: text and clean_name(text)),
            players=field("players", usual.players, lambda text: Rules(read_number(text)).players),
            variant=field("variant", usual.variant, Variant),
            target=field(
                "target", usual.target, lambda text: Rules(target=read_number(text)).target
            ),
            level=field("level", default_level, lambda text: _level(text, levels)),
            hints=bool(fields.get("hints")),
        )


def read_choice(visit: Visit, fields: Mapping[str, str]) -> Choice:
    return Choice.read(fields, visit.registry.bot_pool.levels, visit.services.default_level)


def remembered_choice(visit: Visit) -> Choice:
    """Whatever in the cookie no longer makes sense, such as a guest bot, has its default."""
    fields = dict(parse_qsl(unquote(visit.request.cookies.get(COOKIE, ""))))
    if visit.services.default_level not in LEVELS:
        # The host started the server in order to play this bot.
        fields.pop("level", None)
    while True:
        try:
            choice = read_choice(visit, fields)
        except FieldError as error:
            del fields[error.field]
        else:
            return choice._replace(name=choice.name or _last_name(visit))


def remember_choice(visit: Visit, choice: Choice, response: Response) -> Response:
    fields = {name: value for name, value in choice._asdict().items() if value}
    return visit.with_cookie(response, COOKIE, quote(urlencode(fields), safe=""))


def _last_name(visit: Visit) -> str:
    """Someone who has only ever joined tables typed their name there."""
    latest = visit.registry.games.latest_listing(visit.player)
    name = latest.names[latest.seat] if latest else ""
    return "" if name == NAMELESS else name


def _level(text: str, levels: Sequence[str]) -> str:
    for level in levels:
        if level.casefold() == text.casefold():
            return level
    raise ValueError(f"The bots' level must be one of {', '.join(levels)}, not {quoted(text)}")
