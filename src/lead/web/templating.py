"""The templates' environment, and the names that every template may use."""

from pathlib import Path

import jinja2

from lead.rules.names import MAX_NAME_LENGTH
from lead.service import limits


def prepare_templates(base: str) -> jinja2.Environment:
    templates = jinja2.Environment(
        loader=jinja2.FileSystemLoader(Path(__file__).parent / "templates"),
        autoescape=True,
        undefined=jinja2.StrictUndefined,
        trim_blocks=True,
        lstrip_blocks=True,
    )
    # Keeps a right-to-left name from reordering the sentence around it, where <bdi> cannot.
    templates.filters["isolate"] = "\u2068{}\u2069".format
    # Globals rather than context, so that imported macros see them too.
    templates.globals.update(
        base=base,
        url=lambda path: f"{base}/{path.lstrip('/')}",
        static=lambda path: f"{base}/static/{path.lstrip('/')}",
        max_name_length=MAX_NAME_LENGTH,
        max_chat_length=limits.CHAT_LENGTH,
    )
    return templates
