"""Django's own commands for the contest site. Installed, use `python -m django` the same way."""

import os

from django.core.management import execute_from_command_line

os.environ["DJANGO_SETTINGS_MODULE"] = "gridprix.contest.settings"
execute_from_command_line()
