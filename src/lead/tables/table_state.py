"""The state that each person is sent."""

from typing import Literal

from msgspec.structs import replace

from lead.rules.options import Variant
from lead.tables.deal_state import EarlierMoves, deal_result, watched, with_own_cards
from lead.tables.game import ConsentRequest
from lead.tables.guide.advice import guide_for
from lead.tables.messages import (
    Abilities,
    DealState,
    PracticeState,
    Reasons,
    RequestState,
    SeatState,
    TableState,
    TableTerms,
)
from lead.tables.permissions import Objections, TableSituation


class StateBuilder:
    """One moment at a table. What is the same for all is worked out once.

    `has_sequel` says that the page which a finished table leads on to is still there: its
    rematch, or the origin of a deal that was played again.
    """

    def __init__(self, now: TableSituation, earlier: EarlierMoves, *, has_sequel: bool) -> None:
        self._now, self._has_sequel = now, has_sequel
        self.game = game = now.game
        rules = game.rules
        partner_counts = rules.variant != Variant.SEPARATE
        self._terms = TableTerms(
            rules, game.level, rules.hand_size, rules.leftover_count, partner_counts
        )
        self._seats = [self._seat(*each) for each in enumerate(game.match.scores)]
        self._winner = game.winner if now.stage == "finished" else None
        self._watchers = len(now.presence.players - now.owners.keys()) - len(now.presence.returning)
        deal, collecting = game.deal, now.presence.collecting
        self._deal = None if deal is None else watched(game, deal, earlier, collecting=collecting)
        self._states: dict[str | None, TableState] = {}

    def state_for(self, player: str) -> TableState:
        """All who merely watch get the same one."""
        key = player if self._now.has_part(player) or player in self.game.seen else None
        if key not in self._states:
            self._states[key] = self._state(Objections(self._now, player))
        return self._states[key]

    def _state(self, asker: Objections) -> TableState:
        now, game = self._now, self.game
        deal, names = self._deal_for(asker.seat), game.names_for(asker.seat)
        why_not = Reasons(
            sit=asker.sit(),
            start=asker.start(),
            ready=asker.ready(),
            undo=asker.undo(),
            play_out=asker.play_out(),
            say=asker.say(),
            hint=asker.hint(),
            ask_return=asker.ask_return(),
        )
        return TableState(
            version=game.version,
            stage=now.stage,
            terms=self._terms,
            you=asker.seat,
            returning_to=asker.returning_to,
            host=now.host,
            solo=now.is_solo,
            seats=[self._seat_for(asker, number, name) for number, name in enumerate(names)],
            watchers=self._watchers,
            deal=deal,
            requests=[self._request(request, names, asker) for request in game.requests],
            can=_abilities(asker, why_not),
            why_not=why_not,
            hints_allowed=game.hints_allowed,
            speed=game.speed,
            winner=self._winner,
            next_level=None if None in (self._winner, asker.seat) else game.next_level,
            rematch=game.rematch if self._has_sequel else None,
            guide=guide_for(game, asker.seat, may_move=bool(deal and deal.legal)),
            practice=self._practice(asker.seat),
        )

    def _deal_for(self, seat: int | None) -> DealState | None:
        public, deal = self._deal, self.game.deal
        if public is None or deal is None or seat is None:
            return public
        if not deal.is_over:
            return with_own_cards(public, deal.view(seat))
        return replace(public, result=deal_result(deal, self.game.names, seat))

    def _seat(self, number: int, score: int) -> SeatState:
        """Without what depends on who looks at it."""
        seat = self.game.seats[number]
        kind: Literal["person", "bot"] = "bot" if seat.is_bot else "person"
        return SeatState(
            kind="empty" if seat.is_empty else kind,
            name="",
            named=bool(seat.name),
            bot=seat.bot,
            present=self._now.present[number],
            awaited=number in self._now.awaited,
            idle=number in self._now.idle,
            ready=seat.ready,
            score=score,
            assisted=seat.assisted,
            can_vacate=False,
            can_hand_to_bot=False,
            can_claim=False,
            why_no_claim=None,
        )

    def _seat_for(self, asker: Objections, number: int, name: str) -> SeatState:
        seat, why_no_claim = self._seats[number], asker.claim(number)
        return replace(
            seat,
            name="" if seat.kind == "empty" else name,
            can_vacate=not asker.vacate(number),
            can_hand_to_bot=not asker.hand_to_bot(number),
            can_claim=not why_no_claim,
            why_no_claim=why_no_claim if asker.seat is None else None,
        )

    def _request(
        self, request: ConsentRequest, names: list[str], asker: Objections
    ) -> RequestState:
        can_answer = self._now.may_answer(request, asker.seat_answering(request))
        return RequestState(
            id=request.id,
            kind=request.kind,
            name=request.name if request.kind == "claim" else names[request.seat],
            seat=request.seat,
            waiting_for=self._now.waiting_for(request),
            yours=request.asker == asker.player,
            can_answer=can_answer,
            can_agree=can_answer and not asker.agree(request),
        )

    def _practice(self, seat: int | None) -> PracticeState | None:
        if (practice := self.game.practice) is None:
            return None
        is_gone = self._now.stage == "finished" and not self._has_sequel
        return PracticeState(
            kind=practice.kind,
            compared=practice.compared_with is not None,
            earlier_points=practice.earlier_points,
            earlier_was_own=practice.earlier_was_own,
            # It is a key to more than this table, so a watcher is not given it.
            origin=None if seat is None or is_gone else practice.origin,
            origin_is_gone=is_gone and seat is not None,
        )


def _abilities(asker: Objections, why_not: Reasons) -> Abilities:
    is_host = not asker.hosting()
    return Abilities(
        sit=not why_not.sit,
        rename=not asker.rename(),
        start=not why_not.start,
        ready=not why_not.ready,
        undo=not why_not.undo,
        play_out=not why_not.play_out,
        take_back=not asker.take_back(),
        say=not why_not.say,
        hint=not why_not.hint,
        allow_hints=is_host and not asker.now.is_solo,
        set_speed=is_host,
        rematch=not asker.rematch(),
        ask_return=not why_not.ask_return,
        claim_tricks=not asker.claim_tricks(),
    )
