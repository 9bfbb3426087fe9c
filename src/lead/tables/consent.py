"""What needs the other people's agreement: an undo, a seat, a return, and the next deal."""

import time

from lead.phrases import _
from lead.rules.names import is_same_name
from lead.service.refusal import Refusal, refuse_if
from lead.tables.chat import Notice
from lead.tables.endings import before_the_last_trick
from lead.tables.game import ConsentRequest, Game
from lead.tables.permissions import WATCHING, Objections, Presence, TableSituation
from lead.tables.seating import free_name


def ask_undo(asker: Objections) -> None:
    refuse_if(asker.undo())
    game, seat = asker.game, asker.own_seat()
    game.requests.append(ConsentRequest(game.version, "undo", asker.player, "", seat))


def claim(asker: Objections, seat: int, name: str) -> None:
    refuse_if(asker.claim(seat))
    game = asker.game
    name = free_name(game, name, seat)
    game.requests.append(ConsentRequest(game.version, "claim", asker.player, name, seat))


def ask_to_return(asker: Objections) -> None:
    refuse_if(asker.ask_return())
    game, seat = asker.game, asker.returning_to
    assert seat is not None
    game.requests.append(ConsentRequest(game.version, "return", asker.player, "", seat))


def ready(asker: Objections) -> None:
    refuse_if(asker.ready())
    asker.game.seats[asker.own_seat()].ready = True


def answer(asker: Objections, request_id: int, agree: bool) -> None:
    game = asker.game
    request = next((each for each in game.requests if each.id == request_id), None)
    if request is None:
        raise Refusal(_("That request has already been settled."), "stale")
    if request.asker == asker.player and not agree:
        game.requests.remove(request)
        return
    if (seat := asker.seat_answering(request)) is None:
        raise Refusal(WATCHING)
    if not asker.now.may_answer(request, seat):
        raise Refusal(_("That request is not waiting for your answer."))
    if agree:
        refuse_if(asker.agree(request))
        request.agreed.append(seat)
        return
    game.requests.remove(request)
    if request.kind == "claim":
        game.announce("claim refused", seat, request.name, request.asker)
    else:
        notice: Notice = "undo refused" if request.kind == "undo" else "return refused"
        game.announce(notice, seat, game.names[request.seat], game.seats[request.seat].owner)


def is_due(now: TableSituation) -> bool:
    """Whether `settle` has anything to do, as it may when someone has merely gone away."""
    return bool(now.presence.players and (now.all_are_ready or _decided_request(now)))


def settle(game: Game, presence: Presence) -> None:
    """Carries out whatever has all the consent that it needs."""
    if not (game.requests or any(seat.ready for seat in game.seats)):
        return
    while request := _decided_request(now := TableSituation(game, presence)):
        game.requests.remove(request)
        if request.kind == "undo":
            _undo(game, request.seat)
        elif request.kind == "return":
            if request.asker in presence.players and not _is_needless(now, request):
                game.admitted.append(request.asker)
                game.announce("returned", request.seat)
        elif not now.is_around(request.asker):
            game.announce("claim lapsed", request.seat, request.name, request.asker)
        elif Objections(now, request.asker).holding(request.seat) is None:
            _give_seat(game, request)
    if now.all_are_ready:
        game.next_deal()


def _decided_request(now: TableSituation) -> ConsentRequest | None:
    for request in now.game.requests:
        if request.kind == "undo":
            is_decided = not now.undecided(request)
        elif _is_needless(now, request):
            is_decided = True
        elif request.asker in now.presence.players:
            # A seat is never given away merely because nobody is left to say no.
            is_decided = bool(request.agreed) and not now.undecided(request)
        else:
            is_decided = not now.is_around(request.asker)
        if is_decided:
            return request
    return None


def _is_needless(now: TableSituation, request: ConsentRequest) -> bool:
    return request.kind == "return" and (now.deal is None or now.is_solo)


def _undo(game: Game, seat: int) -> None:
    deal = game.live_deal
    kept = None if deal is None else before_the_last_trick(deal).undo_point(seat)
    assert deal is not None, "a move withdraws every request to undo"
    assert kept is not None
    while len(deal.history) > kept:
        deal.undo()
    game.seats[seat].mark("undo")
    game.note_cards_moved(by_person=True)
    if not game.is_solo:
        game.announce("undone", seat)


def _give_seat(game: Game, request: ConsentRequest) -> None:
    seat = game.seats[request.seat]
    if seat.owner == game.founder:
        game.founder = request.asker
    notice: Notice = "seat moved" if seat.owner else "seat taken"
    game.announce(notice, request.seat, request.name, request.asker)
    keeps_name = seat.owner and seat.name
    if not keeps_name and not game.has_name_elsewhere(request.name, request.seat):
        seat.name, seat.named_after = request.name, None
    seat.owner, seat.bot, seat.playing_out = request.asker, None, False
    game.seen[request.asker], game.seen_at[request.asker] = request.seat, time.time()
    # What was asked for this seat, or under this name, was asked of a different table.
    game.requests = [
        other
        for other in game.requests
        if other.seat != request.seat and not (other.name and is_same_name(other.name, seat.name))
    ]
