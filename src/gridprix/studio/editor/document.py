"""The one file that the editor may write."""

import json
from pathlib import Path

from gridprix import formats
from gridprix.errors import InputError
from gridprix.formats.files import MAX_TEXT
from gridprix.genre import Puzzle


class ChangedOnDisk(Exception):
    """Something else has written the file since it was read."""


class Document:
    def __init__(self, path: Path) -> None:
        if path.suffix.lower() not in (".toml", ".json"):
            raise InputError(
                "the name of a file to edit must end in .toml or .json", file=str(path)
            )
        self.path = path
        self._seen: bytes | None = None
        self._text = ""
        self.states_solution = False

    def read(self) -> Puzzle | None:
        """None if the file is not there yet, or is empty."""
        seen = self._on_disk()
        draft = formats.load_draft(self.path) if seen and seen.strip() else None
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
        formats.write_whole(self.path, text.encode())
        self._seen, self._text = text.encode(), text

    def _on_disk(self) -> bytes | None:
        if not self.path.exists():
            return None
        with self.path.open("rb") as file:
            return file.read(8 * MAX_TEXT)
