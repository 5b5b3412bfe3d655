"""Seconds in the rating's formula. Written by `python -m benchmarks.fit_rating`."""

START = 24.3
BY_LEVEL = {1: 1.6, 2: 7.3, 3: 13.3, 4: 16.6, 5: 33.2, 6: 39.9}
