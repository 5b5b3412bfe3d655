"""Damaged copies of a text, for the tests that no parser may crash on."""

import re

_PIECES = [
    *"\n\n\r\t ,;|:=#.-+/\\?%&*\"'[]{}()<>0019aXz",
    *"\0\ufeff\u00a0\u2028\u200b\u0301ß²٣１İ“😀",
    *('"""', "\r\n", "-1", "0", "1e999", "nan", "inf", "null", "true", "[]", "{}", '""', "r0c0"),
    *("1,5", "9" * 9, "9" * 30, "9" * 5000, "[" * 50, "\\ud800", "\\u0000", "9999-12-31"),
]
_PARTS = (r"(?s).", r"\w+|\W", r"\w+|\W", r".*\n|.+")  # Characters, words (twice as often), lines.


def mutations(text, rng, count):
    """`count` texts, each a few edits away from `text`. The same `rng` gives the same ones."""
    for _ in range(count):
        changed = text
        for _ in range(rng.choice((1, 1, 1, 2, 3, 6))):
            changed = _edited(changed, rng)[: len(text) + 20_000]  # Repeats would multiply.
        yield changed


def _edited(text, rng):
    parts = re.findall(rng.choice(_PARTS), text) or [""]
    here, there = rng.randrange(len(parts)), rng.randrange(len(parts))
    match rng.randrange(12):
        case 0 | 1:
            del parts[here]
        case 2 | 3:
            parts.insert(here, rng.choice(_PIECES))
        case 4 | 5 | 6:
            parts[here] = rng.choice(_PIECES)
        case 7:
            parts[here] *= rng.choice((2, 2, 3, 300))
        case 8:
            parts[here], parts[there] = parts[there], parts[here]
        case 9:
            parts[here] = parts[there]
        case 10:
            del parts[here:]
        case _:  # A value of one kind where another is expected.
            values = list(re.finditer(r'"[^"\n]*"|\d+', text))
            if values:
                start, end = rng.choice(values).span()
                return text[:start] + rng.choice(_PIECES) + text[end:]
    return "".join(parts)
