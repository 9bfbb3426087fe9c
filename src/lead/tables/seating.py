"""Changes to who sits where. Each checks everything before it changes anything."""

from lead.rules.names import clean_name
from lead.service.refusal import Refusal, refuse_if
from lead.tables.game import Game, Seat
from lead.tables.permissions import Objections


def sit(asker: Objections, name: str, seat: int | None) -> None:
    refuse_if(asker.sit())
    game = asker.game
    seat = game.names.index("") if seat is None else seat
    if game.seats[seat].name:
        raise Refusal("That seat is taken.")
    game.seats[seat] = Seat(free_name(game, name, seat), asker.player)


def rename(asker: Objections, name: str) -> None:
    seat = asker.own_seat()
    game = asker.game
    old, new = game.seats[seat].name, free_name(game, name, seat)
    game.seats[seat].name = new
    if asker.now.stage != "lobby" and new != old:
        game.say(f"New name for {old}: {new}.")


def vacate(asker: Objections, seat: int) -> None:
    refuse_if(asker.vacate(seat))
    asker.game.seats[seat] = Seat()


def hand_to_bot(asker: Objections, seat: int) -> None:
    refuse_if(asker.hand_to_bot(seat))
    game = asker.game
    game.seats[seat].bot = game.level
    if game.is_solo:
        game.seats[seat].mark("play-out")
    game.say(f"A bot now plays for {game.seats[seat].name}.")


def take_back(asker: Objections) -> None:
    refuse_if(asker.take_back())
    seat = asker.game.seats[asker.own_seat()]
    if not seat.playing_out:
        asker.game.say(f"{seat.name} came back.")
    seat.bot, seat.playing_out = None, False


def leave_for_good(asker: Objections) -> None:
    """Gives up a seat, which takes the match off its owner's list and leaves it on the others'."""
    game, number = asker.game, asker.own_seat()
    seat = game.seats[number]
    seat.owner, seat.ready = None, False
    game.requests = [request for request in game.requests if request.asker != asker.player]
    if asker.now.stage == "lobby":
        game.seats[number] = Seat()
    elif asker.now.stage == "playing":
        seat.bot = game.level
        game.say(f"{seat.name} left the match, and a bot took the seat.")


def free_name(game: Game, typed: str, seat: int) -> str:
    """The name cleaned, if no other seat has it."""
    try:
        name = clean_name(typed)
    except ValueError as error:
        raise Refusal(str(error), "unreadable") from None
    if game.has_name_elsewhere(name, seat):
        raise Refusal(f"Someone at this table is already called {name}.")
    return name


def rematch_of(game: Game) -> Game:
    """A new game, dealt, with everyone where they sat. Bots keep the seats that they had."""
    seats = [Seat(seat.name, seat.owner, None if seat.owner else game.level) for seat in game.seats]
    rematch = Game(
        game.variant, game.target, game.level, seats, game.founder, game.hints_allowed, game.speed
    )
    rematch.start()
    return rematch
