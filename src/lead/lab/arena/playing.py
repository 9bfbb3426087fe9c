"""A worker's part: play some of a contest's deals or matches."""

from dataclasses import dataclass
from time import perf_counter

from lead.bots.asking import CheckedBot, MoveFailure, warm_up_for
from lead.lab.arena.contest import Contest, Entrant
from lead.lab.arena.failures import BotFailure
from lead.lab.arena.results import Side, Tally
from lead.lab.arena.workers import process_of
from lead.rules import records
from lead.rules.chance import derive_seed
from lead.rules.deal import Deal
from lead.rules.match import Match

_SEED_LIMIT = 2**31


def play_share(contest: Contest, indexes: range) -> tuple[Tally, BotFailure | None, float]:
    """The sums up to the first failure, that failure, and the seconds that the play took."""
    for entrant in (contest.bot, contest.rival):
        warm_up_for(entrant.maker.name)
    play_one = _play_match if contest.plays_matches else _play_duplicate
    tally, started = Tally(), perf_counter()
    try:
        for index in indexes:
            tally.add(play_one(contest, index))
    except BotFailure as failure:
        return tally, failure, perf_counter() - started
    return tally, None, perf_counter() - started


def _play_duplicate(contest: Contest, index: int) -> Tally:
    tally, players = Tally(), contest.rules.players
    dealt = Deal(contest.rules, index % players, derive_seed(contest.seed, "cards", index))
    for seat in range(players):
        _Playing(contest, index, seat, tally).play(dealt.copy())
    tally.leads.append(tally.bot.points * (players - 1) - tally.rival.points)
    return tally


def _play_match(contest: Contest, index: int) -> Tally:
    tally, seat = Tally(), index % contest.rules.players
    match = Match(contest.rules, seed=derive_seed(contest.seed, "cards of a match", index))
    table = _Playing(contest, index, seat, tally)
    for length in range(1, contest.max_deals + 1):
        table.play(match.next_deal())
        if match.is_over:
            tally.matches_won += match.winner == seat
            tally.lengths[length] += 1
            return tally
    tally.unfinished += 1
    return tally


@dataclass(slots=True)
class _SeatedBot:
    seat: int
    seed: int
    side: Side
    bot: CheckedBot


class _Playing:
    """One playing, with a fresh bot in every seat."""

    def __init__(self, contest: Contest, index: int, bot_seat: int, tally: Tally) -> None:
        self._contest, self._index, self._bot_seat = contest, index, bot_seat
        self._deals: list[Deal] = []
        self._seated = [
            self._seat(seat, contest.bot, tally.bot)
            if seat == bot_seat
            else self._seat(seat, contest.rival, tally.rival)
            for seat in range(contest.rules.players)
        ]

    def _seat(self, seat: int, entrant: Entrant, side: Side) -> _SeatedBot:
        contest = self._contest
        seed = derive_seed(contest.seed, "bot", self._index, self._bot_seat, seat) % _SEED_LIMIT
        if contest.move_seconds is None:
            bot = CheckedBot(entrant.maker, seed, entrant.rollouts)
        else:
            bot = process_of(entrant, contest.move_seconds).bot(seed, entrant.rollouts)
        return _SeatedBot(seat, seed, side, bot)

    def play(self, deal: Deal) -> None:
        self._deals.append(deal)
        while (seat := deal.turn) is not None:
            self._move(deal, self._seated[seat])
        outcome = deal.outcome
        assert outcome is not None
        for player, points in zip(self._seated, outcome.points, strict=True):
            player.side.hands += 1
            player.side.points += points
        side = self._seated[outcome.bidder].side
        side.bids_won += 1
        side.bids_made += outcome.made
        side.tricks_bid += outcome.bid

    def _move(self, deal: Deal, player: _SeatedBot) -> None:
        try:
            move, seconds, cpu_seconds = player.bot.ask(deal.view(player.seat))
        except MoveFailure as failure:
            raise self._failure(player, failure) from None
        deal.play(move)
        player.side.time.add(seconds, seconds)
        player.side.cpu.add(cpu_seconds, cpu_seconds)

    def _failure(self, player: _SeatedBot, failure: MoveFailure) -> BotFailure:
        contest = self._contest
        match = Match(contest.rules, [f"Seat {each.seat}" for each in self._seated])
        for deal in self._deals:
            copy = match.next_deal(deal.dealt, deal.dealer)
            for move in deal.history:
                copy.play(move)
        return BotFailure(
            name=failure.name,
            place=f"{'match' if contest.plays_matches else 'deal'} {self._index + 1}",
            cause=failure.cause,
            seat=player.seat,
            seed=player.seed,
            is_rival=player.seat != self._bot_seat,
            record=records.dumps(match),
            trace=failure.trace,
        )
