"""How a page with no server knows that a puzzle is solved, without holding its solution.

Each layer of the solution gives a secret: the hash of a salt and that layer's tokens. The page
has only the answer key encrypted with that secret, which a right grid alone will open.
"""

import json
import secrets
from base64 import b64encode
from collections.abc import Iterator
from hashlib import sha256

from cryptography.hazmat.primitives.ciphers.aead import AESGCM

from gridprix.engine import keys
from gridprix.engine.sheet import written_out
from gridprix.genre import Puzzle
from gridprix.grid import Grid


def seals(puzzle: Puzzle, solution: Grid) -> Iterator[dict[str, str]]:
    """One for each layer of the puzzle's view."""
    right, answer = written_out(puzzle, solution), json.dumps(keys.answer(puzzle, solution))
    for layer in puzzle.layers():
        if layer.spots:
            salt, nonce = secrets.token_hex(16), secrets.token_bytes(12)
            secret = sha256(" ".join([salt, *(right[spot] for spot in layer.spots)]).encode())
            # Padded, since a key's length would tell how many runs a row has.
            padded = answer.ljust(8 * len(puzzle.grid) + 64).encode()
            locked = AESGCM(secret.digest()).encrypt(nonce, padded, None)
            yield {"salt": salt, "locked": b64encode(nonce + locked).decode()}
