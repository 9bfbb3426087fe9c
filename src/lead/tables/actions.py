"""What each command does to a game. A `Refusal` is raised before anything has changed."""

from typing import assert_never

from lead.coach.claims import claimed_moves
from lead.phrases import _
from lead.rules.errors import IllegalMove, UnreadableMove
from lead.rules.moves import Move
from lead.service.refusal import Refusal, refuse_if
from lead.tables import commands, consent, seating
from lead.tables.chat import clean_line
from lead.tables.endings import seats_forced_to_play
from lead.tables.game import Game
from lead.tables.permissions import NOT_ON_TURN, Objections

PLAY_OUT_LEVEL = "expert"
STALE = _("The table had changed before that arrived, so it was not done.")


def check_fresh(game: Game, command: commands.TableCommand) -> None:
    """Refuses a command that was meant for cards that have moved since."""
    match command:
        case commands.Play() | commands.ClaimTricks() | commands.AskHint() | commands.Ready():
            oldest = game.cards_version
        case commands.AskUndo() | commands.PlayOut():
            oldest = game.people_version
        case _:
            oldest = 0
    if oldest <= command.version <= game.version:
        return
    if not (isinstance(command, commands.Play) and seats_forced_to_play(game, command.move)):
        raise Refusal(STALE, "stale")


def apply(asker: Objections, command: commands.TableCommand) -> None:
    game = asker.game
    if (getattr(command, "seat", None) or 0) >= len(game.seats):
        raise Refusal(_("This table has no such seat."), "unreadable")
    match command:
        case commands.Play() if not game.cards_version <= command.version <= game.version:
            # A card that played itself just before its owner's tap: that is as they wished.
            if asker.seat not in seats_forced_to_play(game, command.move):
                raise Refusal(STALE, "stale")
        case commands.Play():
            _play(asker, command.move)
        case commands.ClaimTricks():
            _claim_tricks(asker)
        case commands.Sit():
            seating.sit(asker, command.name, command.seat)
        case commands.Rename():
            seating.rename(asker, command.name)
        case commands.Vacate():
            seating.vacate(asker, command.seat)
        case commands.HandToBot():
            seating.hand_to_bot(asker, command.seat)
        case commands.TakeBack():
            seating.take_back(asker)
        case commands.Ready():
            consent.ready(asker)
        case commands.AskUndo():
            consent.ask_undo(asker)
        case commands.Claim():
            consent.claim(asker, command.seat, command.name)
        case commands.AskToReturn():
            consent.ask_to_return(asker)
        case commands.AnswerRequest():
            consent.answer(asker, command.request, command.agree)
        case commands.Start():
            refuse_if(asker.start())
            game.start()
        case commands.PlayOut():
            refuse_if(asker.play_out())
            seat = game.seats[asker.own_seat()]
            seat.bot, seat.playing_out = PLAY_OUT_LEVEL, True
            seat.mark("play-out")
        case commands.Say():
            refuse_if(asker.say())
            game.say(asker.own_seat(), clean_line(command.text))
        case commands.AskHint():
            refuse_if(asker.hint())
            game.seats[asker.own_seat()].mark("hints")
        case commands.AllowHints():
            refuse_if(asker.hosting())
            if command.allowed != game.hints_allowed:
                game.hints_allowed = command.allowed
                game.announce("hints on" if command.allowed else "hints off", asker.own_seat())
        case commands.SetSpeed():
            refuse_if(asker.hosting())
            game.speed = command.speed
        case commands.Rematch():
            # The table, which has the store, opens the new game in the same commit.
            refuse_if(asker.rematch())
        case commands.LeaveGuide():
            refuse_if(asker.hosting())
            game.guided = False
        case _:
            assert_never(command)


def make_move(game: Game, move: Move, *, by_person: bool) -> None:
    deal = game.live_deal
    assert deal is not None
    seat, index = deal.turn, game.deal_count - 1
    assert seat is not None
    deal.play(move)
    if not by_person and game.seats[seat].bot:
        game.bot_seats[index] = bytes(sorted({*game.bot_seats.get(index, b""), seat}))
    game.note_cards_moved(by_person=by_person)
    if deal.is_over:
        for each in game.seats:
            if each.playing_out:
                each.bot, each.playing_out = None, False
        if game.stage == "finished":
            game.requests = []


def _claim_tricks(asker: Objections) -> None:
    refuse_if(asker.claim_tricks())
    game, deal = asker.game, asker.now.deal
    assert deal is not None
    game.claimed_from = len(deal.history)
    for move in claimed_moves(deal):
        make_move(game, move, by_person=True)


def _play(asker: Objections, text: str) -> None:
    refuse_if(asker.play())
    deal = asker.now.deal
    if deal is None or deal.turn != asker.seat:
        raise Refusal(NOT_ON_TURN, "illegal")
    try:
        make_move(asker.game, Move.parse(text), by_person=True)
    except UnreadableMove as error:
        raise Refusal(str(error), "unreadable") from None
    except IllegalMove as error:
        raise Refusal(str(error), "illegal") from None
