"""How people solve Slitherlink."""

from gridprix.genres.slitherlink.techniques.numbers import SlitherlinkLogic

__all__ = ["SlitherlinkLogic"]
