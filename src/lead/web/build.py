"""Tells one version of the pages from another."""

import hashlib
from pathlib import Path

_WEB = Path(__file__).parent


def _digest() -> str:
    digest = hashlib.sha256()
    for folder in ("static", "templates"):
        for path in sorted((_WEB / folder).rglob("*.*")):
            digest.update(path.read_bytes())
    return digest.hexdigest()[:12]


BUILD = _digest()
"""Changes with any script, style sheet or template, and so with the socket's declarations."""
