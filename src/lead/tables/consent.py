"""What needs the other people's agreement: an undo, a claim to a seat, and the next deal."""

from lead.service.refusal import Refusal, refuse_if
from lead.tables.conduct.undo import undo_point
from lead.tables.game import Game, Request
from lead.tables.names import is_same_name
from lead.tables.permissions import Objections, Presence, Situation
from lead.tables.seating import free_name


def ask_undo(asker: Objections) -> None:
    refuse_if(asker.undo())
    game, seat = asker.game, asker.own_seat()
    game.requests.append(Request(game.version, "undo", asker.player, game.names[seat], seat))


def claim(asker: Objections, seat: int, name: str) -> None:
    refuse_if(asker.claim(seat))
    game = asker.game
    name = free_name(game, name, seat)
    game.requests.append(Request(game.version, "claim", asker.player, name, seat))


def ready(asker: Objections) -> None:
    refuse_if(asker.ready())
    asker.game.seats[asker.own_seat()].ready = True


def answer(asker: Objections, request_id: int, agree: bool) -> None:
    game = asker.game
    request = next((each for each in game.requests if each.id == request_id), None)
    if request is None:
        raise Refusal("That request has already been settled.", "stale")
    if request.asker == asker.player and not agree:
        game.requests.remove(request)
        return
    seat = asker.own_seat()
    if not asker.now.may_answer(request, seat):
        raise Refusal("That request is not waiting for your answer.")
    if agree:
        request.agreed.append(seat)
    else:
        game.requests.remove(request)
        wish = "undo" if request.kind == "undo" else "request for a seat"
        game.say(f"{game.names[seat]} said no to the {wish} by {request.name}.")


def is_due(now: Situation) -> bool:
    """Whether `settle` has anything to do, as it may when someone has merely gone away."""
    return bool(now.presence.players and (now.all_are_ready or _agreed_request(now)))


def settle(game: Game, presence: Presence) -> None:
    """Carries out whatever has all the consent that it needs."""
    while request := _agreed_request(now := Situation(game, presence)):
        game.requests.remove(request)
        if request.kind == "undo":
            _undo(game, request.seat)
        elif Objections(now, request.asker).holding(request.seat) is None:
            _give_seat(game, request)
    if now.all_are_ready:
        game.next_deal()


def _agreed_request(now: Situation) -> Request | None:
    for request in now.game.requests:
        # A seat is never given away merely because nobody is left to say no.
        if not now.undecided(request) and (request.kind == "undo" or request.agreed):
            return request
    return None


def _undo(game: Game, seat: int) -> None:
    deal = game.live_deal
    kept = None if deal is None else undo_point(deal, seat)
    assert deal is not None, "a move withdraws every request to undo"
    assert kept is not None
    for _ in deal.history[kept:]:
        deal.undo()
    game.seats[seat].mark("undo")
    game.note_cards_moved(by_person=True)
    if not game.is_solo:
        game.say(f"{game.names[seat]} took back a move.")


def _give_seat(game: Game, request: Request) -> None:
    seat = game.seats[request.seat]
    if seat.owner == game.founder:
        game.founder = request.asker
    if seat.owner is None:
        game.say(f"{request.name} took the seat of {seat.name}.")
        if not game.has_name_elsewhere(request.name, request.seat):
            seat.name = request.name
    else:
        game.say(f"The seat of {seat.name} moved to another browser.")
    seat.owner, seat.bot, seat.playing_out = request.asker, None, False
    game.seen[request.asker] = request.seat
    # What was asked for this seat, or under this name, was asked of a different table.
    game.requests = [
        other
        for other in game.requests
        if other.seat != request.seat and not is_same_name(other.name, seat.name)
    ]
