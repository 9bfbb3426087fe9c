"""Share a contest out among workers, and add up what they return."""

from collections.abc import Generator
from concurrent.futures import FIRST_COMPLETED, Future, wait

from lead.lab.arena.contest import Contest
from lead.lab.arena.failures import BotFailure
from lead.lab.arena.results import Result, Tally
from lead.lab.arena.workers import open_pool

# Long enough to dwarf the cost of sending a task, and short enough to lose little to Ctrl-C.
_SECONDS_A_TASK = 0.2

_Share = tuple[Tally, BotFailure | None, float]


def play(contest: Contest, workers: int | None = None, cluster: str | None = None) -> Result:
    """Play a contest on `workers` processes (one a core by default), or on a Dask `cluster`.

    `workers=0` plays in this process, where a debugger can reach the bots. The result is the same
    wherever it is played. A bot that raises or moves illegally ends it with `BotFailure`.
    """
    result = Result(contest)
    for result in progress(contest, workers, cluster):  # noqa: B007
        pass
    return result


def progress(
    contest: Contest, workers: int | None = None, cluster: str | None = None
) -> Generator[Result, None, None]:
    """Like `play`, but yields the one growing result as work comes in. Close it to stop.

    Work is counted in order, so a partial result does not favour deals that are quick to play.
    """
    result = Result(contest)
    running: dict[Future[_Share], range] = {}
    waiting: dict[int, _Share] = {}
    handed_out, size = 0, 1
    with open_pool(workers, cluster, contest.count) as pool:
        while not result.is_complete:
            slots = max(1, 2 * pool.size())  # Each worker has its next task ready.
            while handed_out < contest.count and len(running) < slots:
                # Tasks shrink towards the end, so that the workers finish together.
                length = max(1, min(size, (contest.count - handed_out) // slots))
                indexes = range(handed_out, handed_out + length)
                running[pool.executor.submit(_play_share, contest, indexes)] = indexes
                handed_out += length
            # The timeout lets Ctrl-C through on Windows, and notices new workers in a cluster.
            for future in wait(running, 1, FIRST_COMPLETED).done:
                indexes = running.pop(future)
                _, _, seconds = waiting[indexes.start] = future.result()
                size = int(len(indexes) * _SECONDS_A_TASK / max(seconds, _SECONDS_A_TASK / 8))
            while result.played in waiting:
                tally, failure, _ = waiting.pop(result.played)
                result.tally.add(tally)
                yield result
                if failure is not None:
                    failure.add_note(failure.trace)
                    raise failure


def _play_share(contest: Contest, indexes: range) -> _Share:
    # Only the workers import the kernel, so they start at once and load it side by side.
    from lead.lab.arena.playing import play_share

    return play_share(contest, indexes)
