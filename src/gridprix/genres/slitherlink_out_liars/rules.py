"""Slitherlink Out-Liars: the numbers outside the loop are off by one."""

from typing import Any

from gridprix.genre import Preset
from gridprix.genres.paces import PACE
from gridprix.genres.slitherlink.loop import INSIDE
from gridprix.genres.slitherlink.rules import Slitherlink
from gridprix.logic import Logic
from gridprix.making import Maker


class SlitherlinkOutLiars(Slitherlink, frozen=True):
    genre = "slitherlink-out-liars"
    presets = {genre: Preset("Slitherlink Out-Liars", PACE[genre])}
    clue_help = "a number from 0 to 5"

    @staticmethod
    def edges_of(number: int, side: str) -> tuple[int, ...]:
        return (number,) if side == INSIDE else (number - 1, number + 1)

    def is_clue(self, token: str) -> bool:
        return token in tuple("012345?")

    def number_rule(self) -> str:
        return (
            "A number inside the loop tells how many of its cell's four edges are part of the "
            "loop. A number outside the loop lies: it is one too high or one too low."
        )

    def logic(self) -> Logic[Any]:
        from gridprix.genres.slitherlink_out_liars.techniques import OutLiarsLogic

        return OutLiarsLogic(self)

    @classmethod
    def maker(cls) -> type[Maker[Any]]:
        from gridprix.genres.slitherlink_out_liars.generator import OutLiarsMaker

        return OutLiarsMaker
