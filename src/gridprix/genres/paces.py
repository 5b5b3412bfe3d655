"""A top solver's time on each type, against the rating's formula.

Written by `python -m benchmarks.fit_rating`.
"""

from collections import defaultdict
PACE: dict[str, float] = defaultdict(lambda: 0.4)
