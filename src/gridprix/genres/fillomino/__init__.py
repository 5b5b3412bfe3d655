"""Fillomino."""
