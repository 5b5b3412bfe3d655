"""Seconds in the rating's formula. Written by `python -m benchmarks.fit_rating`."""

START = 26.6
BY_LEVEL = {1: 1.6, 2: 7.5, 3: 10.0, 4: 20.0, 5: 40.0, 6: 50.0}
