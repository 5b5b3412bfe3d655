"""Making Scrabble."""

from gridprix.genres.scrabble.generator.maker import ScrabbleMaker

__all__ = ["ScrabbleMaker"]
