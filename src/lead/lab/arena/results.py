"""What the arena counts. All but the times are whole numbers, so any split adds up the same."""

import math
from array import array
from collections import Counter
from dataclasses import dataclass, field
from typing import Any

from lead.lab.arena.contest import Contest, Entrant
from lead.lab.arena.intervals import Estimate, mean_estimate, share_estimate


@dataclass(slots=True)
class MoveTimes:
    """Seconds spent on moves."""

    moves: int = 0
    total: float = 0
    longest: float = 0

    @property
    def mean(self) -> float:
        return _ratio(self.total, self.moves)

    def add(self, total: float, longest: float, moves: int = 1) -> None:
        self.moves += moves
        self.total += total
        if longest > self.longest:
            self.longest = longest


@dataclass(slots=True)
class Side:
    """The sums for the bot, or for all of its rivals."""

    hands: int = 0
    points: int = 0
    bids_won: int = 0
    bids_made: int = 0
    tricks_bid: int = 0
    time: MoveTimes = field(default_factory=MoveTimes)
    cpu: MoveTimes = field(default_factory=MoveTimes)
    """The time of the bot's own thread, which other work on the machine does not lengthen."""

    def add(self, other: "Side") -> None:
        self.hands += other.hands
        self.points += other.points
        self.bids_won += other.bids_won
        self.bids_made += other.bids_made
        self.tricks_bid += other.tricks_bid
        for mine, theirs in ((self.time, other.time), (self.cpu, other.cpu)):
            mine.add(theirs.total, theirs.longest, theirs.moves)


@dataclass(slots=True)
class Tally:
    """The sums for a run of consecutive deals or matches."""

    bot: Side = field(default_factory=Side)
    rival: Side = field(default_factory=Side)
    leads: "array[int]" = field(default_factory=lambda: array("h"))
    """For each deal, the bot's points less each rival's, summed over rivals and playings."""
    matches_won: int = 0
    unfinished: int = 0
    lengths: Counter[int] = field(default_factory=Counter)
    """How many of the finished matches took each number of deals."""

    def add(self, other: "Tally") -> None:
        self.bot.add(other.bot)
        self.rival.add(other.rival)
        self.leads += other.leads
        self.matches_won += other.matches_won
        self.unfinished += other.unfinished
        self.lengths += other.lengths


@dataclass
class Result:
    """A contest's first `played` deals or matches."""

    contest: Contest
    tally: Tally = field(default_factory=Tally)

    @property
    def played(self) -> int:
        return len(self.tally.leads) + self.tally.lengths.total() + self.tally.unfinished

    @property
    def is_complete(self) -> bool:
        return self.played == self.contest.count

    @property
    def margins(self) -> list[float]:
        """Each deal's margin. Contests with one seed share their deals, so these can be paired."""
        return [lead / self._comparisons for lead in self.tally.leads]

    @property
    def margin(self) -> Estimate:
        """The bot's points less the others' mean, a deal. For a contest of deals."""
        return mean_estimate(self.tally.leads, self._comparisons)

    @property
    def share_won(self) -> Estimate:
        """For a contest of matches. An unfinished match counts as not won."""
        return share_estimate(self.tally.matches_won, self.played)

    @property
    def mean_length(self) -> float:
        """The deals that a finished match took."""
        lengths = self.tally.lengths
        return _ratio(sum(deals * n for deals, n in lengths.items()), lengths.total())

    @property
    def _comparisons(self) -> int:
        players = self.contest.rules.players
        return players * (players - 1)

    def summary(self) -> dict[str, Any]:
        """Plain data, as `lead arena --json` prints it. What is not yet known is `None`."""
        contest, tally = self.contest, self.tally
        facts: dict[str, Any] = {
            "players": contest.rules.players,
            "variant": contest.rules.variant.value,
            "seed": contest.seed,
            contest.unit: self.played,
            "complete": self.is_complete,
        }
        if contest.plays_matches:
            facts |= {
                "target": contest.rules.target,
                "max_deals": contest.max_deals,
                "won": tally.matches_won,
                **_estimate("share_won", self.share_won),
                "unfinished": tally.unfinished,
                "mean_deals": _known(self.mean_length),
                "matches_by_deals": {str(n): tally.lengths[n] for n in sorted(tally.lengths)},
            }
        else:
            facts |= _estimate("margin", self.margin)
        return facts | {
            "bot": _play_of(contest.bot, tally.bot),
            "rival": _play_of(contest.rival, tally.rival),
            "seconds_a_move": {"bot": _times_of(tally.bot), "rival": _times_of(tally.rival)},
        }


def _estimate(name: str, estimate: Estimate) -> dict[str, Any]:
    interval = [estimate.low, estimate.high] if math.isfinite(estimate.low) else None
    return {name: _known(estimate.value), "interval": interval}


def _play_of(entrant: Entrant, side: Side) -> dict[str, Any]:
    return {
        "name": entrant.maker.name,
        "rollouts": entrant.rollouts,
        "hands": side.hands,
        "moves": side.time.moves,
        "mean_points": _known(_ratio(side.points, side.hands)),
        "bids_won": side.bids_won,
        "bids_made": side.bids_made,
        "mean_bid": _known(_ratio(side.tricks_bid, side.bids_won)),
    }


def _times_of(side: Side) -> dict[str, float | None]:
    return {
        "mean": _known(side.time.mean),
        "longest": side.time.longest,
        "mean_cpu": _known(side.cpu.mean),
        "longest_cpu": side.cpu.longest,
    }


def _ratio(total: float, count: int) -> float:
    return total / count if count else math.nan


def _known(value: float) -> float | None:
    return None if math.isnan(value) else value
