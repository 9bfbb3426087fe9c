"""Who may do what. The same objections refuse a command and hide its button."""

from collections.abc import Set
from typing import NamedTuple

from lead.rules.records import MAX_DEALS
from lead.service import limits
from lead.service.refusal import Refusal
from lead.tables.game import Game, Request

WATCHING = "You are watching, so you cannot do that."
STARTED = "The match has already started."
NO_DEAL = "No deal is being played."
UNAIDED = "A first attempt is compared, so it is played without help."
ONE_DEAL = "This table is for one person to play one deal again."
STAND_IN = "A bot is playing for you. Take your seat back first."


class Presence(NamedTuple):
    """What is not stored: who is connected, and what the table's clocks say.

    `stalled` means that the table has been waiting for the same people for a long while.
    """

    players: Set[str]
    stalled: bool = False
    collecting: bool = False


class Situation:
    """A game and its company at one moment."""

    def __init__(self, game: Game, presence: Presence) -> None:
        self.game = game
        self.presence = presence
        self.stage = game.stage
        self.deal = game.live_deal
        self.owners = game.owners
        self.is_solo = game.is_solo
        self.present = [seat.owner in presence.players for seat in game.seats]
        self.people = [n for n, seat in enumerate(game.seats) if seat.is_played_by_owner]
        self.active = [number for number in self.people if self.present[number]]
        self.host = self._host()
        self.idle = self.awaited() if presence.stalled else set()

    def undecided(self, request: Request) -> list[int]:
        """The seats whose consent a request still needs."""
        voters = self.voters(request.kind, request.seat)
        return [seat for seat in voters if seat not in request.agreed]

    def may_answer(self, request: Request, seat: int | None) -> bool:
        """An owner with a stand-in is not waited for, but can still object to losing the seat."""
        is_owner = request.kind == "claim" and seat == request.seat and seat not in request.agreed
        return is_owner or seat in self.undecided(request)

    def voters(self, kind: str, seat: int) -> list[int]:
        """The other people; for a claim also the seat's owner, if they are here to object."""
        owner_has_a_say = kind == "claim" and self.present[seat]
        return [number for number in self.people if number != seat or owner_has_a_say]

    @property
    def all_are_ready(self) -> bool:
        seats = self.game.seats
        return any(seat.ready for seat in seats) and all(seats[n].ready for n in self.active)

    @property
    def bot_due(self) -> str | None:
        """The level of the bot that should move now. None moves at a table that nobody watches."""
        turn = None if self.deal is None else self.deal.turn
        if turn is None or self.presence.collecting or not self.presence.players:
            return None
        undo_asked = any(request.kind == "undo" for request in self.game.requests)
        return None if undo_asked else self.game.seats[turn].bot

    def _host(self) -> int | None:
        """The founder while they are here, and otherwise the first person who is."""
        founder = self.owners.get(self.game.founder)
        candidates = self.active or [number for number, here in enumerate(self.present) if here]
        return founder if founder in candidates or not candidates else candidates[0]

    def awaited(self) -> set[int]:
        """The people that the table is waiting for."""
        awaited = {seat for request in self.game.requests for seat in self.undecided(request)}
        if self.deal is not None:
            awaited.update(seat for seat in self.people if seat == self.deal.turn)
        elif any(seat.ready for seat in self.game.seats):
            awaited.update(seat for seat in self.people if not self.game.seats[seat].ready)
        return awaited


