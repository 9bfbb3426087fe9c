"""From the options of `lead play` to a match, new or saved, and the words at its end."""

import os
import shlex
import subprocess
from contextlib import closing, suppress
from dataclasses import dataclass
from pathlib import Path

import typer
from rich.console import Console
from rich.text import Text

from lead.bots import DEFAULT_LEVEL, LEVELS, NAMES, warm_up
from lead.bots.loading import load_bot
from lead.cli.terminal.cards import DIM
from lead.cli.terminal.console import INTERRUPTED, announce_compiling, fail
from lead.cli.terminal.game import Game
from lead.cli.terminal.opponents import CUSTOM, seat_bots
from lead.cli.terminal.prompt import Quit
from lead.cli.terminal.replaying import open_record
from lead.cli.terminal.saves import SavedMatch, unfinished
from lead.cli.terminal.scores import score_sheet, standing, totals
from lead.cli.terminal.screen import Screen
from lead.rules.chance import seed_or_secret
from lead.rules.errors import quoted, whole_number
from lead.rules.match import Match
from lead.rules.names import clean_name
from lead.rules.options import Rules
from lead.tables.names import NAMELESS, free_bot_names, is_among

_LEAST_UNATTENDED_DEALS = 200
_OTHERS_LISTED = 5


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


def start(console: Console, wishes: Wishes) -> None:
    seed = seed_or_secret(wishes.seed)
    try:
        level = _level(wishes)
        match, saved = _saved_match(wishes) if wishes.resume else (_new_match(wishes), None)
        if level:
            match.bots = tuple(bot and level for bot in match.bots)
        chosen = None if wishes.bot is None else load_bot(wishes.bot)
        is_first_run = any(match.bots) and announce_compiling("bots")
        announce_compiling("rules")
        bots = seat_bots(match, chosen, seed, wishes.rollouts)
        if is_first_run:
            warm_up()
        saved = saved or SavedMatch.new()
        saved.write(match)
    except ValueError as error:
        fail(error)
    except OSError as error:
        fail(f"Cannot save the match: {error}. LEAD_DATA can name another folder")

    screen = Screen(console, wishes.pace)
    game = Game(screen, match, saved, bots, seed, wishes.rollouts)
    with closing(saved):
        status = _run(game, match, wishes)
        console.line()
        if game.save_error:
            screen.say(score_sheet(match), standing(match))
            fail(f"The latest moves could not be saved: {game.save_error}")
        _say_goodbye(screen, match, saved, wishes)
    raise typer.Exit(status)


def _run(game: Game, match: Match, wishes: Wishes) -> int:
    """Plays for as long as it is wanted, and returns the command's exit status."""
    most_deals = wishes.deals
    if all(match.bots):
        # Bots that keep overbidding would never finish.
        most_deals = most_deals or max(_LEAST_UNATTENDED_DEALS, match.rules.target)
    else:
        welcome = "Commands: help, rules, hint, undo, last, score, quit."
        if not wishes.resume and len(unfinished()) > 1:
            welcome += "\nYour earlier unfinished match is kept; quit lists it."
        game.notices.append(Text(welcome, DIM))
    try:
        with suppress(Quit, EOFError):
            game.play(most_deals)
    except KeyboardInterrupt:
        return INTERRUPTED
    return 0


def _level(wishes: Wishes) -> str | None:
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


def _new_match(wishes: Wishes) -> Match:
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


def _saved_match(wishes: Wishes) -> tuple[Match, SavedMatch | None]:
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


def _say_goodbye(screen: Screen, match: Match, saved: SavedMatch, wishes: Wishes) -> None:
    if match.is_over:
        saved.file_as_finished()
        screen.say(score_sheet(match), "", standing(match))
        screen.say_unbroken(f"To go over it: {_command('review', saved.path)}")
        return
    if all(match.bots):
        screen.say_unbroken(totals(match))
    others = [path for path in unfinished() if path != saved.path]
    options: list[object] = [saved.path] if others else []
    for option, value in (("--bot", wishes.bot), ("--seed", wishes.seed)):
        if value is not None:
            options += [option, value]
    screen.say_unbroken(f"The match is unfinished, and saved in {saved.path}")
    screen.say_unbroken(f"To carry on: {_command('play', '--resume', *options)}")
    if others:
        screen.say("Also unfinished, the latest first:")
        for path in others[:_OTHERS_LISTED]:
            screen.say_unbroken(f"  {path}")


def _command(*arguments: object) -> str:
    join = subprocess.list2cmdline if os.name == "nt" else shlex.join
    return join(["lead", *map(str, arguments)])
