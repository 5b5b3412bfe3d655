"""Solving, checking and proving uniqueness, on one core."""

from statistics import median

from benchmarks.measure import ROOT, header, published, puzzles, row
from gridprix import solve

LIMIT = 20


def main() -> None:
    header("file", "puzzles", "median ms, to 170 cells", "slowest s, to 260", f"over {LIMIT} s")
    for file in [*published(), ROOT / "tests" / "cases" / "scrabble.jsonl"]:
        verdicts = [(p, solve(p, timeout=LIMIT)) for p in puzzles(file, range(261))]
        small = median(v.seconds for p, v in verdicts if len(p.grid) <= 170)
        slowest = max(v.seconds for _, v in verdicts if v.status != "timeout")
        late = [str(p.id) for p, v in verdicts if v.status == "timeout"]
        row(file.stem, len(verdicts), f"{1000 * small:.0f}", f"{slowest:.2f}", ", ".join(late))
