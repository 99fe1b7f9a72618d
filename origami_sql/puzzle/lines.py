"""Iterate over the numbered lines of a file."""

from collections.abc import Iterator
from typing import NamedTuple

from ..errors import InputError, quote_excerpt
from .source import MAX_LINE_BYTES


class Line(NamedTuple):
    """A line without its terminator, or an item within one."""

    file: str
    number: int
    text: str

    def make_error(self, message: object) -> InputError:
        location = f"{self.file}, line {self.number}: {quote_excerpt(self.text)}"
        return InputError(f"{location}\n{message}.", self.number)


class LineIterator:
    """`chunk` holds complete lines. Line `number` begins at the offset `start` in
    it."""

    def __init__(self, file: str, chunks: Iterator[str]) -> None:
        self._file, self._chunks = file, chunks
        self.chunk, self.start, self.number = "", 0, 1

    def __iter__(self) -> LineIterator:
        return self

    def __next__(self) -> Line:
        if self.start == len(self.chunk):
            self.chunk, self.start = next(self._chunks), 0
        end = self.chunk.find("\n", self.start) + 1 or len(self.chunk)
        text = self.chunk[self.start : end]
        line = Line(self._file, self.number, text.removesuffix("\n"))
        if len(line.text.encode(errors="replace")) > MAX_LINE_BYTES:
            raise line.make_error("Expected a line of at most 1 MiB")
        self.skip_lines(text, 1)
        return line

    def skip_lines(self, text: str, line_count: int) -> None:
        """Advance past `text`, which has `line_count` lines."""
        self.start += len(text)
        self.number += line_count
