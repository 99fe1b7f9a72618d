"""Validate consecutive lines of one format in bulk.

A program writes a large file, so its lines differ only in their digits, and the grammar
needs to parse their template only once. The text between x and y becomes a comma, and
the text between y and the next x becomes a newline. The lines are valid if only those
two characters remain without the digits.
"""

import re
from functools import lru_cache
from typing import NamedTuple

from .code_tokenizer import parse_single_dot
from .grammar import MAX_ITEM_LENGTH

# Digits after a point belong to the template.
_DIGITS = re.compile("(?<![0-9.])[0-9]+")
# The text around the numbers of a line.
Separators = tuple[str, ...]


class LineTemplate(NamedTuple):
    """The text before, between and after a line's two numbers."""

    before: str
    between: str
    after: str
    y_first: bool

    def convert_lines(self, text: str) -> tuple[str, int] | None:
        """Return `text` as x,y lines, with their count, or None on a mismatch."""
        line = _strip_digits(f"{self.before}{self.between}{self.after}\n")
        line_count = len(stripped := _strip_digits(text)) // len(line)
        if not text.endswith("\n") or stripped != line * line_count:
            return None
        if line == b",\n" and not self.y_first:  # Plain x,y lines need no more work.
            return text, line_count
        text = f"{self.after}\n{text}{self.before}"
        text = text.replace(f"{self.after}\n{self.before}", "\n")
        text = text.replace(self.between, ",")
        if (
            _strip_digits(text) != b"\n" + b",\n" * line_count
            or "\n," in text
            or ",\n" in text
        ):
            return None
        return _swap_columns(text) if self.y_first else text[1:], line_count


class TemplateMatcher:
    """Holds the template of the latest line, if the previous dot had the same one."""

    def __init__(self) -> None:
        self._separators: Separators = ()
        self._template: LineTemplate | None = None
        self._window_size = 1

    def learn_template(self, line: str, y_first: bool) -> None:
        separators = tuple(_DIGITS.split(line))
        if separators == self._separators and len(line) <= MAX_ITEM_LENGTH:
            self._template = _build_template(separators, y_first)
        self._separators = separators

    def reset_template(self) -> None:
        """Discard the template, so that the grammar parses the next dot."""
        self._template = None

    def match_lines(self, chunk: str, start: int) -> tuple[str, str, int]:
        """Return some matching lines of `chunk` from the offset `start`, the same as
        x,y lines, and their count. The window doubles after a match, and halves after a
        mismatch."""
        while self._template and start < len(chunk):
            end = chunk.find("\n", start + self._window_size - 1) + 1 or len(chunk)
            text = chunk[start:end]
            if converted := self._template.convert_lines(text):
                self._window_size = max(self._window_size, 2 * len(text))
                return text, *converted
            if self._window_size == 1:
                break
            self._window_size = max(1, min(self._window_size, len(text)) // 2)
        return "", "", 0


@lru_cache
def _build_template(separators: Separators, y_first: bool) -> LineTemplate | None:
    """Return the template of `separators`, if it preserves small and large dots."""
    if len(separators) != 3:
        return None
    before, between, after = separators
    for x in (1, 10**17):
        if parse_single_dot(f"{before}{x}{between}{x + 1}{after}") != (x, x + 1):
            return None
    return LineTemplate(before, between, after, y_first)


def _strip_digits(text: str) -> bytes:
    return text.encode(errors="replace").translate(None, b"0123456789")


def _swap_columns(text: str) -> str:
    numbers = text.replace(",", "\n").split()
    pairs = zip(numbers[1::2], numbers[::2], strict=True)
    return "\n".join(map(",".join, pairs)) + "\n"
