"""Seconds in the rating's formula. Written by `python -m benchmarks.fit_rating`."""

START = 27.0
BY_LEVEL = {1: 1.5, 2: 7.5, 3: 10.1, 4: 20.2, 5: 40.4, 6: 50.5}
