"""Moved to `cards`."""

from lead.cli.terminal.cards import plain_table

__all__ = ["plain_table"]
