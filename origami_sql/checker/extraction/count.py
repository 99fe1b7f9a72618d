"""Find the expected count, or else the likeliest attempt at it."""

import re
from collections import defaultdict
from collections.abc import Iterator

from ..attempt import Attempt, Evidence
from ..reference_solution import ReferenceSolution
from .echo import mask_input_echo
from .labels import PART_LABEL, split_sections
from .lines import Output
from .numbers import Number, find_numbers, parse_count_list

_DIGITS_AND_SPACES = re.compile(r"[-\d\s]+")


def find_part1_count(
    lines: Output, reference: ReferenceSolution, is_only_attempt: bool
) -> Attempt | None:
    """Return the attempt at part 1 in `lines`. `is_only_attempt` says that the output
    has no drawing and no letters."""
    expected = reference.count_dots(1)
    labels = list(_find_labelled_numbers(lines, reference))
    for labelled in reversed(labels):
        if found := [n for n in labelled if n.value == expected]:
            return _make_attempt(
                _find_conflicting_count(labelled, reference) or found[-1], 1, "label"
            )
    if others := [number for labelled in labels for number in labelled]:
        return _make_attempt(_select_likeliest_count(others, reference), 1, "label")
    numbers = _find_isolated_numbers(lines, reference, 1)
    if found := [n for n in numbers if n.value == expected]:
        return _make_attempt(found[-1], 1)
    guess = _guess_count(numbers, reference, is_only_attempt)
    return guess and _make_attempt(guess, 1)


def find_last_count(
    lines: Output, reference: ReferenceSolution, step: int
) -> Attempt | None:
    if not (numbers := _find_isolated_numbers(lines, reference, step)):
        return None
    expected, others = reference.count_dots(step), reference.sizes | {step}
    counts = [n for n in numbers if n.value == expected or n.value not in others]
    last = (counts or numbers)[-1]
    return (
        _make_attempt(last, step, "alone")
        if len(counts) == 1
        else _make_attempt(last, step)
    )


def _make_attempt(number: Number, step: int, *evidence: Evidence) -> Attempt:
    return Attempt(
        "count", number.line, number.line, step, number.value, evidence={*evidence}
    )


def _find_labelled_numbers(
    lines: Output, reference: ReferenceSolution
) -> Iterator[list[Number]]:
    """Yield the numbers after each label of part 1, and one alone below it."""
    nonempty_lines = [line for line in lines if line.text.strip()]
    for index, line in enumerate(nonempty_lines):
        if not PART_LABEL.search(line.text):
            continue
        sections = split_sections(mask_input_echo(line, reference).text)
        below = find_numbers(nonempty_lines[index + 1 : index + 2])
        for section in sections:
            if section.part == 1:
                numbers = [
                    Number(v, line.number) for v in parse_count_list(section.text)
                ]
                is_last = section is sections[-1]
                yield numbers + [n for n in below if is_last and n.is_whole_line]


def _find_conflicting_count(
    labelled: list[Number], reference: ReferenceSolution
) -> Number | None:
    """Return another count among `labelled`, as in `expected 784, got 791`."""
    others = [
        n
        for n in labelled
        if not n.is_whole_line and n.value != reference.count_dots(1)
    ]
    conflicts = [n for n in others if reference.is_plausible_count(n.value)]
    if conflicts[1:]:  # The line may list the count after each fold.
        conflicts = [n for n in conflicts if n.value not in reference.later_counts]
    return conflicts[-1] if conflicts else None


def _select_likeliest_count(
    numbers: list[Number], reference: ReferenceSolution
) -> Number:
    """Return the last of `numbers` that one fold could leave, or else that several
    could. The puzzle's own numbers rank last, as in `Part 1: 98 of 900 dots after 12
    folds`."""
    known = reference.sizes | {1, reference.last_step}
    unknown = [n for n in numbers if n.value not in known]
    later = [
        n
        for n in unknown
        if reference.part2.dot_count <= n.value < reference.count_dots(0)
    ]
    plausible = [n for n in unknown if reference.is_plausible_count(n.value)]
    return (plausible or later or unknown or numbers)[-1]


def _find_isolated_numbers(
    lines: Output, reference: ReferenceSolution, step: int
) -> list[Number]:
    """Return the numbers in `lines`, except those in an echo of the input or in a
    crowd: lines of one shape that hold more plausible counts of `step` than there are
    steps."""
    lines_by_shape = defaultdict(list)
    for line in (mask_input_echo(line, reference) for line in lines):
        lines_by_shape[_DIGITS_AND_SPACES.sub("", line.text)].append(line)
    isolated = []
    for numbers in map(find_numbers, lines_by_shape.values()):
        values = {number.value for number in numbers}
        crowd_size = sum(reference.is_plausible_count(v, step) for v in values)
        if crowd_size <= reference.last_step + 1:
            isolated += numbers
    return sorted(isolated, key=lambda number: number.line)


def _guess_count(
    numbers: list[Number], reference: ReferenceSolution, is_only_attempt: bool
) -> Number | None:
    """Return the first of `numbers` that one fold could leave, or else the last that is
    a whole line. Sizes and counts of later steps are used only if `is_only_attempt`."""
    plausible = [n for n in numbers if reference.is_plausible_count(n.value)]
    values = {number.value for number in plausible}
    if len(values) > reference.last_step + 1:  # A log, in lines of several shapes.
        return None
    if values - reference.later_counts:
        return plausible[0]
    numbers = [n for n in numbers if n.is_whole_line or n.value not in reference.sizes]
    standalone = [n for n in numbers if n.is_whole_line and n.value]
    known = reference.sizes | reference.later_counts
    likely = [n for n in standalone if n.value not in known]
    found = likely or ((standalone or numbers) if is_only_attempt else [])
    return found[-1] if found else None