class Objections:
    """Why one player may not do each thing now: a sentence, or None if they may."""

    def __init__(self, situation: Situation, player: str) -> None:
        self.now = situation
        self.game = situation.game
        self.player = player
        self.seat = situation.owners.get(player)

    def own_seat(self) -> int:
        if self.seat is None:
            raise Refusal(WATCHING)
        return self.seat

    def watching(self) -> str | None:
        return WATCHING if self.seat is None else None

    def hosting(self) -> str | None:
        is_host = self.seat is not None and self.seat == self.now.host
        return None if is_host else "Only the host can do that."

    def sit(self) -> str | None:
        if self.seat is not None:
            return "You already have a seat."
        if self.now.stage != "lobby":
            return STARTED
        return "Every seat is taken." if all(self.game.names) else None

    def vacate(self, seat: int) -> str | None:
        if self.now.stage != "lobby":
            return STARTED
        if not self.game.seats[seat].name:
            return "That seat is empty."
        if len(self.now.owners) == 1:
            return "The last person cannot stand up. Remove the table from the home page instead."
        return None if seat == self.seat else self.hosting()

    def start(self) -> str | None:
        if self.now.stage != "lobby":
            return STARTED
        return self.watching() if self.now.presence.stalled else self.hosting()

    def playing(self) -> str | None:
        if self.seat is None:
            return WATCHING
        if self.now.deal is None:
            return NO_DEAL
        return STAND_IN if self.game.seats[self.seat].bot else None

    def play(self) -> str | None:
        collecting = "Wait for the trick to be collected." if self.now.presence.collecting else None
        return self.playing() or collecting

    def ready(self) -> str | None:
        if self.seat is None:
            return WATCHING
        if self.now.stage == "finished":
            return "The match is over."
        if self.now.stage == "lobby" or self.now.deal is not None:
            return "The next deal can start only when one has ended."
        if self.game.finished_deals >= MAX_DEALS:
            return f"A match cannot have more than {MAX_DEALS:,} deals."
        return "You are waiting for the others." if self.game.seats[self.seat].ready else None

    def aid(self) -> str | None:
        return UNAIDED if self.game.practice and self.game.practice.compared_with else None

    def undo(self) -> str | None:
        if (objection := self.playing() or self.aid()) or self.now.deal is None:
            return objection
        if any(request.kind == "undo" for request in self.game.requests):
            return "An undo is already waiting for an answer."
        movers = self.now.deal.movers[self.game.practice.given if self.game.practice else 0 :]
        return None if self.seat in movers else "You have not moved in this deal."

    def play_out(self) -> str | None:
        company = None if self.now.is_solo else "A deal can be played out only against bots."
        return self.playing() or company or self.aid()

    def hand_to_bot(self, seat: int) -> str | None:
        if self.seat is None:
            return WATCHING
        if self.now.stage != "playing":
            return "No match is being played."
        if seat not in self.now.people:
            return "A bot already plays that seat."
        if seat != self.seat and self.now.present[seat] and seat not in self.now.idle:
            return f"{self.game.seats[seat].name} is still here."
        return self.aid()

    def take_back(self) -> str | None:
        if self.seat is None:
            return WATCHING
        return None if self.game.seats[self.seat].bot else "No bot is playing for you."

    def holding(self, seat: int) -> str | None:
        """Why this player may not be given a seat, whoever agrees."""
        if self.seat is not None:
            return "You already have a seat."
        if self.now.stage != "playing":
            return "A seat can be asked for only during a match."
        if self.game.practice:
            return ONE_DEAL
        if self.now.deal is not None and self.game.seen.get(self.player, seat) != seat:
            return "You have seen another hand in this deal. Ask again when it is over."
        return None

    def claim(self, seat: int) -> str | None:
        if objection := self.holding(seat):
            return objection
        claims = [request for request in self.game.requests if request.kind == "claim"]
        if any(claim.asker == self.player for claim in claims):
            return "You have already asked for a seat."
        if len(claims) >= limits.OPEN_CLAIMS:
            return "The players have other requests to answer first."
        return None if self.now.voters("claim", seat) else "Nobody is here who could agree to that."

    def hint(self) -> str | None:
        if not (self.now.is_solo or self.game.hints_allowed):
            return "The host has not allowed hints at this table."
        on_turn = self.now.deal is not None and self.now.deal.turn == self.seat
        return self.play() or self.aid() or (None if on_turn else "A hint is for your own turn.")

    def rematch(self) -> str | None:
        if self.game.practice:
            return ONE_DEAL
        return self.watching() if self.now.stage == "finished" else "The match is not over."
