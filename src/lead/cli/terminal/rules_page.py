"""The rules, laid out for a terminal."""

from rich.console import Console
from rich.markdown import Markdown

from lead.text.rulebook import rules_markdown

_READABLE_WIDTH = 88


def show_rules(console: Console) -> None:
    page = Markdown(rules_markdown(), hyperlinks=False)
    console.print(page, width=min(console.width, _READABLE_WIDTH))
