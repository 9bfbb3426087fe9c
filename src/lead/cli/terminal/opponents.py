"""The bots at a terminal's table."""

from lead.bots import NAMES, Bot
from lead.bots.loading import BotMaker, load_bot
from lead.bots.simple import sensible_move
from lead.cli.exits import printable
from lead.rules.chance import derive_seed
from lead.rules.errors import IllegalMove, quoted
from lead.rules.match import Match
from lead.rules.moves import Move
from lead.rules.notation import as_move
from lead.rules.view import View

CUSTOM = "custom"
"""All that a record says of a bot that is not ours, since a record must never load code."""


def seat_bots(
    match: Match, chosen: BotMaker | None, seed: int, rollouts: int | None
) -> dict[int, Bot]:
    """A bot for each seat that the match gives to one: `chosen`, or else the level it records."""
    bots = {}
    for seat, recorded in enumerate(match.bots):
        if recorded is None:
            continue
        if chosen is None and recorded not in NAMES:
            raise ValueError(
                f"{match.names[seat]} is a bot that Lead does not have ({quoted(recorded)}), and a "
                "saved match never loads code. Add --bot FILE.py:CLASS, or --level"
            )
        maker = chosen or load_bot(recorded)
        bots[seat] = maker.make(derive_seed(seed, "bot", seat), rollouts)
    return bots


def ask_bot(bot: Bot, view: View) -> tuple[Move, str | None]:
    """The bot's move; or, if it has no legal one to give, a plain move and what went wrong."""
    try:
        move = as_move(bot.move(view))
        if reason := view.refusal(move):
            raise IllegalMove(f"{move}: {reason}")
    except (Exception, SystemExit) as error:
        return sensible_move(view), printable(f"{type(error).__name__}: {error}"[:200])
    return move, None
