"""The name under which other people see a player."""

from lead.phrases import _
from lead.rules.names import clean_name, is_same_name


def shown_name(typed: str) -> str:
    """A `ValueError` says why it cannot be one."""
    name = clean_name(typed)
    if is_same_name(name, "You"):
        reason = _("Others would take “{name}” to mean themselves. Use another name")
        raise ValueError(reason.format(name=name))
    return name
