"""Parse a CSV header and the rows below it."""

import _csv
import csv
import io
import re
from collections.abc import Iterable
from contextlib import suppress
from importlib.util import module_from_spec
from itertools import chain

from ..errors import InputError, ParseError, quote_excerpt
from ..model import Dot, Fold
from .grammar import COMMENT, parse_integer
from .lines import Line, LineIterator
from .parse_state import ItemContext, ParseState
from .source import MAX_LINE_BYTES

# The limit on a cell, 128 KiB by default, is global to a module. A private instance of
# the module raises it without affecting the caller's.
_CSV = module_from_spec(_csv.__spec__)
_csv.__loader__.exec_module(_CSV)  # type: ignore[union-attr]
_CSV.field_size_limit(MAX_LINE_BYTES)

_DELIMITERS = ",;\t"
_COMMENT_PREFIXES = ("#", "//", "--")
# Words, so that a fold does not match.
_COLUMN_NAME = re.compile(r"[^\W\d]{2}\w*(?: [^\W\d]\w*)*")
# A row of totals may count or filter, and so escape find_totals_row.sql.
_TOTALS_LABEL = re.compile(r"(?i:(?:grand |sub)?totals?|sum):?")


class TableParser:
    """`column_indexes` locates x and y, or the axis, the crease and any step."""

    def __init__(
        self, kind: type, delimiter: str, names: list[str], column_indexes: list[int]
    ):
        self.kind = kind
        self.delimiter = delimiter
        self.names = names
        self.column_indexes = column_indexes
        self.labels = [
            quote_excerpt(name) if name else str(n) for n, name in enumerate(names, 1)
        ]
        self.cell_count_error = f"Expected {len(names)} cells, as in the header"
        self._fold_rows: list[list[str]] = []
        self._allows_batch = False
        self._plain_rows_regex = self._compile_plain_rows()

    def split_row(self, line: Line, next_lines: LineIterator) -> list[str] | None:
        """Return the cells of the row that starts at `line`, or None if it is not a
        row. A single cell may be a fold, and #12 in a column of ids is not a
        comment."""
        text, self._allows_batch = line.text.lstrip(), False
        if COMMENT.match(text) and (
            0 in self.column_indexes or text.lstrip("#")[:1].isspace()
        ):
            return None
        cells = _split_cells(
            self.delimiter, line.text, (next_line.text for next_line in next_lines)
        )
        # Two stray quotes, such as ditto marks, would enclose the rows between them.
        if sum(map(self._resembles_row, self.delimiter.join(cells).split("\n"))) > 1:
            raise ParseError(
                "A quote spans several rows. Remove it if it is a ditto mark"
            )
        cells = [cell.strip() for cell in cells]
        if not any(cells[len(self.names) :]):  # A row may end in a delimiter.
            del cells[len(self.names) :]
        if len(cells) == len(self.names) and sum(map(bool, cells)) > 1:
            return cells
        if next_lines.number > line.number + 1:
            raise ParseError(self.cell_count_error)
        return None

    def parse_row(self, line: Line, cells: list[str], state: ParseState) -> str:
        """Add the row `cells` to `state`. Return a dot's row as normalized CSV."""
        if any(map(_TOTALS_LABEL.fullmatch, cells)):
            raise ParseError("Expected a dot or a fold, not a row of totals")
        # A prefix may comment a row out, unless all rows have it.
        prefix = next(filter(cells[0].startswith, _COMMENT_PREFIXES), "")
        context = ItemContext(is_table_row=True, prefix=prefix)
        if self.kind is Fold:
            axis, crease, *step = (cells[i].strip("'") for i in self.column_indexes)
            if axis.lower() not in ("x", "y"):
                raise ParseError(f"Expected the axis x or y, not {quote_excerpt(axis)}")
            fold = Fold(axis.lower(), parse_integer(crease))
            state.add_fold(
                fold, parse_integer(step[0]) if step else None, line, context
            )
            self._fold_rows.append(cells)
            return ""
        dot = {i: parse_integer(cells[i].strip("'")) for i in self.column_indexes}
        state.add_dot(line, context)
        self._allows_batch = not prefix
        buffer = io.StringIO()
        writer = csv.writer(buffer, delimiter=self.delimiter, lineterminator="\n")
        writer.writerow(dot.get(index, cell) for index, cell in enumerate(cells))
        return buffer.getvalue()

    def match_plain_rows(self, lines: LineIterator) -> str:
        """Return the next rows of `lines` that DuckDB can read unchanged."""
        rows = self._allows_batch and self._plain_rows_regex.match(
            lines.chunk, lines.start
        )
        return rows[0] if rows else ""

    def validate_fold_columns(self, name: str) -> None:
        """Reject an extra column that may order the folds or separate puzzles."""
        columns = list(zip(*self._fold_rows, strict=True))
        for index, cells in enumerate(columns):
            if index in self.column_indexes:
                continue
            axes = [axis.lower() for axis in columns[self.column_indexes[0]]]
            depends_on_axis = len({*zip(axes, cells, strict=True)}) == len({*axes})
            values = [cell for cell in cells if cell]
            has_duplicates = len({*values}) < len(values)
            if has_duplicates and not depends_on_axis:
                raise make_grouping_error(name, self.labels[index])
            if (
                not has_duplicates
                and not self.column_indexes[2:]
                and _are_unsorted_integers(values)
            ):
                raise InputError(
                    f"{name}: the numbers in column {self.labels[index]} are not "
                    "ascending\n"
                    "The folds may be out of order. Give their order as integers in "
                    "a column named step, or else remove that column."
                )

    def _resembles_row(self, text: str) -> bool:
        cells = text.split(self.delimiter)
        has_number = any(cell.strip(" \"'")[:1].isdigit() for cell in cells)
        return len(cells) >= len(self.names) and has_number

    def _compile_plain_rows(self) -> re.Pattern[str]:
        """Match one-line rows with digits for x and y, and no prefix or totals
        label."""
        digits = r"[0-9]{1,18}+(?:\.00?|)"
        coordinate = f'(?: *+{digits}|"{digits}")'
        total = f'[ "]*+{_TOTALS_LABEL.pattern}[ "]*+[{self.delimiter}\\n]'
        prefix = f'^[ "]*+(?:{"|".join(_COMMENT_PREFIXES)})'
        text = f'(?:[^{self.delimiter}"\\n]*+|(?:"[^"\\n]*+")+)'
        other = f"(?:[0-9]++|(?!{total}|{prefix}){text})"
        indexes = range(len(self.names))
        row = self.delimiter.join(
            coordinate if index in self.column_indexes else other for index in indexes
        )
        # In atomic groups of 100, because `re` is slow with a long backtracking stack.
        return re.compile(f"(?>(?:{row}{self.delimiter}?\\n){{1,100}})+", re.MULTILINE)


