"""A bot from one of our names, from `file.py:Class` or from `module:Class`.

The last two run the code that they name, so they may come only from the command line.
"""

import hashlib
import importlib
import inspect
import secrets
import sys
import threading
import traceback
from collections.abc import Callable
from dataclasses import dataclass, field
from functools import cached_property
from pathlib import Path
from types import ModuleType
from typing import Any

from lead.bots import NAMES, Bot, bot
from lead.rules.errors import quoted

_FORMS = "file.py:Class or module:Class"
_SEED_BITS = 31  # Every generator that a bot might use accepts such a seed.
_loading = threading.RLock()


class BotError(ValueError):
    """A bot that cannot be found, loaded or built."""


class BotMaker:
    """Makes fresh instances of one bot, also after it is pickled and sent to another process."""

    name: str
    """Short, for people: one of our names, or the name of the class."""

    @property
    def takes_rollouts(self) -> bool:
        raise NotImplementedError

    def make(self, seed: int | None = None, rollouts: int | None = None) -> Bot:
        """A new instance. It is given `seed` and `rollouts` only if it takes them."""
        raise NotImplementedError


def load_bot(wanted: str | Callable[..., Bot] | BotMaker) -> BotMaker:
    """The maker for a name, `file.py:Class`, `module:Class` or a class; or a `BotError`."""
    if isinstance(wanted, BotMaker):
        return wanted
    if isinstance(wanted, str):
        if (name := wanted.strip().lower()) in NAMES:
            return _BuiltInMaker(name)
        maker = _named_class(wanted.strip())
    elif callable(wanted):
        maker = _ClassMaker(getattr(wanted, "__name__", type(wanted).__name__), wanted)
    else:
        raise TypeError(f"Give a bot's name, or its class (not an instance), not {quoted(wanted)}")
    maker.check()
    return maker


@dataclass
class _BuiltInMaker(BotMaker):
    name: str

    @property
    def takes_rollouts(self) -> bool:
        return self.name in ("expert", "ismcts")

    def make(self, seed: int | None = None, rollouts: int | None = None) -> Bot:
        return bot(self.name, seed, rollouts)


@dataclass(frozen=True)
class _Code:
    """A module to import by name, or else a file's text, for machines that lack the file."""

    name: str
    folder: str
    """Not a `Path`, which another operating system cannot unpickle."""
    source: bytes | None = field(default=None, repr=False)

    def module(self) -> ModuleType:
        with _loading:
            # Last, so that a neighbour called random.py cannot replace the standard one.
            if self.folder not in sys.path:
                sys.path.append(self.folder)
            try:
                if self.source is None:
                    return importlib.import_module(self.name)
                return self._run(self.source)
            except (Exception, SystemExit) as error:
                raise BotError(f"Cannot load {self.name}: {_cause(error)}") from error

    def _run(self, source: bytes) -> ModuleType:
        path = Path(self.folder, self.name)
        key = f"_lead_bot_{hashlib.sha256(bytes(path) + source).hexdigest()[:16]}"
        if key not in sys.modules:
            module = sys.modules[key] = ModuleType(key)
            module.__file__ = str(path)
            try:
                exec(compile(source, path, "exec"), vars(module))
            except BaseException:
                del sys.modules[key]
                raise
        return sys.modules[key]


@dataclass
class _ClassMaker(BotMaker):
    name: str
    origin: _Code | Callable[..., Bot]

    @cached_property
    def _build(self) -> Any:
        if not isinstance(self.origin, _Code):
            return self.origin
        module = self.origin.module()
        if not hasattr(module, self.name):
            raise BotError(f"{self.origin.name} has no {quoted(self.name)}. {_bots_in(module)}")
        return getattr(module, self.name)

    @cached_property
    def _signature(self) -> inspect.Signature:
        try:
            return inspect.signature(self._build)
        except ValueError:  # A class written in C need not have one.
            return inspect.Signature()

    @property
    def takes_rollouts(self) -> bool:
        return "rollouts" in self._signature.parameters

    def check(self) -> None:
        if not callable(self._build):
            raise BotError(f"{self.name} is not a class: name the class, not an instance")
        if isinstance(self._build, type) and not hasattr(self._build, "move"):
            raise BotError(f"{self.name} is not a bot: it has no method move(view)")
        try:
            self._signature.bind(**self._arguments(0, None))
        except TypeError as error:
            needs = "A bot is built with no arguments, or with seed"
            raise BotError(f"Cannot build {self.name}: {error}. {needs}") from None

    def make(self, seed: int | None = None, rollouts: int | None = None) -> Bot:
        seed = secrets.randbits(_SEED_BITS) if seed is None else seed % 2**_SEED_BITS
        build, arguments = self._build, self._arguments(seed, rollouts)
        try:
            made: Bot = build(**arguments)
        except (Exception, SystemExit) as error:
            raise BotError(f"Cannot build {self.name}: {_cause(error)}") from error
        if not callable(getattr(made, "move", None)):
            raise BotError(f"{self.name} is not a bot: it has no method move(view)")
        return made

    def _arguments(self, seed: int, rollouts: int | None) -> dict[str, int]:
        offered = {"seed": seed, "rollouts": rollouts}
        taken = self._signature.parameters
        return {name: n for name, n in offered.items() if name in taken and n is not None}

    def __reduce__(self) -> tuple[Any, ...]:
        return _ClassMaker, (self.name, self.origin)


def _named_class(text: str) -> _ClassMaker:
    place, _, name = (part.strip() for part in text.rpartition(":"))
    if text.lower().endswith(".py"):
        found = _bots_in(_file(text).module())
        raise BotError(f"Name the class too, as in {text}:MyBot. {found}")
    if not place or not name.isidentifier():
        names = ", ".join(NAMES)
        raise BotError(f"There is no bot {quoted(text)}: choose from {names}, or give {_FORMS}")
    if place.lower().endswith(".py"):
        return _ClassMaker(name, _file(place))
    if Path(f"{place}.py").is_file() and "." not in Path(place).name:
        return _ClassMaker(name, _file(f"{place}.py"))
    return _ClassMaker(name, _Code(place, str(Path.cwd())))


def _file(text: str) -> _Code:
    try:
        path = Path(text).expanduser().resolve()
        return _Code(path.name, str(path.parent), path.read_bytes())
    except (OSError, ValueError, RuntimeError) as error:
        raise BotError(f"Cannot read {text!r}: {getattr(error, 'strerror', error)}") from None


def _bots_in(module: ModuleType) -> str:
    classes = [(name, value) for name, value in vars(module).items() if isinstance(value, type)]
    names = ", ".join(name for name, value in classes if hasattr(value, "move"))
    return f"Its bots: {names}" if names else "It has no class with a method move(view)"


def _cause(error: BaseException) -> str:
    """The error and the last line of the bot's own code that led to it, on one line."""
    frames = traceback.extract_tb(error.__traceback__)
    ours = (__file__, importlib.__file__, "<frozen")
    theirs = [frame for frame in frames if not frame.filename.startswith(ours)]
    own = [frame for frame in theirs if frame.filename == theirs[0].filename]
    where = f" ({Path(own[-1].filename).name}, line {own[-1].lineno})" if own else ""
    return f"{type(error).__name__}: {error}{where}"
