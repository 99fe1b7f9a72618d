"""Extract the attempts from a program's output: a count, a drawing and letters.

An answer is right if a search finds it. It is wrong only if an unambiguous attempt
replaces it. The rest of the output is ignored.
"""

from ..attempt import Attempt
from ..reference_solution import ReferenceSolution
from .count import find_last_count, find_part1_count
from .drawings import find_drawings
from .echo import mask_input_echo
from .letters import find_labelled_capitals, find_similar_letters
from .lines import Output
from .numbers import contains_number

_DIGITS = "0123456789 \t"


def extract_attempts(
    lines: Output, reference: ReferenceSolution, step: int | None
) -> list[Attempt]:
    """Return the attempts in `lines`. `step` is the value of --step."""
    drawings = find_drawings(lines, reference, step)
    has_drawing = any(drawing.role != "context" for drawing in drawings)
    letters, last_step, part2 = None, reference.last_step, reference.part2
    if part2.letters:
        letters = find_similar_letters(lines, part2.letters, last_step)
        shown = (set(dots) for d in drawings for dots in d.interpretations.values())
        if not (letters or set(part2.picture) in shown):
            letters = find_labelled_capitals(lines, len(part2.letters), last_step)
    # A truncated list, and a drawing's rows of digits, would be read as counts.
    roles = {number: drawing.role for drawing in drawings for number in drawing.lines}
    count_lines = [
        line
        for line in lines
        if line.number not in roles
        or (roles[line.number] != "truncated" and line.text.strip(_DIGITS))
    ]
    if step is None or step == 1 or has_drawing:
        count = find_part1_count(count_lines, reference, not (has_drawing or letters))
        expected = reference.count_dots(1)
        masked_lines = (mask_input_echo(line, reference) for line in lines)
        if (
            count
            and count.count != expected
            and contains_number(masked_lines, expected)
        ):
            count.evidence.add("conflict")
    else:
        count = find_last_count(count_lines, reference, step)
    return [attempt for attempt in (count, *drawings, letters) if attempt]
