"""Whole commands, from start to exit."""

from statistics import median
from tempfile import TemporaryDirectory

from benchmarks.measure import ROOT, command, header, row
from gridprix.genres import example_file


def main() -> None:
    header("command", "seconds", "MB")
    runs = [command("solve", example_file("sudoku")) for _ in range(9)]
    row("solve one Sudoku", f"{median(s for s, _ in runs):.2f}", f"{runs[0][1]:.0f}")
    with TemporaryDirectory() as out:
        seconds, megabytes = command("build", ROOT / "demo/pencil/round.toml", "--out", out)
        row("build 24 puzzles", f"{seconds:.1f}", f"{megabytes:.0f}")
