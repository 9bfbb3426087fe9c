"""Which hands a device may be shown, once it has been more than one player.

A device that may not see its own player's hand is returning. The table takes it for somebody else,
a watcher, so nothing that is made for that player can reach it.
"""

import time

from lead.players.store import Identity
from lead.tables.game import Game

SEVERAL = -1
"""In `Game.seen`, for somebody who has seen more than one hand, and so may have no seat."""


def hands_seen(game: Game, identity: Identity) -> set[int]:
    """The seats whose hands of the last deal any of a player's devices may have been shown."""
    seen = game.owners | game.seen
    since = game.seen_at
    formers = (each for each, until in identity.formers.items() if since.get(each, 0) <= until)
    return {seen[player] for player in (identity.player, *formers) if player in seen}


def brings_news(game: Game, identity: Identity) -> bool:
    """Whether they have seen, as another player, a hand that the table does not know of."""
    if not identity.formers or game.live_deal is None:
        return False
    known = game.seen.get(identity.player)
    return known != SEVERAL and bool(hands_seen(game, identity) - {known})


def note_seen(game: Game, identity: Identity) -> None:
    seats = hands_seen(game, identity)
    game.seen[identity.player] = seats.pop() if len(seats) == 1 else SEVERAL
    game.seen_at.setdefault(identity.player, time.time())


def taken_for(game: Game, owners: dict[str, int], identity: Identity) -> str:
    player, _formers, invited_at = identity
    seat = owners.get(player)
    has_seen_another = game.seen.get(player, seat) != seat
    if seat is None or not (invited_at or has_seen_another) or game.live_deal is None:
        return player
    returning = f"{player} {invited_at}"
    came_in_this_deal = game.seen_at.get(player, 0) <= invited_at
    needs_consent = came_in_this_deal and len(owners) > 1 and returning not in game.admitted
    return returning if has_seen_another or needs_consent else player
