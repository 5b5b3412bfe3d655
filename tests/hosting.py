"""A small built round, and real servers in processes of their own."""

import json
import os
import re
import socket
import subprocess
import sys
import time
from contextlib import contextmanager
from types import SimpleNamespace

import httpx
from printing import write_round

from gridprix import build

SUDOKU = {"genre": "sudoku", "grid": "1...\n..2.\n.3..\n...4", "key": ["row 1", "row 4"]}
WORDS = {"genre": "scrabble", "grid": "....\n....", "words": ["QUIZ", "ZO"], "key": ["row 1"]}


def built_round(folder, *puzzles, **keys):
    """Returns the built folder, and each puzzle's answer. By default 10 and 20 points."""
    folder.mkdir(exist_ok=True)
    build(write_round(folder, *(puzzles or (SUDOKU, WORDS)), **keys), folder / "out")
    answers = json.loads((folder / "out" / "answers.json").read_text(encoding="utf-8"))
    return folder / "out", [puzzle["answer"] for puzzle in answers["puzzles"]]


def free_port():
    with socket.create_server(("127.0.0.1", 0)) as probe:
        return probe.getsockname()[1]


@contextmanager
def running(*args):
    """Runs a gridprix command that listens on loopback, and gives the address that it prints."""
    port = free_port()
    address = f"http://127.0.0.1:{port}/"
    with _started([*args, "--port", port], until=address) as (_, said):
        yield re.search(rf"{re.escape(address)}(\S*[\w/])?", said)[0]


@contextmanager
def served(data, *args, port=None, database_url=None):
    """Runs `gridprix serve` on loopback. `password` is the organiser's, on the first run."""
    port = port or free_port()
    env = {k: v for k, v in os.environ.items() if k != "DATABASE_URL"}
    env |= {"DATABASE_URL": database_url} if database_url else {}
    args = ["serve", *args, "--data", data, "--port", port]
    with _started(args, until="The site is at", env=env) as (process, said):
        url = f"http://127.0.0.1:{port}"
        _wait_for(url)
        password = re.search(r"with the password (\S+)", said)
        yield SimpleNamespace(
            url=url, port=port, process=process, said=said, password=password and password[1]
        )


@contextmanager
def _started(args, until, env=None):
    """Gives the process and what it has printed, once that includes `until`."""
    command = [sys.executable, "-m", "gridprix", *map(str, args)]
    options = {"stdin": subprocess.DEVNULL, "stdout": subprocess.PIPE, "text": True, "env": env}
    with subprocess.Popen(command, **options) as process:
        try:
            said = ""
            while until not in said:
                said += (line := process.stdout.readline())
                assert line, f"the server stopped: {said}"
            yield process, said
        finally:
            process.terminate()


def _wait_for(url):
    for _ in range(300):
        try:
            # There is no TLS here, and loading certificates takes longer than the request.
            return httpx.get(url, trust_env=False, verify=False, timeout=30)
        except httpx.TransportError:
            time.sleep(0.1)
    raise AssertionError("the server did not answer")
