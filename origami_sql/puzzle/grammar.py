"""Parse one line or one item of code. Ambiguous text raises ParseError."""

import re
from decimal import Decimal
from typing import NamedTuple

from ..errors import ParseError, quote_excerpt
from ..model import Dot, Fold

MAX_COORDINATE = 10**18
# Applies to a title, a dot or a number. The patterns below are slow on unbounded text.
MAX_ITEM_LENGTH = 4096
DOT_EXAMPLE = "a dot like 6,10"
FOLD_EXAMPLE = "a fold like 'fold along y=7'"

# A spreadsheet's #N/A, #REF! or ### replaces a number, and is not a comment.
COMMENT = re.compile(
    r"(?<!\S)\#(?!\#+[,;]\d|n/a\b|name\?|(?:ref|value|num|null|div/0)!).*",
    re.IGNORECASE,
)
QUOTED_CELL = re.compile(r"""["“]([^\s,;=\\"”]*)["”]|'([^\s,;=\\']*)'""")
_FOLD_PREFIXES: list[list[str]] = [[], ["fold"], ["fold", "along"]]
_FENCE = re.compile(r"(?:```+|~~~+) ?[a-z]*")
_DELIMITER = re.compile(r"\s*[,;=]\s*|\s+")
_NUMBER = re.compile(r"\+?([0-9]+\.?[0-9]*|\.[0-9]+)(?:[eE]([-+]?[0-9]+))?")
_THOUSANDS = re.compile(r"\+?[1-9][0-9]{0,2}\.000")
_DATE = re.compile(
    r"\b20\d\d-\d\d-\d\d | \b\d\d?[./]\d\d?[./]20\d\d\b"
    r"| (?<=[a-z]\ )\d\d?,?\ 20\d\d\b | (?<=[a-z]\ )20\d\d,?\ \d\d?\b",
    re.VERBOSE,
)
_MALFORMED_FOLD = re.compile(
    r"\balong\b|^(?:[xy]$|fold$|fold.*\d)|=\s*\d|\b[xy]\W*[=\d]"
)
_MALFORMED_DOT = re.compile(
    r"""
      \d\W*[,;]\W*\d | \d\.?\s+[-+.]?\d  # two numbers side by side
    | ^\W*\d\S*(?:\s+\S+)?$              # a number, and at most one more cell
    | ^\W*\d+\s*[,;]                     # a number as the first cell
    | ^\S*\s*[,;]\s*\d+\W*$              # or as the second
    | ^(?!.*(?:[a-z]{3}|[^\x00-\x7f\d].*[^\x00-\x7f\d])).*\d  # a number and no word
    | ^(\w+)\s*[,;\t]\s*\1$              # one word twice, like NaN,NaN
    | ^\#                                # a spreadsheet's error value
    """,
    re.VERBOSE,
)


class Header(NamedTuple):
    """The line `x,y`, or `y,x`."""

    y_first: bool


class Title:
    """Free text, which is allowed only above the data."""


def normalize_line(line: str) -> str:
    """Return `line` in lower case, without its comment, cell quotes and outer empty
    cells."""
    # \udca0 is the no-break space of Latin-1, which is invalid in UTF-8.
    text = line.lower().replace("\udca0", " ").strip("\ufeff\u200b\x1a")
    text = COMMENT.sub("", text)
    text = QUOTED_CELL.sub(lambda quoted: f" {quoted[0][1:-1]} ", text)
    return text.strip().strip(" \t\xa0,;")


def detect_delimiter(text: str) -> str:
    """Return the delimiter of the normalized line `text`."""
    return next((symbol for symbol in "=,;\t" if symbol in text), " ")


def parse_line(text: str) -> Dot | Fold | Header | Title | None:
    """Parse the normalized line `text`. Return None if it is empty or a code fence."""
    if not text or _FENCE.fullmatch(text):
        return None
    if len(text) > MAX_ITEM_LENGTH:
        raise ParseError(
            f"Expected {DOT_EXAMPLE}, or one pair of brackets or quotes per dot"
        )
    match _DELIMITER.split(text):
        case ["x", "y"] | ["y", "x"] if "=" not in text:
            return Header(y_first=text[0] == "y")
        case [x, y] if _is_numeric(x) and _is_numeric(y) and "=" not in text:
            return Dot(parse_integer(x), parse_integer(y))
        case [*words, "x" | "y" as axis, crease] if crease and words in _FOLD_PREFIXES:
            return Fold(axis, parse_integer(crease))
    if _MALFORMED_FOLD.search(text):
        raise ParseError(f"Expected {FOLD_EXAMPLE}, along x or y, alone on its line")
    if _MALFORMED_DOT.search(_DATE.sub("date", text)) or "\0" in text:
        raise ParseError(
            f"Expected {DOT_EXAMPLE} (exactly two integers), or a # comment"
        )
    return Title()


def parse_integer(text: str) -> int:
    """Return `text` as an integer from 0 to MAX_COORDINATE, without rounding."""
    if _THOUSANDS.fullmatch(text):
        candidates = f"{text[:-4]} or {text.replace('.', '')}"
        raise ParseError(f"Expected {candidates}, but {text} could mean either")
    if len(text) <= MAX_ITEM_LENGTH and (parts := _NUMBER.fullmatch(text)):
        # No number has enough digits to offset an exponent larger than this.
        exponent = max(-9999, min(Decimal(parts[2] or 0), 9999))
        value = Decimal(f"{parts[1]}e{exponent}")
        if value <= MAX_COORDINATE and value == int(value):
            return int(value)
    raise ParseError(f"Expected an integer from 0 to 10^18, not {quote_excerpt(text)}")


def _is_numeric(cell: str) -> bool:
    return cell.lstrip("-+.")[:1].isdigit()
