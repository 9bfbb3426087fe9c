"""From the options of `lead play` to a match, new or saved."""

from dataclasses import dataclass
from pathlib import Path

from lead.bots import DEFAULT_LEVEL, LEVELS, NAMES
from lead.cli.terminal.opponents import CUSTOM
from lead.cli.terminal.replaying import open_record
from lead.cli.terminal.saves import SavedMatch, unfinished
from lead.cli.terminal.scores import standing
from lead.rules.errors import quoted, whole_number
from lead.rules.match import Match
from lead.rules.names import clean_name
from lead.rules.options import Rules
from lead.tables.names import NAMELESS, free_bot_names, is_among


@dataclass(frozen=True, kw_only=True)
class Wishes:
    """The options as given: `None` for one that was left out."""

    players: int | None
    variant: str | None
    target: int | None
    humans: int | None
    names: list[str] | None
    level: str | None
    bot: str | None
    seed: int | None
    resume: bool
    file: Path | None
    deals: int | None
    pace: float
    rollouts: int | None


def chosen_level(wishes: Wishes) -> str | None:
    """What the record is to say of the bots, if the options choose them."""
    if wishes.bot is not None:
        if wishes.level is not None:
            raise ValueError("Give --level or --bot, not both")
        name = wishes.bot.strip().lower()
        return name if name in NAMES else CUSTOM
    if wishes.level is None:
        return None
    if (level := wishes.level.strip().lower()) not in NAMES:
        raise ValueError(f"The level is one of {', '.join(LEVELS)}, not {quoted(wishes.level)}")
    return level


def new_match(wishes: Wishes) -> Match:
    if wishes.file:
        raise ValueError(f"To carry on with {wishes.file}, add --resume")
    usual = Rules()
    names = [clean_name(name) for name in wishes.names or ()]
    humans = (len(names) or 1) if wishes.humans is None else wishes.humans
    rules = Rules(
        usual.players if wishes.players is None else wishes.players,
        usual.variant if wishes.variant is None else wishes.variant,
        usual.target if wishes.target is None else wishes.target,
    )
    whole_number(humans, f"With {rules.players} players, the number of people", 0, rules.players)
    if len(names) > humans:
        raise ValueError(f"There are more names ({len(names)}) than people ({humans})")
    names += [
        NAMELESS if humans == 1 else f"Player {seat + 1}" for seat in range(len(names), humans)
    ]
    if any(is_among(name, names[:seat]) for seat, name in enumerate(names)):
        raise ValueError("Two people have the same name")
    names += free_bot_names(names)
    match = Match(rules, names[: rules.players])
    match.bots = (None,) * humans + (DEFAULT_LEVEL,) * (rules.players - humans)
    return match


def saved_match(wishes: Wishes) -> tuple[Match, SavedMatch | None]:
    """A record from elsewhere is left as it is, and the match goes on in a new file."""
    fixed = (wishes.players, wishes.variant, wishes.target, wishes.humans, wishes.names or None)
    if any(wish is not None for wish in fixed):
        raise ValueError("A saved match keeps its own players, variant, target, people and names")
    if wishes.file and not SavedMatch.is_ours(wishes.file):
        match = open_record(wishes.file)
        if match.is_over:
            raise ValueError(f"That match is over. {standing(match)}")
        return match, None
    paths = [wishes.file] if wishes.file else unfinished()
    for path in paths:
        if saved := SavedMatch.claim(path):
            return open_record(path), saved
    if paths:
        raise ValueError("That match is being played in another terminal")
    raise ValueError("There is no unfinished match. Start one with lead play")
