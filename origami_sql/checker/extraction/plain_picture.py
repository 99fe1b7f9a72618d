"""Find pictures that have only a foreground and a background symbol."""

import re
from collections.abc import Iterator
from itertools import chain, groupby, starmap

from ...model import Pair
from ..attempt import Attempt
from .lines import ROW_PUNCTUATION, Output, OutputLine

_PUNCTUATION_TO_SPACE = str.maketrans(ROW_PUNCTUATION, " " * len(ROW_PUNCTUATION))
_MIN_ROWS, _MIN_COLUMNS = 4, 5
_MAX_CELL_WIDTH = 8


def find_plain_pictures(lines: Output, max_dots: int) -> Iterator[Attempt]:
    """Yield the pictures in `lines`, last first. A small one must use # and full stops.
    An interpretation with more than `max_dots` dots is skipped."""
    is_whole_output = all(
        line.has_two_symbols() and line.get_symbols() <= {"#", "."} for line in lines
    )
    blocks = _group_rows(lines[::-1])
    for picture in chain.from_iterable(starmap(_split_pictures, blocks)):
        rows = [line.row for line in picture]
        widths = [len(row) for row in rows if row.strip()]
        min_rows = 3 if set().union(*rows[:3]) == {"#", "."} else _MIN_ROWS
        is_large = len(widths) >= min_rows and max(widths) >= _MIN_COLUMNS
        if (is_large or is_whole_output) and (
            interpretations := dict(_interpret_rows(rows, max_dots))
        ):
            first, last = picture[0].number, picture[-1].number
            yield Attempt(
                "picture", first, last, interpretations=interpretations, role="context"
            )


def _group_rows(reversed_lines: Output) -> Iterator[tuple[set[str], Output]]:
    """Yield blocks of `reversed_lines`, with their symbols. Rows belong together if
    some have all the symbols of the others. Adjacent rows of other symbols are rules,
    numbers or another picture."""
    for are_rows, group in groupby(reversed_lines, OutputLine.has_two_symbols):
        run = list(group) if are_rows else []
        blocks: list[tuple[set[str], int, int]] = []
        for index, line in enumerate(run):
            symbols, start = line.get_symbols(), index
            while blocks and (blocks[-1][0] <= symbols or symbols <= blocks[-1][0]):
                others, start, _ = blocks.pop()
                symbols |= others
            blocks.append((symbols, start, index + 1))
        yield from ((symbols, run[start:end]) for symbols, start, end in blocks)


def _split_pictures(symbols: set[str], reversed_lines: Output) -> Iterator[Output]:
    """Yield the pictures in a block of `reversed_lines` that uses `symbols`."""
    nonempty = [n for n, line in enumerate(reversed_lines) if line.get_symbols()]
    run = reversed_lines[nonempty[0] : nonempty[-1] + 1] if nonempty else []
    if not any(line.row for line in run[1::2]):  # The rows are double-spaced.
        run = run[::2]
    run = [line._replace(row=line.row.translate(_PUNCTUATION_TO_SPACE)) for line in run]
    if len(symbols) == 2:  # The background is drawn, so spaces separate cells.
        run = [line._replace(row=line.row.replace(" ", "")) for line in run]
    # If the rows are trimmed, an empty line is an empty row.
    is_trimmed = not any(line.row.endswith(" ") for line in run)

    def get_picture_key(line: OutputLine) -> int:
        return len(line.row) if len(symbols) == 2 else is_trimmed or bool(line.row)

    for key, picture in groupby(run, get_picture_key):
        if key:
            yield [*picture][::-1]


def _interpret_rows(rows: list[str], max_dots: int) -> Iterator[tuple[str, list[Pair]]]:
    """Yield the dots of `rows` for each possible foreground symbol and cell width, up
    to `max_dots`. The comparison chooses the best."""
    symbols = set().union(*rows) - {" "}
    if symbols == {"."} and not any("  " in row.strip() for row in rows):
        yield "#", []  # Without spaces, the full stop is the background.
        return
    for foreground in sorted(symbols):
        if sum(row.count(foreground) for row in rows) > max_dots:
            continue
        runs = [
            (y, run.start(), run.end())
            for y, row in enumerate(rows)
            for run in re.finditer(f"{re.escape(foreground)}+", row)
        ]
        lengths = {end - start for _, start, end in runs}
        for cell_width in range(1, _MAX_CELL_WIDTH + 1):
            is_aligned = len({start % cell_width for _, start, _ in runs}) == 1
            is_solid = all(length % cell_width == 0 for length in lengths)
            is_spaced = len(symbols) == len(lengths) == 1 and max(lengths) < cell_width
            if is_aligned and (is_solid or is_spaced):
                cells = (
                    (x, y)
                    for y, start, end in runs
                    for x in range(start, end, cell_width)
                )
                yield (
                    ascii(foreground * cell_width),
                    [(x // cell_width, y) for x, y in cells],
                )
