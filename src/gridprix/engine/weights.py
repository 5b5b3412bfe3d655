"""Seconds in the rating's formula. Written by `python -m benchmarks.fit_rating`."""

START = 23.0
BY_LEVEL = {1: 1.6, 2: 7.0, 3: 19.0, 4: 19.0, 5: 38.0, 6: 76.0}
