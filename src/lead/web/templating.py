"""The templates' environment, and the names that every template may use."""

from datetime import UTC, datetime
from functools import cache
from pathlib import Path

import jinja2
from markupsafe import Markup

from lead import phrases
from lead.rules.moves import Move
from lead.rules.names import MAX_NAME_LENGTH
from lead.service import limits
from lead.text.languages import Language
from lead.text.variants import VARIANT_NAMES
from lead.web.assets import address_of
from lead.web.build import BUILD

THEME_COLOUR = "#0b1917"


@cache
def templates_for(base: str, language: Language) -> jinja2.Environment:
    """Whatever phrase a template prints comes out in `language`."""

    def translated(value: object) -> object:
        is_phrase = isinstance(value, phrases.Phrase)
        return Markup().join(language.pieces(value)) if is_phrase else value

    templates = jinja2.Environment(
        loader=jinja2.FileSystemLoader(Path(__file__).parent / "templates"),
        autoescape=True,
        finalize=translated,
        undefined=jinja2.StrictUndefined,
        trim_blocks=True,
        lstrip_blocks=True,
    )
    # Each keeps a right-to-left name from reordering the sentence around it. An attribute or a
    # title can hold only the second.
    templates.filters["bdi"] = lambda name: Markup("<bdi>{}</bdi>").format(translated(name))
    templates.filters["isolate"] = lambda name: f"\u2068{language.say(name)}\u2069"
    templates.filters["moment"] = lambda seconds: datetime.fromtimestamp(seconds, UTC)
    # Globals rather than context, so that imported macros see them too.
    templates.globals.update(
        _=phrases._,
        ngettext=phrases.ngettext,
        pgettext=phrases.pgettext,
        listed=phrases.listed,
        language=language,
        variant_names=VARIANT_NAMES,
        Move=Move,
        theme_colour=THEME_COLOUR,
        build=BUILD,
        base=base,
        url=lambda path: f"{base}/{path.lstrip('/')}",
        static=lambda name: base + address_of(name),
        styles=lambda *names: Markup('<link rel="stylesheet" href="{}">').format(
            base + address_of(*(f"css/{name}.css" for name in names))
        ),
        max_name_length=MAX_NAME_LENGTH,
        max_chat_length=limits.CHAT_LENGTH,
    )
    return templates
