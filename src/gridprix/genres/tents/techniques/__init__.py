"""How people solve Tents."""

from gridprix.genres.tents.techniques.arrangements import TentsLogic

__all__ = ["TentsLogic"]
