"""`lead rules`."""

from lead.cli.options import Ascii


def rules(plain: Ascii = False) -> None:
    """Explain how to play."""
    from lead.cli.terminal.console import open_console
    from lead.cli.terminal.rules_page import show_rules

    show_rules(open_console(plain))
