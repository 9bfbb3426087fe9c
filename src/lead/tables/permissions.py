"""Who may do what. The same objections refuse a command and hide its button."""

from collections.abc import Mapping, Set
from types import MappingProxyType
from typing import NamedTuple

from lead.coach.claims import is_last_trick, winning_order
from lead.phrases import _, listed
from lead.rules.records import MAX_DEALS
from lead.service import limits
from lead.service.refusal import Refusal
from lead.tables.endings import before_the_last_trick
from lead.tables.game import ConsentRequest, Game

WATCHING = _("You are watching, so you cannot do that.")
STARTED = _("The match has already started.")
NO_DEAL = _("No deal is being played.")
UNAIDED = _("A first attempt is compared, so it is played without help.")
ONE_DEAL = _("This table is for one person to play one deal again.")
STAND_IN = _("A bot is playing for you. Take your seat back first.")
NAME_FIRST = _("Give your name first, so that the others know who you are.")
COLLECTING = _("Wait for the trick to be collected.")
NOT_ON_TURN = _("It is not your turn.")
STILL_HERE = _("That player is still here.")
NOT_SURE = _("You are not sure of all the remaining tricks.")


class Presence(NamedTuple):
    """What is not stored: who is connected, and what the table's clocks say.

    `just_left` have been gone for only a moment, as in a reload, so nothing is decided without
    them. `stalled` means that the table has been waiting for the same people for long.
    `returning` are those among `players` who must watch their own seat for now, and which it is.
    """

    players: Set[str]
    just_left: Set[str] = frozenset()
    stalled: bool = False
    collecting: bool = False
    returning: Mapping[str, int] = MappingProxyType({})


class TableSituation:
    """A game and its company at one moment."""

    def __init__(self, game: Game, presence: Presence) -> None:
        self.game = game
        self.presence = presence
        self.stage = game.stage
        self.deal = game.live_deal
        self.owners = game.owners
        self.is_solo = game.is_solo
        self.present = [seat.owner in presence.players for seat in game.seats]
        for seat in presence.returning.values():
            self.present[seat] = True
        self.around = [seat for player, seat in self.owners.items() if self.is_around(player)]
        self.people = [n for n, seat in enumerate(game.seats) if seat.is_played_by_owner]
        self.active = [number for number in self.people if number in self.around]
        self.host = self._host()
        self.awaited = self._awaited()
        self.idle = self.awaited if presence.stalled else set()

    def is_around(self, player: str) -> bool:
        return player in self.presence.players or player in self.presence.just_left

    def has_part(self, player: str) -> bool:
        """Whether the others care if this person is here."""
        has_a_seat = player in self.owners or player in self.presence.returning
        return has_a_seat or any(each.asker == player for each in self.game.requests)

    def is_connected(self, seat: int) -> bool:
        """Whether a device is here that is shown this seat's hand."""
        return self.game.seats[seat].owner in self.presence.players

    def undecided(self, request: ConsentRequest) -> list[int]:
        """The seats whose consent a request still needs: the other people who are playing.

        A seat's owner has a say in a claim to it, if they are here to object. A return needs
        only those who are here, since nobody may be left who could give the others' seats to bots.
        """
        if request.kind == "return":
            here = (seat for seat in self.witnesses(request.seat) if self.present[seat])
            return [seat for seat in here if seat in self.people and seat not in request.agreed]
        owner_has_a_say = request.kind == "claim" and request.seat in self.around
        voters = (seat for seat in self.people if seat != request.seat or owner_has_a_say)
        return [seat for seat in voters if seat not in request.agreed]

    def witnesses(self, seat: int) -> list[int]:
        """Who could agree to a claim. It takes at least one, who may have a stand-in."""
        return [other for other in self.owners.values() if other != seat or self.is_connected(seat)]

    def waiting_for(self, request: ConsentRequest) -> list[int]:
        if (undecided := self.undecided(request)) or request.kind == "undo" or request.agreed:
            return undecided
        return self.witnesses(request.seat) or [request.seat]

    def may_answer(self, request: ConsentRequest, seat: int | None) -> bool:
        """An owner with a stand-in is not waited for, but can still object to losing the seat."""
        is_owner = request.kind != "undo" and seat == request.seat and seat not in request.agreed
        return is_owner or seat in self.waiting_for(request)

    @property
    def all_are_ready(self) -> bool:
        seats = self.game.seats
        return any(seat.ready for seat in seats) and all(seats[n].ready for n in self.active)

    @property
    def bot_due(self) -> str | None:
        """The level of the bot that should move now. None moves at a table that nobody watches."""
        turn = self._unhindered_turn()
        return None if turn is None else self.game.seats[turn].bot

    @property
    def last_card_due(self) -> bool:
        return (
            self.deal is not None
            and is_last_trick(self.deal)
            and self._unhindered_turn() is not None
        )

    @property
    def undo_is_asked(self) -> bool:
        return any(request.kind == "undo" for request in self.game.requests)

    def _unhindered_turn(self) -> int | None:
        if self.deal is None or self.presence.collecting or not self.presence.players:
            return None
        return None if self.undo_is_asked else self.deal.turn

    def _host(self) -> int | None:
        """The founder while they are here, and otherwise the first person who is."""
        founder = self.owners.get(self.game.founder)
        candidates = self.active or self.around
        return founder if founder in candidates or not candidates else candidates[0]

    def _awaited(self) -> set[int]:
        """The people that the table is waiting for."""
        awaited = {seat for request in self.game.requests for seat in self.undecided(request)}
        if self.deal is None:
            if any(seat.ready for seat in self.game.seats):
                awaited.update(seat for seat in self.active if not self.game.seats[seat].ready)
        elif not (self.undo_is_asked or self.presence.collecting):
            awaited.update(seat for seat in self.people if seat == self.deal.turn)
        return awaited


