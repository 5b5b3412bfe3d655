"""A collection is streamed, so its length should not show in the memory."""

from pathlib import Path
from tempfile import TemporaryDirectory

from benchmarks.measure import command, header, row
from gridprix import export, load
from gridprix.genres import example_file


def main() -> None:
    header("Sudoku lines converted to JSON", "seconds", "MB")
    line = export(load(example_file("sudoku")), "line")
    with TemporaryDirectory() as folder:
        for count in (10_000, 100_000):
            with (file := Path(folder, "lines.txt")).open("w") as stream:
                stream.writelines(f"{line}\n" for _ in range(count))
            seconds, megabytes = command("convert", file, "--to", "json")
            row(f"{count:,}", f"{seconds:.1f}", f"{megabytes:.1f}")
