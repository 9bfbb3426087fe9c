"""A match: deals, one after another, until somebody wins."""

from collections.abc import Sequence

from lead.phrases import _
from lead.rules.chance import derive_seed, seed_or_secret
from lead.rules.deal import Deal, checked_rules
from lead.rules.errors import IllegalMove, whole_number
from lead.rules.names import clean_name, told_apart
from lead.rules.notation import Hands
from lead.rules.options import DEFAULT_RULES, Phase, Rules
from lead.rules.outcome import match_winner

_AWAITED = {
    Phase.AUCTION: _("Deal {deal} is not finished: {name} has yet to bid or pass"),
    Phase.TRUMPS: _("Deal {deal} is not finished: {name} has yet to name trumps"),
    Phase.CALL: _("Deal {deal} is not finished: {name} has yet to call a card"),
    Phase.PLAY: _("Deal {deal} is not finished: {name} has yet to play to trick {trick}"),
}


class Match:
    """Nothing is dealt until `next_deal`. With no `seed`, the operating system supplies one."""

    def __init__(
        self,
        rules: Rules = DEFAULT_RULES,
        names: Sequence[str] | None = None,
        seed: int | None = None,
    ) -> None:
        self.rules = checked_rules(rules)
        if names is None:
            names = [f"Player {seat + 1}" for seat in range(rules.players)]
        self.names = names
        self.bots: tuple[str | None, ...] = (None,) * rules.players
        """For each seat, the bot that plays it, if one does. Records keep this."""
        self._seed = seed_or_secret(seed)
        self._deals: list[Deal] = []
        self._stand_ins: dict[int, tuple[int, ...]] = {}

    @property
    def names(self) -> tuple[str, ...]:
        return self._names

    @names.setter
    def names(self, names: Sequence[str]) -> None:
        if isinstance(names, str):
            raise TypeError("Give a list of names, one for each seat, not one string")
        if len(names) != self.rules.players:
            players = self.rules.players
            raise ValueError(f"{players} players need {players} names, not {len(names)}")
        self._names = tuple(map(clean_name, names))
        self.distinct_names = told_apart(self._names)
        """The names to show: a repeated one is numbered."""

    @property
    def deals(self) -> tuple[Deal, ...]:
        return tuple(self._deals)

    @property
    def deal(self) -> Deal | None:
        """The latest deal, finished or not."""
        return self._deals[-1] if self._deals else None

    @property
    def scores(self) -> tuple[int, ...]:
        """Each seat's total over the finished deals."""
        deal = self.deal
        if deal is None or deal.scores is None:
            return (0,) * self.rules.players
        return tuple(score + points for score, points in zip(deal.scores, deal.points, strict=True))

    @property
    def winner(self) -> int | None:
        return match_winner(self.rules, self.scores)

    @property
    def is_over(self) -> bool:
        return self.winner is not None

    @property
    def awaited(self) -> str | None:
        """Which move the latest deal lacks next, in words; `None` if it lacks none."""
        deal = self.deal
        if deal is None or deal.turn is None:
            return None
        name, trick = self.distinct_names[deal.turn], sum(deal.tricks) + 1
        return _AWAITED[deal.phase].format(deal=len(self._deals), name=name, trick=trick)

    def next_deal(self, hands: Hands | None = None, dealer: int | None = None) -> Deal:
        """Start the next deal. The first dealer is `dealer`, or drawn by lot; then it rotates."""
        last, scores = self.deal, self.scores
        if last is not None:
            if not last.is_over:
                raise IllegalMove(self.awaited)
            if (winner := match_winner(self.rules, scores)) is not None:
                name = self.distinct_names[winner]
                raise IllegalMove(_("The match is over: {name} has won", name=name))
            due = (last.dealer + 1) % self.rules.players
            if dealer not in (None, due):
                problem = _("The deal passes to the left, to {name} in seat {seat}")
                raise IllegalMove(problem.format(name=self.distinct_names[due], seat=due))
            dealer = due
        deal = Deal(self.rules, dealer, derive_seed(self._seed, len(self._deals)), hands)
        deal.scores = scores
        if last is not None:
            last._has_successor = True
        self._deals.append(deal)
        return deal

    def stand_ins(self, index: int) -> tuple[int, ...]:
        """The seats in which a bot made some of a person's moves in `deals[index]`."""
        return self._stand_ins.get(self._checked_index(index), ())

    def note_stand_in(self, index: int, seat: int) -> None:
        """Say that a bot moved for the person in `seat` in `deals[index]`. Records keep this."""
        seats = {*self.stand_ins(index), self.rules.seat(seat)}
        self._stand_ins[self._checked_index(index)] = tuple(sorted(seats))

    def _checked_index(self, index: int) -> int:
        count = len(self._deals)
        return whole_number(index, "The index of a deal", -count, count - 1) % count

    def __copy__(self) -> "Match":
        match = object.__new__(type(self))
        # Earlier deals can no longer change, so they are shared.
        deals = self._deals[:-1] + [deal.copy() for deal in self._deals[-1:]]
        vars(match).update(vars(self), _deals=deals, _stand_ins=dict(self._stand_ins))
        return match

    copy = __copy__

    def __repr__(self) -> str:
        totals = zip(self.distinct_names, self.scores, strict=True)
        scores = ", ".join(f"{name} {score}" for name, score in totals)
        stage = f"deal {len(self._deals)}" if self.winner is None else "over"
        return f"<Match of {self.rules.variant} to {self.rules.target}, {stage}: {scores}>"
