"""Shikaku Liars: every number is off by one."""

from typing import Any

from gridprix.genre import Preset
from gridprix.genres.paces import PACE
from gridprix.genres.shikaku.rules import Shikaku
from gridprix.making import Maker


class ShikakuLiars(Shikaku, frozen=True):
    genre = "shikaku-liars"
    presets = {genre: Preset("Shikaku Liars", PACE[genre])}
    clue_help = "a number from 0 up, ? for a rectangle of any area"

    @staticmethod
    def areas_of(number: int) -> tuple[int, ...]:
        return number - 1, number + 1

    def number_rule(self) -> str:
        return (
            "Every number lies: it is one more or one less than the area of its rectangle, in "
            "cells. So a 1 stands in a rectangle of two cells."
        )

    @classmethod
    def maker(cls) -> type[Maker[Any]]:
        from gridprix.genres.shikaku_liars.generator import LiarsMaker

        return LiarsMaker