class Objections:
    """Why one player may not do each thing now: a sentence, or None if they may."""

    def __init__(self, situation: TableSituation, player: str) -> None:
        self.now = situation
        self.game = situation.game
        self.player = player
        self.seat = situation.owners.get(player)
        self.returning_to = situation.presence.returning.get(player)

    def own_seat(self) -> int:
        if self.seat is None:
            raise Refusal(WATCHING)
        return self.seat

    def seat_answering(self, request: ConsentRequest) -> int | None:
        """At a new address everybody is returning at once, so they answer for one another."""
        seat = self.returning_to
        if seat is None or request.kind != "return":
            return self.seat
        return None if seat == request.seat or self.now.is_connected(seat) else seat

    def watching(self) -> str | None:
        return WATCHING if self.seat is None else None

    def hosting(self) -> str | None:
        is_host = self.seat is not None and self.seat == self.now.host
        return None if is_host else _("Only the host can do that.")

    def sit(self) -> str | None:
        if self.seat is not None:
            return _("You already have a seat.")
        if self.now.stage != "lobby":
            return STARTED
        has_room = any(seat.is_empty for seat in self.game.seats)
        return None if has_room else _("Every seat is taken, but you can watch.")

    def rename(self) -> str | None:
        if self.game.practice and self.game.practice.kind == "retry":
            return _("In a second try, each name stays with its cards.")
        return self.watching()

    def say(self) -> str | None:
        if self.seat is None:
            return _("Only the players can write here. You can read along.")
        return None if self.game.seats[self.seat].name or self.rename() else NAME_FIRST

    def vacate(self, seat: int) -> str | None:
        if self.now.stage != "lobby":
            return STARTED
        if self.game.seats[seat].is_empty:
            return _("That seat is empty.")
        if len(self.now.owners) == 1:
            return _("The last person cannot stand up. Remove the table on the home page instead.")
        return None if seat == self.seat else self.hosting()

    def start(self) -> str | None:
        if self.now.stage != "lobby":
            return STARTED
        if self.now.host is None or not self.hosting():
            return self.watching()
        return _("Waiting for {name} to start.", name=self.game.names_for(None)[self.now.host])

    def playing(self) -> str | None:
        if self.seat is None:
            return WATCHING
        if self.now.deal is None:
            return NO_DEAL
        return STAND_IN if self.game.seats[self.seat].bot else None

    def play(self) -> str | None:
        return self.playing() or (COLLECTING if self.now.presence.collecting else None)

    def claim_tricks(self) -> str | None:
        if (objection := self.play()) or self.now.deal is None:
            return objection
        if self.now.deal.turn != self.seat:
            return NOT_ON_TURN
        return None if winning_order(self.now.deal.view(self.seat)) else NOT_SURE

    def ready(self) -> str | None:
        if self.seat is None:
            return WATCHING
        if self.now.stage == "finished":
            return _("The match is over.")
        if self.now.stage == "lobby" or self.now.deal is not None:
            return _("The next deal can start only when one has ended.")
        if self.game.finished_deals >= MAX_DEALS:
            return _("A match cannot have more than {most:,} deals.", most=MAX_DEALS)
        if not self.game.seats[self.seat].ready:
            return None
        names = self.game.names_for(None)
        awaited = [names[seat] for seat in self.now.active if not self.game.seats[seat].ready]
        return _("Waiting for {names}", names=listed(*awaited)) if awaited else _("Dealing…")

    def aid(self) -> str | None:
        return UNAIDED if self.game.practice and self.game.practice.compared_with else None

    def undo(self) -> str | None:
        if (objection := self.playing() or self.aid()) or self.now.deal is None:
            return objection
        if self.now.undo_is_asked:
            return _("An undo is already waiting for an answer.")
        given = self.game.practice.given if self.game.practice else 0
        movers = before_the_last_trick(self.now.deal).movers[given:]
        return None if self.seat in movers else _("You have not moved in this deal.")

    def play_out(self) -> str | None:
        company = None if self.now.is_solo else _("A deal can be played out only against bots.")
        return self.playing() or company or self.aid()

    def hand_to_bot(self, seat: int) -> str | None:
        if self.seat is None:
            return WATCHING
        if self.now.stage != "playing":
            return _("No match is being played.")
        if seat not in self.now.people:
            return _("A bot already plays that seat.")
        if seat != self.seat and self.now.present[seat] and seat not in self.now.idle:
            return STILL_HERE
        return self.aid()

    def take_back(self) -> str | None:
        if self.seat is None:
            return WATCHING
        return None if self.game.seats[self.seat].bot else _("No bot is playing for you.")

    def holding(self, seat: int) -> str | None:
        """Why this player may not be given a seat, whoever agrees."""
        if self.seat is not None or self.returning_to is not None:
            return _("You already have a seat.")
        if self.now.stage != "playing":
            return _("A seat can be asked for only during a match.")
        if self.game.practice:
            return ONE_DEAL
        if self.now.deal is not None and self.game.seen.get(self.player, seat) != seat:
            return _("You have seen another hand in this deal. Ask again when it is over.")
        return None

    def claim(self, seat: int) -> str | None:
        if objection := self.holding(seat):
            return objection
        claims = [request for request in self.game.requests if request.kind == "claim"]
        if any(claim.asker == self.player for claim in claims):
            return _("You have already asked for a seat.")
        if len(claims) >= limits.OPEN_CLAIMS:
            return _("The players have other requests to answer first.")
        if self.now.witnesses(seat):
            return None
        return _(
            "Nobody is here who could agree to that. If it is your seat, sign in on the home page."
        )

    def ask_return(self) -> str | None:
        if (seat := self.returning_to) is None:
            return _("You are not waiting to be let back in.")
        if self.game.seen.get(self.game.seats[seat].owner or "", seat) != seat:
            return _("You have seen another hand in this deal, so you watch until it is over.")
        has_asked = any(request.asker == self.player for request in self.game.requests)
        return _("You have already asked for a seat.") if has_asked else None

    def agree(self, request: ConsentRequest) -> str | None:
        """Somebody who lets another person in is seen by them from then on."""
        return self.say() if request.kind == "claim" and request.seat != self.seat else None

    def hint(self) -> str | None:
        if not (self.now.is_solo or self.game.hints_allowed):
            return _("The host has not allowed hints at this table.")
        on_turn = self.now.deal is not None and self.now.deal.turn == self.seat
        return self.play() or self.aid() or (None if on_turn else _("A hint is for your own turn."))

    def rematch(self) -> str | None:
        if self.game.practice:
            return ONE_DEAL
        return self.watching() if self.now.stage == "finished" else _("The match is not over.")
