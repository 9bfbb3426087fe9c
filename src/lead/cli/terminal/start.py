"""One sitting of `lead play`, from seating the bots to the parting words."""

import os
import shlex
import subprocess
from contextlib import ExitStack, closing, suppress

import typer
from rich.console import Console
from rich.text import Text

from lead.bots import warm_up
from lead.bots.asking import MoveFailure
from lead.bots.isolation import MOVE_SECONDS
from lead.cli.exits import INTERRUPTED, fail
from lead.cli.terminal.cards import DIM
from lead.cli.terminal.console import announce_compiling
from lead.cli.terminal.game import TerminalGame
from lead.cli.terminal.prompt import AUTO_IS_FOR_ONE
from lead.cli.terminal.saves import SavedMatch, unfinished
from lead.cli.terminal.scores import score_sheet, standing, totals
from lead.cli.terminal.screen import Quit, Screen
from lead.cli.terminal.seating import PlayOptions, chosen_level, new_match, saved_match, seat_bots
from lead.rules.chance import seed_or_secret
from lead.rules.match import Match

_LEAST_UNATTENDED_DEALS = 200
_OTHERS_LISTED = 5


def start(console: Console, options: PlayOptions) -> None:
    with ExitStack() as held:
        raise typer.Exit(_start(console, options, held))


def _start(console: Console, options: PlayOptions, held: ExitStack) -> int:
    """The match's file is `held` to the end, however that comes."""
    seed = seed_or_secret(options.seed)
    try:
        level = chosen_level(options)
        match, saved = saved_match(options) if options.resume else (new_match(options), None)
        if saved:
            held.callback(saved.close)
        if options.auto and match.bots.count(None) > 1:
            raise ValueError(AUTO_IS_FOR_ONE)
        if level:
            match.bots = tuple(bot and level for bot in match.bots)
        is_first_run = any(match.bots) and announce_compiling("bots")
        announce_compiling("rules")
        bots = seat_bots(match, options, seed)
        if is_first_run:
            warm_up()
        saved = saved or held.enter_context(closing(SavedMatch.new()))
        saved.write(match)
    except (ValueError, MoveFailure) as error:
        fail(error)
    except OSError as error:
        fail(f"Cannot save the match: {error}. LEAD_DATA can name another folder")

    screen = Screen(console, options.pace)
    game = TerminalGame(screen, match, saved, bots, seed, options.rollouts, auto=options.auto)
    status = _run(game, match, options)
    console.line()
    if game.save_error:
        screen.say(score_sheet(match), standing(match))
        fail(f"The latest moves could not be saved: {game.save_error}")
    _say_goodbye(screen, match, saved, options)
    return status


def _run(game: TerminalGame, match: Match, options: PlayOptions) -> int:
    """Plays for as long as it is wanted, and returns the command's exit status."""
    most_deals = options.deals
    if all(match.bots):
        # Bots that keep overbidding would never finish.
        most_deals = most_deals or max(_LEAST_UNATTENDED_DEALS, match.rules.target)
    else:
        welcome = "Commands: help, rules, hint, undo, last, score, quit."
        if not options.resume and len(unfinished()) > 1:
            welcome += "\nYour earlier unfinished match is kept; quit lists it."
        game.notices.append(Text(welcome, DIM))
    try:
        with suppress(Quit):
            game.play(most_deals)
    except KeyboardInterrupt:
        return INTERRUPTED
    return 0


def _say_goodbye(screen: Screen, match: Match, saved: SavedMatch, options: PlayOptions) -> None:
    if match.is_over:
        saved.file_as_finished()
        screen.say(score_sheet(match), "", standing(match))
        screen.say_unbroken(f"To go over it: {_command('review', saved.path)}")
        return
    if all(match.bots):
        screen.say_unbroken(totals(match))
    others = [path for path in unfinished() if path != saved.path]
    again: list[object] = [saved.path] if others else []
    for option, value in (("--bot", options.bot), ("--seed", options.seed)):
        if value is not None:
            again += [option, value]
    if options.auto:
        again.append("--auto")
    if options.move_seconds != MOVE_SECONDS:
        again += ["--move-seconds", f"{options.move_seconds:g}"]
    screen.say_unbroken(f"The match is unfinished, and saved in {saved.path}")
    screen.say_unbroken(f"To carry on: {_command('play', '--resume', *again)}")
    if others:
        screen.say("Also unfinished, the latest first:")
        for path in others[:_OTHERS_LISTED]:
            screen.say_unbroken(f"  {path}")


def _command(*arguments: object) -> str:
    join = subprocess.list2cmdline if os.name == "nt" else shlex.join
    return join(["lead", *map(str, arguments)])
