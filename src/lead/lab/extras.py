"""Moved to `lead.lab`."""

from lead.lab import needs_extra

__all__ = ["needs_extra"]
