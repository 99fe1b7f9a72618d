"""Detect an echo of the input, which many programs print as they read it."""

import re
from itertools import pairwise

from ..attempt import Attempt
from ..reference_solution import ReferenceSolution
from .labels import PART_LABEL
from .lines import OutputLine

# An integer that is not part of a fraction, a date or a time.
_INTEGER = re.compile(
    r"""(?x) ( \d (?<!\d.) (?<!\d[-.:].) \d{0,17}+ ) (?:\.0+)?
    (?! [-.:]?\d | \ ?[mµμun]?s\b )
    """
)
# A line with more other numbers is a result, in which some dots have not moved.
_MAX_OTHER_NUMBERS = 8


def is_input_echo(drawing: Attempt, reference: ReferenceSolution) -> bool:
    return any(
        len(dots) == reference.count_dots(0) and dots == reference.input_dots
        for dots in map(set, drawing.interpretations.values())
    )


def mask_input_echo(line: OutputLine, reference: ReferenceSolution) -> OutputLine:
    """Return `line`, without its numbers if it repeats an input dot as x,y or y,x."""
    numbers = [*map(int, _INTEGER.findall(PART_LABEL.split(line.text)[-1]))]
    echo_count = sum(
        (a, b) in reference.input_dots or (b, a) in reference.input_dots
        for a, b in pairwise(numbers)
    )
    is_echo = echo_count and len(numbers) - 2 * echo_count <= _MAX_OTHER_NUMBERS
    return line._replace(printed="", text="echo") if is_echo else line
