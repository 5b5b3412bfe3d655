"""Generating on a real Dask cluster, on loopback."""

import os
import signal
from importlib.util import find_spec

from support import need

from gridprix import generate_many


def test_losing_a_worker_changes_nothing():
    need(find_spec("distributed"), "Dask is not installed")
    from distributed import Client, LocalCluster

    batch = {"type": "minesweeper", "count": 12, "size": "7x7", "seed": 0}
    options = {"host": "127.0.0.1", "dashboard_address": None, "threads_per_worker": 1}
    with LocalCluster(n_workers=2, **options) as cluster, Client(cluster) as client:
        victim = next(iter(client.run(os.getpid).values()))
        stream = generate_many(**batch, scheduler=cluster.scheduler_address)
        made = [next(stream)]
        os.kill(victim, signal.SIGKILL)
        made += stream
        assert victim not in client.run(os.getpid, on_error="ignore").values()
    assert made == list(generate_many(**batch))
