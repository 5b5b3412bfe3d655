"""Asking for puzzles: a request in users' terms, made here or on a cluster, and cached."""

from gridprix.setting.making import fresh_seed, generate, generate_many, made
from gridprix.setting.request import Order, Request

__all__ = ["Order", "Request", "fresh_seed", "generate", "generate_many", "made"]
