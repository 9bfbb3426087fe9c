"""From the options of `lead play` to a match, new or saved, and the bots that sit at it."""

from dataclasses import dataclass
from pathlib import Path

from lead.bots import DEFAULT_LEVEL, LEVELS, NAMES
from lead.bots.asking import CheckedBot
from lead.bots.isolation import BotProcess
from lead.bots.loading import load_bot
from lead.cli.terminal.cards import YOU
from lead.cli.terminal.replaying import open_record
from lead.cli.terminal.saves import SavedMatch, unfinished
from lead.cli.terminal.scores import standing
from lead.rules.chance import derive_seed
from lead.rules.errors import quoted, whole_number
from lead.rules.match import Match
from lead.rules.names import clean_name, free_bot_names, is_among
from lead.rules.options import Rules

CUSTOM = "custom"
"""All that a record says of a bot that is not ours, since a record must never load code."""


@dataclass(frozen=True, kw_only=True)
class PlayOptions:
    """The options as given: `None` for one that was left out."""

    rules: Rules | None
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
    move_seconds: float
    auto: bool


def chosen_level(options: PlayOptions) -> str | None:
    """What the record is to say of the bots, if the options choose them."""
    if options.bot is not None:
        if options.level is not None:
            raise ValueError("Give --level or --bot, not both")
        name = options.bot.strip().lower()
        return name if name in NAMES else CUSTOM
    if options.level is None:
        return None
    if (level := options.level.strip().lower()) not in NAMES:
        raise ValueError(f"The level is one of {', '.join(LEVELS)}, not {quoted(options.level)}")
    return level


def new_match(options: PlayOptions) -> Match:
    if options.file:
        raise ValueError(f"To carry on with {options.file}, add --resume")
    names = [clean_name(name) for name in options.names or ()]
    humans = (len(names) or 1) if options.humans is None else options.humans
    rules = options.rules or Rules()
    whole_number(humans, f"With {rules.players} players, the number of people", 0, rules.players)
    if len(names) > humans:
        raise ValueError(f"There are more names ({len(names)}) than people ({humans})")
    names += [YOU if humans == 1 else f"Player {seat + 1}" for seat in range(len(names), humans)]
    if any(is_among(name, names[:seat]) for seat, name in enumerate(names)):
        raise ValueError("Two people have the same name")
    names += free_bot_names(names)
    match = Match(rules, names[: rules.players])
    match.bots = (None,) * humans + (DEFAULT_LEVEL,) * (rules.players - humans)
    return match


def saved_match(options: PlayOptions) -> tuple[Match, SavedMatch | None]:
    """A record from elsewhere is left as it is, and the match goes on in a new file."""
    if options.rules or options.names or options.humans is not None:
        raise ValueError("A saved match keeps its own players, variant, target, people and names")
    if options.file and not SavedMatch.is_ours(options.file):
        match = open_record(options.file)
        if match.is_over:
            raise ValueError(f"That match is over. {standing(match)}")
        return match, None
    paths = [options.file] if options.file else unfinished()
    for path in paths:
        if saved := SavedMatch.claim(path):
            return open_record(path), saved
    if paths:
        raise ValueError("That match is being played in another terminal")
    raise ValueError("There is no unfinished match. Start one with lead play")


def seat_bots(match: Match, options: PlayOptions, seed: int) -> dict[int, CheckedBot]:
    """A bot for each seat that the match gives to one: that of `--bot`, or the recorded level."""
    process = None
    if options.bot is not None and CUSTOM in match.bots:
        process = BotProcess(load_bot(options.bot), options.move_seconds)
    bots = {}
    for seat, recorded in enumerate(match.bots):
        if recorded is None:
            continue
        settings = derive_seed(seed, "bot", seat), options.rollouts
        if process:
            bots[seat] = process.bot(*settings)
        elif recorded in NAMES:
            bots[seat] = CheckedBot(load_bot(recorded), *settings)
        else:
            raise ValueError(
                f"{match.names[seat]} is a bot that Lead does not have ({quoted(recorded)}), and a "
                "saved match never loads code. Add --bot FILE.py:CLASS, or --level"
            )
        bots[seat].build()
    return bots
