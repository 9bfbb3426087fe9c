"""The choices that a table makes, and the phases of a deal."""

import unicodedata
from dataclasses import dataclass
from enum import StrEnum

from lead.phrases import _
from lead.rules.errors import quoted, whole_number

PACK_SIZE = 52
MIN_PLAYERS = 3
MAX_PLAYERS = 6
MAX_TARGET = 1000


class Variant(StrEnum):
    SEPARATE = "separate"
    TEAM = "team"
    ORIGINAL = "original"

    @classmethod
    def _missing_(cls, value: object) -> "Variant":
        for variant in cls:
            if variant == unicodedata.normalize("NFKC", str(value)).strip().rstrip(".").lower():
                return variant
        # Translators: the three variants are as a record spells them, and stay in English.
        problem = _("The variant must be separate, team or original, not {value}")
        raise ValueError(problem.format(value=quoted(value)))


class Phase(StrEnum):
    AUCTION = "auction"
    TRUMPS = "trumps"
    CALL = "call"
    PLAY = "play"
    OVER = "over"


# The kernel knows these by their positions.
VARIANTS = tuple(Variant)
PHASES = tuple(Phase)


@dataclass(frozen=True, slots=True, init=False, repr=False)
class Rules:
    """How many play, which variant, and the score that wins."""

    players: int = 4
    variant: Variant = Variant.SEPARATE
    target: int = 30

    def __init__(self, players: int = 4, variant: str = "separate", target: int = 30) -> None:
        self._set(players, variant, target)

    def __post_init__(self) -> None:
        """msgspec builds stored rules without `__init__`, and then calls this."""
        self._set(self.players, self.variant, self.target)

    def _set(self, players: int, variant: str, target: int) -> None:
        players = whole_number(players, _("The number of players"), MIN_PLAYERS, MAX_PLAYERS)
        object.__setattr__(self, "players", players)
        object.__setattr__(self, "variant", Variant(variant))
        object.__setattr__(self, "target", whole_number(target, _("The target"), 1, MAX_TARGET))

    @property
    def hand_size(self) -> int:
        """The cards that each player gets, and so the tricks in a deal."""
        return PACK_SIZE // self.players

    @property
    def leftover_count(self) -> int:
        return PACK_SIZE % self.players

    def seat(self, value: int, what: str = "A seat") -> int:
        """`value`, checked to be a seat at this table."""
        return whole_number(value, what, 0, self.players - 1)

    def __repr__(self) -> str:
        return f"Rules(players={self.players}, variant='{self.variant}', target={self.target})"


DEFAULT_RULES = Rules()
