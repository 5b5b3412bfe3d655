"""Asking for puzzles: a request in users' terms, made here or on a cluster."""

from gridprix.setting.making import fresh_seed, generate, generate_many, made, made_each
from gridprix.setting.request import Order, Request

__all__ = ["Order", "Request", "fresh_seed", "generate", "generate_many", "made", "made_each"]
