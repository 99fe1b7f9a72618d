"""Split an output into lines, so that each row of a picture is a line."""

import re
from collections.abc import Iterator
from typing import NamedTuple

ROW_PUNCTUATION = " \t[],'\""
PUNCTUATION = "[](){},` \t"  # A line of only these has no content.
_ANSI_ESCAPE = re.compile(r"\x1b\[[0-9;?]*[A-Za-z]")
# Spaces on a coloured background, or in reverse video, show as blocks.
_COLORED_SPACES = re.compile(r"\x1b\[(?:4[1-7]|7)m( +)")
_NUMPY_SCALAR = re.compile(r"np\.\w+\(([-\d.]+)\)")  # As in np.int64(6).
_WRAPPED_ROW = re.compile(r"\[[^][\n]*+\n[^][]*+\]")
_ROW_END = re.compile(
    r"""(?x) \\n                             # in one string
    | \] (?<=[^][]{5}.) ,?\ ? (?=\[)         # in a list of lists
    | ' (?<=[^']{5}.) ,?\ ? (?=')            # in a list of strings
    | " (?<=[^"]{5}.) ,?\ ? (?=")
    """
)
_ROW_PREFIX = re.compile(
    r"""(?x) (?: \W{0,3} \w .{0,80} (?: :\d\d:\d\d[\d.,]*\]? | :(?!\d\d\b) | => ) \ ? )?
    (?: \ * (?:\w+\()? ['"[]+ )?  # As in array([[
    """
)
_CELL = re.compile(r"(?i)true|false|\d+\.?\d*(?:e[-+]\d+)?")
_ZERO = re.compile(r"(?i)false|[0.]+(?:e.*)?")


class OutputLine(NamedTuple):
    number: int
    printed: str
    text: str
    """The line without array cells, which are neither counts nor pairs."""
    row: str
    """The text after any label, time and opening brackets, with an array drawn."""
    is_shaded: bool = False
    """Whether it is an array of more than two values, like the layers of each dot."""

    def get_symbols(self) -> set[str]:
        return set(self.row).difference(ROW_PUNCTUATION)

    def has_two_symbols(self) -> bool:
        """Return whether the row could be just a foreground and a background symbol."""
        return not self.is_shaded and len(self.get_symbols()) <= 2


Output = list[OutputLine]


def strip_colors(text: str) -> str:
    text = _COLORED_SPACES.sub(lambda spaces: "█" * len(spaces[1]), text)
    return _ANSI_ESCAPE.sub("", text).replace("\ufe0f", "")


def split_output(text: str) -> Iterator[OutputLine]:
    # A line end inside brackets only wraps a row. It becomes \r, to be counted below.
    text = _WRAPPED_ROW.sub(lambda row: row[0].replace("\n", "\r"), text)
    text = _NUMPY_SCALAR.sub(r"\1", text)
    number = 1
    for line in text.split("\n"):
        wrap_count = line.count("\r")
        for fragment in _ROW_END.split(
            re.sub(r"\r\s*", " ", line) if wrap_count else line
        ):
            row = _ROW_PREFIX.sub("", fragment, count=1)
            if _CELL.match(row.lstrip()) and (
                array_row := _draw_array_row(row.partition("]")[0])
            ):
                yield OutputLine(
                    number, fragment, fragment.removesuffix(row), *array_row
                )
            else:
                yield OutputLine(number, fragment, fragment, row)
        number += 1 + wrap_count


def _draw_array_row(row: str) -> tuple[str, bool] | None:
    """Return `row`, an array of numbers or booleans, in # and full stops, and whether
    it has more than two values."""
    cells = row.replace(",", " ").split()
    is_array = row.count(",") in (0, len(cells) - 1, len(cells)) and cells[3:]
    if not (is_array and all(map(_CELL.fullmatch, values := set(cells)))):
        return None
    if len(set(row) - {" "}) == 1 and row.strip() != " ".join(cells[0][0] * len(cells)):
        return None  # In 111  11, the digit is the foreground symbol.
    symbols = {value: "." if _ZERO.fullmatch(value) else "#" for value in values}
    return "".join(map(symbols.__getitem__, cells)), len(values) > 2
