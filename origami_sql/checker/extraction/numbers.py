"""Find the integers of an output, outside of its pairs, times and names."""

import re
from collections.abc import Iterable
from typing import NamedTuple

from .labels import PART_LABEL
from .lines import Output, OutputLine

# The group is an integer. The alternatives before it only resemble one.
_NUMBER = re.compile(
    r"""(?x) \d+ (?: [-:/]\d+ )+ (?:[.,]\d+)?              # a date or a clock
    | \d[\d.]*+ \ ? (?:[mµμun]?s|[a-z]*sec[a-z]*) \b       # a duration
    | -?\d+ '?,\ ?'? (?:y[=:]\ ?)? -?\d++ (?!\ ?[mµμun]?s\b)  # a pair
    | [A-Za-z_][A-Za-z_\d]*+ (?:(?<=\b[xy])=\d+)?          # a name, or a crease
    | (-?\d{1,18}+) (?:\.0+)? (?!\.?\d)
    | \d[\d.]*                                              # a fraction
    """
)
_DOT_OR_COMMA = re.compile(r"[(\[{]-?\d+, -?\d+[)\]}]|(?<=\d), (?=-?\d)")


class Number(NamedTuple):
    value: int
    line: int
    is_whole_line: bool = False


def _parse_integers(text: str) -> list[int]:
    found = _NUMBER.findall(PART_LABEL.sub(" ", text))
    return [int(digits) for digits in found if digits]


def parse_count_list(text: str) -> list[int]:
    """Return the integers in `text`. `784, 12` is two, unless brackets make it a
    dot."""
    return _parse_integers(_DOT_OR_COMMA.sub(" ", text))


def contains_number(lines: Iterable[OutputLine], value: int) -> bool:
    """Return whether `value` occurs anywhere in `lines`, even in a pair or an array."""
    pattern = re.compile(rf"(?<!\d){value}(?!\d)")
    return any(
        pattern.search(line.printed) for line in lines if str(value) in line.printed
    )


def find_numbers(lines: Output) -> list[Number]:
    return [
        Number(value, line.number, is_whole_line=line.text.strip() == str(value))
        for line in lines
        for value in _parse_integers(line.text)
    ]
