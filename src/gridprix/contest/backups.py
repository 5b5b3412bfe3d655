"""Saving and loading a site, each time in a process of its own.

Django binds a process to one database for good, so a second call would reach the first one's site.
"""

import os
import pickle
import subprocess
import sys
from pathlib import Path
from tempfile import TemporaryDirectory

from gridprix import formats
from gridprix.errors import InputError
from gridprix.formats.files import StrPath

_GZIP = b"\x1f\x8b"


def backup(file: StrPath, *, data: StrPath | None = None) -> None:
    """Save the site in the folder `data`, even while it runs. Only a backup is written over."""
    if Path(file).is_dir():
        raise InputError("this is a folder; name a file, such as contest.gz", file=os.fspath(file))
    if Path(file).is_file():
        with Path(file).open("rb") as earlier:
            if not _GZIP.startswith(earlier.read(2)):
                raise InputError("this is not a backup, and is left as it is", file=os.fspath(file))
    _apart("backup", file, data)


def restore(file: StrPath, *, data: StrPath | None = None) -> None:
    """Load a backup into an empty site: all of it, or nothing."""
    if not Path(file).is_file():
        raise InputError("there is no such file", file=os.fspath(file))
    _apart("restore", file, data)


def _apart(job: str, file: StrPath, data: StrPath | None) -> None:
    with TemporaryDirectory() as folder:
        report = Path(folder, "failure")
        done = subprocess.run([sys.executable, "-P", "-m", __name__, report, job, file, data or ""])
        if report.exists():
            raise pickle.loads(report.read_bytes())
    if done.returncode:
        raise ChildProcessError(f"the {job} did not finish")


def _work(job: str, file: str, data: str) -> None:
    from gridprix.contest import server

    folder = server.data_folder(data)
    exists = os.environ.get("DATABASE_URL") or (folder / "contest.sqlite3").exists()
    if job == "backup" and not exists:
        raise InputError("there is no site here; name its folder with --data", file=str(folder))
    server.prepare(folder)
    from gridprix.contest import archive

    if job == "backup":
        formats.write_whole(file, archive.dump())
    else:
        archive.load(Path(file))


if __name__ == "__main__":
    try:
        _work(*sys.argv[2:])
    except (InputError, OSError, KeyboardInterrupt) as failure:
        Path(sys.argv[1]).write_bytes(pickle.dumps(failure))
