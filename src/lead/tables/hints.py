"""The coach's hint, as a message."""

from lead.rules.view import View
from lead.service.background import has_finished
from lead.tables.bot_pool import BotPool
from lead.tables.messages import Hint, HintChoice


class HintCache:
    """One table's hints. Asking again in the same position costs nothing."""

    def __init__(self, bot_pool: BotPool) -> None:
        self._bot_pool = bot_pool
        self._last: tuple[View, list[str], Hint] | None = None

    async def hint(self, view: View, names: list[str]) -> Hint:
        if self._last is None or self._last[:2] != (view, names):
            await has_finished(self._bot_pool.bots_compiled)
            rollouts = self._bot_pool.rollouts
            self._last = view, names, await self._bot_pool.run(lambda: _hint(view, names, rollouts))
        return self._last[-1]


def _hint(view: View, names: list[str], rollouts: int) -> Hint:
    # The first page does not wait for the search to be imported.
    from lead.coach.hints import hint

    advice = hint(view, names=names, rollouts=rollouts)
    choices = [HintChoice(str(each.move), each.points, each.made) for each in advice.choices]
    return Hint(len(view.history), str(advice.move), list(advice.lines), choices)
