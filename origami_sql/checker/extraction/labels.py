"""Find labels like `Part 1` and `p2`, and the text that follows each."""

import re
from typing import NamedTuple

from .lines import PUNCTUATION

PART_LABEL = re.compile(
    r"""(?xi) (?=[pst]) (?: part|star|task|\bp ) [ _#-]?
    (1|one|a|2|two|b) (?![a-z\d]|\.\w)
    """
)


class Section(NamedTuple):
    part: int | None
    text: str


def split_sections(text: str, current_part: int | None = None) -> list[Section]:
    """Split `text` at its labels. The text before the first belongs to
    `current_part`."""
    start, *rest = PART_LABEL.split(text)
    parts = (1 if name.lower() in ("1", "one", "a") else 2 for name in rest[::2])
    return [Section(current_part, start), *map(Section, parts, rest[1::2], strict=True)]


def has_content(line: str) -> bool:
    """Return whether `line` is more than punctuation or the label of a part."""
    is_heading = PART_LABEL.fullmatch(line.strip(" :-=#*"))
    return bool(line.strip(PUNCTUATION)) and not is_heading
