"""Slitherlink Out-Liars."""