def parse_table_header(line: str, allowed_kind: type | None) -> TableParser | None:
    """Return a parser for the table whose header is `line`, or None. Columns x and y
    alone are not a table, because their rows are ordinary lines of text."""
    if COMMENT.match(line.lstrip()):
        return None
    for delimiter in _DELIMITERS:
        original_names = _split_header(delimiter, line)
        names = [name.lower() for name in original_names]
        kind = (
            Fold
            if allowed_kind is Fold or ("axis" in names and "x" not in names)
            else Dot
        )
        required = _select_fold_columns(names) if kind is Fold else ["x", "y"]
        if set(required) <= set(names) and (kind is Fold or any(names[2:])):
            if duplicates := [name for name in required if names.count(name) > 1]:
                raise ParseError(f"Expected only one column named {duplicates[0]}")
            indexes = [names.index(name) for name in required]
            return TableParser(kind, delimiter, original_names, indexes)
    return None


def make_grouping_error(name: str, column: str) -> InputError:
    return InputError(
        f"{name}: column {column} partitions the rows into groups\n"
        "They may be several puzzles or steps. Keep the rows of one, or remove the "
        "column to use all rows."
    )


def find_missing_columns(header: str, row: str, allowed_kind: type | None) -> str:
    """Return the required columns that `header` lacks, if it is as wide as `row`."""
    for delimiter in _DELIMITERS:
        names = _split_header(delimiter, header.lower())
        if len(names) == len(_split_header(delimiter, row)) > 1:
            required = ("axis", "crease") if allowed_kind is Fold else ("x", "y")
            return " or ".join(name for name in required if name not in names)
    return ""


def _split_cells(
    delimiter: str, line: str, next_lines: Iterable[str] = ()
) -> list[str]:
    """Split `line` at `delimiter`. A quoted cell may continue in `next_lines`."""
    lines = (f"{text.strip(' ')}\n" for text in chain([line], next_lines))
    rows = _CSV.reader(lines, delimiter=delimiter, skipinitialspace=True, strict=True)
    try:
        return [*next(rows)]
    except _CSV.Error as error:
        raise ParseError(f"Expected a CSV row with closed quotes ({error})") from None


def _split_header(delimiter: str, line: str) -> list[str]:
    with suppress(ParseError):
        return [name.strip().strip("'") for name in _split_cells(delimiter, line)]
    return []


def _select_fold_columns(names: list[str]) -> list[str]:
    """Return which of `names` are the axis, the crease and the optional step. Exactly
    two columns beside the step may have any names."""
    pair = [name for name in names if name not in ("", "step")]
    if len(pair) != 2 or not all(map(_COLUMN_NAME.fullmatch, pair)):
        pair = ["axis", "crease"]
    pair.sort(key=lambda name: (name != "axis", name == "crease"))
    return [*pair, "step"] if "step" in names else pair


def _are_unsorted_integers(cells: list[str]) -> bool:
    """Return whether `cells` are integers out of order, or labels like `fold 2` that
    have one prefix and such integers."""
    try:
        numbers = [*map(float, cells)]
    except ValueError:
        labels = [re.split("([0-9]+)", cell.lower()) for cell in cells]
        if any(len(label) != 3 or label[0] != labels[0][0] for label in labels):
            return False
        numbers = [float(label[1]) for label in labels]
    return all(map(float.is_integer, numbers)) and numbers != sorted(numbers)
