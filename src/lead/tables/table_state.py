"""The state that each person is sent."""

from typing import Literal

from lead.tables.deal_state import watched, with_own_cards
from lead.tables.game import Request
from lead.tables.guide.advice import guide_for
from lead.tables.messages import Abilities, RequestState, SeatState, State, Terms
from lead.tables.permissions import Objections, Situation


class StateBuilder:
    """One moment at a table. What is the same for all is worked out once."""

    def __init__(self, now: Situation) -> None:
        self._now = now
        game = now.game
        rules = game.match.rules
        self._terms = Terms(
            players=rules.players,
            variant=rules.variant,
            target=rules.target,
            level=game.level,
            hand_size=rules.hand_size,
            leftover_count=rules.leftover_count,
        )
        self._scores = game.match.scores
        self._winner = game.match.winner if now.stage == "finished" else None
        self._watchers = len(now.presence.players - now.owners.keys())
        deal, collecting = game.deal, now.presence.collecting
        self._deal = None if deal is None else watched(game, deal, collecting=collecting)

    def state_for(self, player: str) -> State:
        now, game = self._now, self._now.game
        asker = Objections(now, player)
        deal = self._deal
        if deal and now.deal and asker.seat is not None:
            deal = with_own_cards(deal, now.deal.view(asker.seat))
        return State(
            version=game.version,
            stage=now.stage,
            terms=self._terms,
            you=asker.seat,
            host=now.host,
            solo=now.is_solo,
            seats=[self._seat(number, asker) for number in range(len(game.seats))],
            watchers=self._watchers,
            deal=deal,
            requests=[self._request(request, asker) for request in game.requests],
            can=_abilities(asker),
            hints_allowed=game.hints_allowed,
            speed=game.speed,
            winner=self._winner,
            rematch=game.rematch,
            guide=guide_for(game, asker.seat, may_move=bool(deal and deal.legal)),
            practice=game.practice.shown(asker.seat) if game.practice else None,
        )

    def _seat(self, number: int, asker: Objections) -> SeatState:
        seat = self._now.game.seats[number]
        kind: Literal["person", "bot"] = "bot" if seat.bot and not seat.owner else "person"
        return SeatState(
            kind=kind if seat.name else "empty",
            name=seat.name,
            bot=seat.bot,
            present=self._now.present[number],
            idle=number in self._now.idle,
            ready=seat.ready,
            score=self._scores[number],
            assisted=seat.assisted,
            can_vacate=not asker.vacate(number),
            can_hand_to_bot=not asker.hand_to_bot(number),
            can_claim=not asker.claim(number),
        )

    def _request(self, request: Request, asker: Objections) -> RequestState:
        return RequestState(
            id=request.id,
            kind=request.kind,
            name=request.name,
            seat=request.seat,
            waiting_for=self._now.undecided(request),
            yours=request.asker == asker.player,
            can_answer=self._now.may_answer(request, asker.seat),
        )


def _abilities(asker: Objections) -> Abilities:
    is_seated, is_host = not asker.watching(), not asker.hosting()
    return Abilities(
        sit=not asker.sit(),
        rename=is_seated,
        start=not asker.start(),
        ready=not asker.ready(),
        undo=not asker.undo(),
        play_out=not asker.play_out(),
        take_back=not asker.take_back(),
        say=is_seated,
        hint=not asker.hint(),
        allow_hints=is_host and not asker.now.is_solo,
        set_speed=is_host,
        rematch=not asker.rematch(),
    )
