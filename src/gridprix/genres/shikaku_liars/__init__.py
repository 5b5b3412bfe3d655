"""Shikaku Liars."""
