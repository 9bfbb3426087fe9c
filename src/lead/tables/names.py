"""Goes once nothing imports it."""

from lead.rules.names import is_among, is_same_name

__all__ = ["NAMELESS", "is_among", "is_same_name"]
NAMELESS = ""
