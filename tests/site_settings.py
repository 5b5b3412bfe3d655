"""The site's own settings, with a secret that needs no data folder."""

from gridprix.contest.settings import *  # noqa: F403

SECRET_KEY = "only for tests"
