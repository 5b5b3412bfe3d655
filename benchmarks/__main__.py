"""Run the benchmarks that are named, or else all: python -m benchmarks [NAME...]."""

import sys
from importlib import import_module

NAMES = (
    "commands",
    "solving",
    "explaining",
    "generating",
    "difficulties",
    "editing",
    "converting",
    "load",
)

for name in sys.argv[1:] or NAMES:
    print(f"\n## {name}\n", flush=True)
    import_module(f"benchmarks.{name}").main()
