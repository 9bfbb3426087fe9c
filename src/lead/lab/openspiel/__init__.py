"""Importing this registers the OpenSpiel game `python_lead`, with `players` and `variant`."""

from lead.lab import needs_extra

with needs_extra("openspiel"):
    import pyspiel

from lead.lab.openspiel.game import GAME_TYPE, LeadGame, LeadState
from lead.lab.openspiel.ismcts import ISMCTS

__all__ = ["ISMCTS", "LeadGame", "LeadState"]

pyspiel.register_game(GAME_TYPE, LeadGame)
