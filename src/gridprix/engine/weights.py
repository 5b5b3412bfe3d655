"""Seconds in the rating's formula. Written by `python -m benchmarks.fit_rating`."""

START = 57.8
BY_LEVEL = {1: 1.4, 2: 7.4, 3: 13.3, 4: 16.6, 5: 19.9, 6: 26.6}
