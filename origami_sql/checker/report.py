"""Format the outcomes as a report that reveals neither the count nor the letters."""

from ..errors import quote_excerpt
from .advice import generate_advice
from .attempt import Attempt
from .compare import Outcome
from .extraction.labels import has_content

PICTURE_FORMAT_HINT = (
    "Print a picture as plain rows, with # for a dot and . for an empty cell."
)
TRUNCATION_HINT = (
    "A list of dots is truncated with an ellipsis. Print one x,y per line."
)
_NOUNS = {"count": "count", "picture": "picture", "dots": "set of dots"}


def format_report(
    outcomes: list[Outcome],
    attempts: list[Attempt],
    output: list[str],
    step: int | None,
    next_steps: list[str],
) -> str:
    """Return the report on `outcomes`, which judge some of the `attempts` in `output`.
    Its first word, Right or Wrong, covers all of `outcomes`."""
    drawing = next(
        (outcome for outcome in outcomes if outcome.attempt.interpretations), None
    )
    lines = [_format_headline(outcomes, output)]
    required_titles = ["Part 1", "Part 2"] if step is None else []
    for title in sorted({*required_titles, *map(_format_title, outcomes)}):
        matching = [outcome for outcome in outcomes if _format_title(outcome) == title]
        if not matching:
            lines.append(f"{title}: not found.")
        for outcome in matching:
            lines.append(f"{title}: {_describe_outcome(outcome, output)}.")
            if not outcome.right:
                lines += (f"  {line}" for line in generate_advice(outcome, drawing))
            elif outcome is drawing and not outcome.part:
                lines.append("  That is not yet part 2, which comes after every fold.")
    if any(attempt.role == "truncated" for attempt in attempts):
        lines.append(TRUNCATION_HINT)
    lines += next_steps
    used = {
        n for attempt in attempts if attempt.role != "context" for n in attempt.lines
    }
    unused = (n for n in range(1, len(output) + 1) if n not in used)
    ignored = [n for n in unused if has_content(output[n - 1])]
    if ignored:
        more = f", and {len(ignored) - 2:,} more" if ignored[2:] else ""
        examples = (f"line {n} {_quote_line(n, output)}" for n in ignored[:2])
        lines.append(f"Ignored: {', '.join(examples)}{more}.")
    if ignored[3:] and not drawing:
        lines.append(f"  {PICTURE_FORMAT_HINT}")
    return "\n".join(lines)


def _format_title(outcome: Outcome) -> str:
    return f"Part {outcome.part}" if outcome.part else f"Step {outcome.step}"


def _format_headline(outcomes: list[Outcome], output: list[str]) -> str:
    """Return the first line, which names the parts that are right or wrong."""
    wrong = [outcome for outcome in outcomes if not outcome.right]
    definitive = [outcome for outcome in wrong if outcome.is_definitive]
    if wrong and not definitive:
        conditions = (_format_condition(outcome, output) for outcome in wrong)
        return f"Wrong, if {', or if '.join(conditions)}."
    names = sorted(
        {_format_title(outcome).lower() for outcome in definitive or outcomes}
    )
    return f"{'Wrong' if wrong else 'Right'}: {' and '.join(names)}."


def _format_condition(outcome: Outcome, output: list[str]) -> str:
    attempt, line = outcome.attempt, outcome.attempt.line
    title = _format_title(outcome).lower()
    subject = title if outcome.part else f"{_NOUNS[attempt.kind]} of {title}"
    if line < attempt.last_line:
        return f"lines {line} to {attempt.last_line} are your {subject}"
    return f"line {line} ({_quote_line(line, output)}) is your {subject}"


def _describe_outcome(outcome: Outcome, output: list[str]) -> str:
    attempt, location = outcome.attempt, _format_location(outcome.attempt, output)
    if attempt.kind == "letters":
        if outcome.right:
            return f"right, the letters{location}"
        prefix = (
            "wrong" if outcome.is_definitive else f"if {attempt.letters} is your result"
        )
        return f"{prefix}, your letters {outcome.fault}{location}"
    noun = f"{_NOUNS[attempt.kind]} of step {outcome.step}"
    if outcome.right:
        corner = ", in the corner of the whole array" if outcome.is_uncleared else ""
        return f"right, the {noun}{corner}{location}"
    if not outcome.is_definitive:
        subject = "this" if attempt.interpretations else attempt.count
        return f"if {subject} is your {noun}, it {outcome.fault}{location}"
    return f"wrong, your {noun} {outcome.fault}{location}"


def _format_location(attempt: Attempt, output: list[str]) -> str:
    if attempt.line > len(output):  # It was given as a value.
        return ""
    if attempt.line < attempt.last_line:
        return f" (lines {attempt.line} to {attempt.last_line})"
    if attempt.interpretations:
        return f" (line {attempt.line})"
    return f" (line {attempt.line}: {_quote_line(attempt.line, output)})"


def _quote_line(number: int, output: list[str]) -> str:
    return quote_excerpt(output[number - 1].strip())
