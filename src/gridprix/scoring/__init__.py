"""Scoring, for paper rounds and for the site alike. `rules` is pure; the rest reads files."""
