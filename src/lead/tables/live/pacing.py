"""How long things take at a table, in seconds."""

from dataclasses import dataclass

from lead.tables.game import Game

BOT_DELAY = {"slow": 1.4, "normal": 0.8, "fast": 0.4}
TRICK_PAUSE = {"slow": 1.6, "normal": 1.1, "fast": 0.8}
PLAY_OUT_BOT_DELAY = 0.1
PLAY_OUT_TRICK_PAUSE = 0.4
IDLE_AFTER = 45


@dataclass(frozen=True)
class Pacing:
    """`scale` stretches every wait. A person who keeps the others waiting `idle_after` is idle."""

    scale: float = 1
    idle_after: float = IDLE_AFTER

    def bot_delay(self, game: Game) -> float:
        return self.scale * (PLAY_OUT_BOT_DELAY if _is_hurried(game) else BOT_DELAY[game.speed])

    def trick_pause(self, game: Game) -> float:
        return self.scale * (PLAY_OUT_TRICK_PAUSE if _is_hurried(game) else TRICK_PAUSE[game.speed])


def _is_hurried(game: Game) -> bool:
    return any(seat.playing_out for seat in game.seats)
