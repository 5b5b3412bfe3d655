"""Print: one puzzle as a picture, or a round as booklets."""

from gridprix.booklet.building import Built, build
from gridprix.booklet.rendering import render
from gridprix.booklet.walkthroughs import walkthrough

__all__ = ["Built", "build", "render", "walkthrough"]
