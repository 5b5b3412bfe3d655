"""How people solve Scrabble."""

from gridprix.genres.scrabble.techniques.steps import ScrabbleLogic

__all__ = ["ScrabbleLogic"]
