"""The site's own settings, with a secret that needs no data folder and a quick hasher."""

from gridprix.contest.settings import *  # noqa: F403

SECRET_KEY = "only for tests"
# The tests that run a real server sign in with the real hasher.
PASSWORD_HASHERS = ["django.contrib.auth.hashers.MD5PasswordHasher"]
