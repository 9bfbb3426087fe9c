"""The host is whoever can write to the data folder. They show it by a file named after a token."""

import time
from contextlib import suppress
from pathlib import Path

from lead.service.codes import hash_of, new_long_code

TOKEN_MINUTES = 10
_SUFFIX = ".host-token"


def new_host_token(folder: Path) -> str:
    """It works once. An `OSError` means that the folder is not ours to write to."""
    for file in folder.glob(f"*{_SUFFIX}"):
        if not _is_fresh(file):
            file.unlink(missing_ok=True)
    token = new_long_code()
    _file(folder, token).touch(mode=0o600)
    return token


def host_link(url: str, token: str, *, at_once: bool = False) -> str:
    """Its page asks for a tap, unless `at_once`. Browsers keep what follows a `#` to themselves."""
    return f"{url.rstrip('/')}/host{'?at-once' if at_once else ''}#{token}"


def opening_link(folder: Path, url: str) -> str:
    """For the browser that `lead` opens. On a full disk it still leads to the home page."""
    try:
        return host_link(url, new_host_token(folder), at_once=True)
    except OSError:
        return url


def use_host_token(folder: Path, token: str) -> bool:
    file = _file(folder, token)
    is_fresh = _is_fresh(file)
    with suppress(OSError):
        file.unlink()
        return is_fresh
    return False


def _file(folder: Path, token: str) -> Path:
    return folder / f"{hash_of(token)}{_SUFFIX}"


def _is_fresh(file: Path) -> bool:
    with suppress(OSError):
        return time.time() - file.stat().st_mtime < TOKEN_MINUTES * 60
    return False
