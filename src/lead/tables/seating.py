"""Changes to who sits where. Each checks everything before it changes anything."""

from lead.phrases import _
from lead.players.names import shown_name
from lead.service.refusal import Refusal, refuse_if
from lead.tables.game import Game, Seat
from lead.tables.messages import Stage
from lead.tables.permissions import Objections


def sit(asker: Objections, name: str, seat: int | None) -> None:
    refuse_if(asker.sit())
    game = asker.game
    empty = [number for number, each in enumerate(game.seats) if each.is_empty]
    seat = empty[0] if seat is None else seat
    if seat not in empty:
        raise Refusal(_("That seat is taken."))
    game.seats[seat] = Seat(free_name(game, name, seat), asker.player)


def rename(asker: Objections, name: str) -> None:
    refuse_if(asker.rename())
    game, seat = asker.game, asker.own_seat()
    old, new = game.seats[seat].name, free_name(game, name, seat)
    game.seats[seat].name, game.seats[seat].named_after = new, None
    if asker.now.stage != "lobby" and not game.is_solo and old not in ("", new):
        game.announce("renamed", seat, old, asker.player)


def vacate(asker: Objections, seat: int) -> None:
    refuse_if(asker.vacate(seat))
    game = asker.game
    if seat != asker.seat:
        game.announce("removed", asker.own_seat(), game.names[seat], game.seats[seat].owner)
    game.seats[seat] = Seat()


def hand_to_bot(asker: Objections, seat: int) -> None:
    refuse_if(asker.hand_to_bot(seat))
    game = asker.game
    game.seats[seat].bot = game.level
    if game.is_solo:
        game.seats[seat].mark("play-out")
    else:
        game.announce("stand-in", seat)


def take_back(asker: Objections) -> None:
    refuse_if(asker.take_back())
    seat = asker.game.seats[asker.own_seat()]
    if not asker.now.is_solo:
        asker.game.announce("back", asker.own_seat())
    seat.bot, seat.playing_out = None, False


def leave_for_good(game: Game, stage: Stage, number: int) -> None:
    """Gives up a seat, which takes the match off its owner's list and leaves it on the others'."""
    seat = game.seats[number]
    withdraw_requests(game, number)
    seat.owner, seat.named_after, seat.ready = None, seat.named_after or seat.owner, False
    seat.bot = game.level if stage == "playing" else None
    game.announce("bot took over" if stage == "playing" else "left", number)
    if stage == "lobby":
        game.seats[number] = Seat()


def withdraw_requests(game: Game, seat: int) -> None:
    """Those of a seat's owner, on any device."""
    game.requests = [each for each in game.requests if each.kind == "claim" or each.seat != seat]


def free_name(game: Game, typed: str, seat: int) -> str:
    """The name cleaned, if no other seat has it."""
    try:
        name = shown_name(typed)
    except ValueError as error:
        raise Refusal(str(error), "unreadable") from None
    if game.has_name_elsewhere(name, seat):
        raise Refusal(_("Someone at this table is already called {name}.", name=name))
    return name


def rematch_of(game: Game) -> Game:
    """A new game, dealt, with everyone where they sat. Bots keep the seats that they had."""
    seats = [
        Seat(
            seat.name, seat.owner, None if seat.owner else game.level, named_after=seat.named_after
        )
        for seat in game.seats
    ]
    rematch = Game(game.rules, game.level, seats, game.founder, game.hints_allowed, game.speed)
    rematch.start()
    return rematch
