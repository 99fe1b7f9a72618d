"""Find the picture of the expected letters.

It is a known sequence of non-empty columns. Only the foreground symbol is compared, so
labels, separators and spacing are irrelevant.
"""

from collections import Counter
from collections.abc import Iterator
from itertools import zip_longest
from unicodedata import east_asian_width

from ...model import Pair
from ..attempt import Attempt
from .lines import Output

_MAX_SHIFT = 16


def find_right_picture(lines: Output, dots: list[Pair]) -> Attempt | None:
    """Return the picture of `dots` in `lines`, with its letters side by side or
    stacked."""
    nonempty = [line for line in lines if line.row.strip()]
    found = _find_rows(nonempty, set(dots))
    if not found:
        plain = [
            line for line in nonempty if line.get_symbols() and line.has_two_symbols()
        ]
        found = _find_rows(plain, {(x % 5, y + x // 5 * 6) for x, y in dots})
    if not found:
        return None
    first, last = found[0].number, found[-1].number
    return Attempt("picture", first, last, interpretations={"#": dots}, role="context")


def _find_rows(lines: Output, dots: set[Pair]) -> Output:
    """Return the `lines` that show `dots`, in any foreground symbol and cell width."""
    xs, ys = sorted({x for x, _ in dots}), sorted({y for _, y in dots})
    expected = [tuple((x, y) in dots for y in ys) for x in xs]
    rows = [line.row for line in lines]
    for foreground, top in _find_candidates(
        rows, [sum(row) for row in zip(*expected, strict=True)]
    ):
        for alignment in _generate_alignments(rows[top : top + len(ys)], foreground):
            columns = (
                column for column in zip_longest(*alignment) if foreground in column
            )
            found = [tuple(cell == foreground for cell in column) for column in columns]
            width = max(len(found) // len(expected), 1)
            if found == [column for column in expected for _ in range(width)]:
                return lines[top : top + len(ys)]
    return []


def _find_candidates(
    rows: list[str], row_dot_counts: list[int]
) -> Iterator[tuple[str, int]]:
    """Yield each foreground symbol and top index at which its counts in `rows` are
    proportional to `row_dot_counts`."""
    # One of these is in the picture.
    samples = map(Counter, rows[:: len(row_dot_counts)])
    min_count = min(row_dot_counts)
    foregrounds = {
        foreground
        for row in samples
        for foreground, count in row.items()
        if count >= min_count
    }
    for foreground in sorted(foregrounds):
        counts = [row.count(foreground) for row in rows]
        for top in range(len(rows) - len(row_dot_counts) + 1):
            width, rest = divmod(counts[top], row_dot_counts[0])
            if rest or not width:
                continue
            if counts[top : top + len(row_dot_counts)] == [
                width * dots for dots in row_dot_counts
            ]:
                yield foreground, top


def _generate_alignments(rows: list[str], foreground: str) -> Iterator[list[str]]:
    """Yield `rows` as they are and as a terminal shows wide symbols, each with every
    shift that a label or a bracket may have given the first row."""
    wide_rows = [
        "".join(
            2 * symbol if east_asian_width(symbol) == "W" else symbol for symbol in row
        )
        for row in rows
    ]
    for first, *rest in (rows, wide_rows):
        left = min(row.index(foreground) for row in rest)
        for indent in range(max(left - _MAX_SHIFT, 0), left + _MAX_SHIFT):
            yield ["\0" * indent + first[first.index(foreground) :], *rest]
