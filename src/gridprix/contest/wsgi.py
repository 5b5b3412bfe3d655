"""The application that the server runs."""

import os
import threading
from multiprocessing import parent_process

from django.core.wsgi import get_wsgi_application

os.environ.setdefault("DJANGO_SETTINGS_MODULE", "gridprix.contest.settings")
application = get_wsgi_application()


def _end_with_parent() -> None:
    """A worker that outlived a killed server would keep its port."""
    if parent := parent_process():
        parent.join()
        os._exit(1)


threading.Thread(target=_end_with_parent, daemon=True).start()
