"""The data types that the modules share."""

from collections.abc import Callable, Collection
from dataclasses import dataclass
from os import PathLike
from typing import IO, Any, Literal, NamedTuple

FilePath = str | PathLike[str]
Source = FilePath | IO[Any]
Pair = tuple[int, int]
# A user's result, or the source of their program's output. A collection holds both
# parts, or dots, or the rows of a picture.
Submission = Source | int | Collection[Any]
AttemptKind = Literal["count", "letters", "picture", "dots"]
Strategy = Literal["auto", "steps", "fused"]
Dialect = Literal["duckdb", "sqlite", "postgres", "mysql", "spark"]
# Called with each SQL statement.
EchoCallback = Callable[[str], None]
# Called with a label of the current work, and the completed fraction if it is known.
ProgressCallback = Callable[[str, float | None], None]


class Dot(NamedTuple):
    x: int
    y: int


class Fold(NamedTuple):
    axis: str
    crease: int

    def __str__(self) -> str:
        return f"{self.axis}={self.crease}"


class Puzzle(NamedTuple):
    """A puzzle whose dots are in a table. `dot_count` includes duplicates."""

    dot_count: int
    folds: list[Fold]


@dataclass(frozen=True)
class Solution:
    """The answers to a puzzle. A field that `part` or `grid` excludes may be None."""

    part1: int | None = None
    """The number of dots after the first fold."""
    part2: str | None = None
    """The letters, or None unless every dot is part of one."""
    dots: int | None = None
    """The number of dots after the last fold."""
    grid: tuple[str, ...] | None = None
    """Rows of `#` and `.`, or None if too large to draw."""
    message: str | None = None
    """The letters with `?` for each unrecognized one, or None if none is recognized."""
    warnings: tuple[str, ...] = ()
    """The warnings that the command prints to stderr."""


@dataclass(frozen=True)
class Result:
    """The outcome of one attempt that `check` found: a count, a drawing or letters."""

    kind: AttemptKind
    line: int
    """The line on which it starts, counting from 1."""
    right: bool
    step: int
    """The step that it was compared with."""
    mistakes: tuple[str, ...]
    """The names of the known mistakes that give exactly this result."""


@dataclass(frozen=True)
class Verdict:
    """The result of `check`, which is true if no attempt is wrong. `step`, `mistakes`,
    `missing` and `extra` describe the first wrong attempt, or else the drawing, or else
    the last attempt."""

    right: bool
    step: int
    mistakes: tuple[str, ...]
    missing: int | None
    """The number of missing dots, or None for a count or letters."""
    extra: int | None
    """The number of extra dots, or None for a count or letters."""
    explanation: str
    """The report that the command prints."""
    results: tuple[Result, ...]
    part1: bool | None
    """Whether part 1 is right, or None if it was not found."""
    part2: bool | None
    """Whether part 2 is right, or None if it was not found."""

    def __bool__(self) -> bool:
        return self.right
