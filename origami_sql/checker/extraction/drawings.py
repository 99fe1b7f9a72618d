"""Find all drawings of an output, and decide which may be judged."""

from ..attempt import Attempt
from ..reference_solution import ReferenceSolution
from .dots import find_dot_lists, has_only_dots
from .echo import is_input_echo
from .labels import split_sections
from .lines import PUNCTUATION, Output
from .numbers import contains_number
from .plain_picture import find_plain_pictures
from .right_picture import find_right_picture


def find_drawings(
    lines: Output, reference: ReferenceSolution, step: int | None
) -> list[Attempt]:
    """Return the drawings in `lines`, with their roles. With `step`, each is a
    candidate, unless it echoes the input. Otherwise the attempt is the right picture,
    or else the last picture, or else the last list of dots."""
    part2 = reference.part2
    pictures = [*find_plain_pictures(lines, 4 * max(reference.count_dots(0), 10_000))]
    # Only between letters is the spacing irrelevant.
    right = find_right_picture(lines, part2.picture) if part2.letters else None
    if right and pictures and step is None:  # A label of part 2 takes precedence.
        below = [line for line in lines if line.number > right.last_line]
        if _is_part2(pictures[0], below) and not _is_part2(right, lines):
            right = find_right_picture(below, part2.picture)
    is_short = len(lines) <= part2.dot_count and has_only_dots(lines)
    # With the expected count among them, a few pairs are a log.
    is_list = is_short and not contains_number(lines, reference.count_dots(1))
    lists = find_dot_lists(lines, min_length=2 if is_list else part2.dot_count // 2)
    drawings = [drawing for drawing in (right, *pictures, *lists) if drawing]
    for drawing in drawings:
        if drawing.role == "truncated" or (
            step != 0
            and is_input_echo(drawing, reference)
            and not _is_whole_output(drawing, lines)
        ):
            continue
        if step is not None:
            drawing.role, drawing.step = "candidate", step
            continue
        drawing.role = "attempt"
        if drawing is right or _is_part2(drawing, lines):
            drawing.step = reference.last_step
        if _is_whole_output(drawing, lines):
            drawing.evidence.add("alone")
        break
    return drawings


def _is_whole_output(drawing: Attempt, lines: Output) -> bool:
    """Return whether `lines` contain only `drawing`, and perhaps its header x,y."""
    other_lines = (line for line in lines if line.number not in drawing.lines)
    return not any(line.printed.strip(f'{PUNCTUATION}"xy') for line in other_lines)


def _is_part2(drawing: Attempt, lines: Output) -> bool:
    """Return whether the nearest label above `drawing` in `lines` is of part 2."""
    lines_above = (line.text for line in reversed(lines) if line.number <= drawing.line)
    parts = (split_sections(text)[-1].part for text in lines_above)
    return next(filter(None, parts), None) == 2
