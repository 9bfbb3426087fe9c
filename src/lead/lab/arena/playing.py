"""A worker's part: play some of a contest's deals or matches."""

import traceback
from dataclasses import dataclass
from functools import cache
from time import perf_counter, thread_time

from lead.bots import NAMES, Bot, bot
from lead.bots.loading import BotError
from lead.lab.arena.contest import Contest
from lead.lab.arena.failures import BotFailure
from lead.lab.arena.results import Side, Tally
from lead.rules import records
from lead.rules.chance import derive_seed
from lead.rules.deal import Deal
from lead.rules.errors import IllegalMove, quoted
from lead.rules.match import Match
from lead.rules.options import Rules

_SEED_LIMIT = 2**31


def play_share(contest: Contest, indexes: range) -> tuple[Tally, BotFailure | None, float]:
    """The sums up to the first failure, that failure, and the seconds that the play took."""
    for entrant in (contest.bot, contest.rival):
        _warm_up(entrant.maker.name if entrant.maker.name in NAMES else "random")
    play_one = _play_match if contest.plays_matches else _play_duplicate
    tally, started = Tally(), perf_counter()
    try:
        for index in indexes:
            tally.add(play_one(contest, index))
    except BotFailure as failure:
        return tally, failure, perf_counter() - started
    return tally, None, perf_counter() - started


@cache
def _warm_up(name: str) -> None:
    """Compiling is no part of a bot's time a move."""
    deal, player = Deal(Rules(), seed=0), bot(name, seed=0, rollouts=16)
    while not deal.is_over:
        deal.play(player.move(deal.view(deal.turn)))


def _play_duplicate(contest: Contest, index: int) -> Tally:
    tally, players = Tally(), contest.rules.players
    dealt = Deal(contest.rules, index % players, derive_seed(contest.seed, "cards", index))
    for seat in range(players):
        _Table(contest, index, seat, tally).play(dealt.copy())
    tally.leads.append(tally.bot.points * (players - 1) - tally.rival.points)
    return tally


def _play_match(contest: Contest, index: int) -> Tally:
    tally, seat = Tally(), index % contest.rules.players
    match = Match(contest.rules, seed=derive_seed(contest.seed, "cards of a match", index))
    table = _Table(contest, index, seat, tally)
    for length in range(1, contest.max_deals + 1):
        table.play(match.next_deal())
        if match.is_over:
            tally.matches_won += match.winner == seat
            tally.lengths[length] += 1
            return tally
    tally.unfinished += 1
    return tally


@dataclass(slots=True)
class _Chair:
    seat: int
    seed: int
    side: Side
    bot: Bot | None = None


class _Table:
    """One playing, with a fresh bot in every seat."""

    def __init__(self, contest: Contest, index: int, bot_seat: int, tally: Tally) -> None:
        self._contest, self._index, self._bot_seat = contest, index, bot_seat
        self._deals: list[Deal] = []
        self._entrants = [contest.rival] * contest.rules.players
        self._entrants[bot_seat] = contest.bot
        self._chairs = [
            _Chair(
                seat,
                derive_seed(contest.seed, "bot", index, bot_seat, seat) % _SEED_LIMIT,
                tally.bot if seat == bot_seat else tally.rival,
            )
            for seat in range(contest.rules.players)
        ]

    def play(self, deal: Deal) -> None:
        self._deals.append(deal)
        while (seat := deal.turn) is not None:
            self._move(deal, self._chairs[seat])
        outcome = deal.outcome
        assert outcome is not None
        for chair, points in zip(self._chairs, outcome.points, strict=True):
            chair.side.hands += 1
            chair.side.points += points
        side = self._chairs[outcome.bidder].side
        side.bids_won += 1
        side.bids_made += outcome.made
        side.tricks_bid += outcome.bid

    def _move(self, deal: Deal, chair: _Chair) -> None:
        view = deal.view(chair.seat)
        try:
            # Built at its first turn, so that a constructor's failure has a record like any other.
            if chair.bot is None:
                entrant = self._entrants[chair.seat]
                chair.bot = entrant.maker.make(chair.seed, entrant.rollouts)
            cpu_started, started = thread_time(), perf_counter()
            move = chair.bot.move(view)
            seconds, cpu_seconds = perf_counter() - started, thread_time() - cpu_started
        except (Exception, SystemExit) as error:
            raised = f"it raised {type(error).__name__}: {error}"
            cause = str(error) if isinstance(error, BotError) else raised
            below_us = error.__traceback__ and error.__traceback__.tb_next
            trace = "".join(traceback.format_exception(type(error), error, below_us))
            raise self._failure(chair, cause, trace) from None
        try:
            deal.play(move)
        except (IllegalMove, TypeError) as error:
            cause = f"it returned {quoted(move)}, which is illegal. {error}"
            raise self._failure(chair, cause, "") from None
        chair.side.time.add(seconds, seconds)
        chair.side.cpu.add(cpu_seconds, cpu_seconds)

    def _failure(self, chair: _Chair, cause: str, trace: str) -> BotFailure:
        contest = self._contest
        match = Match(contest.rules, [f"Seat {each.seat}" for each in self._chairs])
        for deal in self._deals:
            copy = match.next_deal(deal.dealt, deal.dealer)
            for move in deal.history:
                copy.play(move)
        return BotFailure(
            name=self._entrants[chair.seat].maker.name,
            place=f"{'match' if contest.plays_matches else 'deal'} {self._index + 1}",
            cause=cause,
            seat=chair.seat,
            seed=chair.seed,
            is_rival=chair.seat != self._bot_seat,
            record=records.dumps(match),
            trace=trace,
        )
