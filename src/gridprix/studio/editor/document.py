"""The one file that the editor may write."""

import json
from pathlib import Path
from typing import Self

from gridprix import formats
from gridprix.errors import InputError
from gridprix.formats.files import MAX_TEXT
from gridprix.genre import Puzzle


class ChangedOnDisk(Exception):
    """Something else has written the file since it was read."""


class Document:
    def __init__(self, path: Path) -> None:
        self.path = path
        self._seen: bytes | None = None
        self._text = ""
        self.states_solution = False

    @classmethod
    def at(cls, source: Path | str | None) -> Self | None:
        """None for a link or another program's file, which can be opened but not saved."""
        if source is None or formats.is_link(source):
            return None
        path = Path(source)
        is_ours = path.suffix.lower() in (".toml", ".json")
        if not (is_ours or path.exists()):
            raise InputError("a new file's name must end in .toml or .json", file=str(path))
        is_blank = not path.exists() or not formats.read_text(path).strip()
        return (
            cls(path) if is_ours and (is_blank or not formats.entry_of(path).is_foreign) else None
        )

    def read(self) -> Puzzle | None:
        """None if the file is not there yet, or is empty."""
        seen = self._on_disk()
        draft = formats.entry_of(self.path).draft() if seen and seen.strip() else None
        self._seen, self._text = seen, formats.read_text(self.path) if draft else ""
        self.states_solution = bool(draft and draft.solution)
        return draft

    def write(self, draft: Puzzle, overwrite: bool = False) -> None:
        if self._on_disk() != self._seen and not overwrite:
            raise ChangedOnDisk
        if self.path.suffix.lower() == ".json":
            text = json.dumps(formats.to_dict(draft), ensure_ascii=False, indent=2) + "\n"
        elif self._text and not self._text.lstrip().startswith("{"):
            text = formats.updated_toml(self._text, draft)
        else:
            text = formats.to_toml(draft)
        content = text.replace("\n", "\r\n" if b"\r\n" in (self._seen or b"") else "\n").encode()
        formats.write_whole(self.path, content)
        self._seen, self._text = content, text

    def _on_disk(self) -> bytes | None:
        if not self.path.exists():
            return None
        with self.path.open("rb") as file:
            return file.read(8 * MAX_TEXT)
