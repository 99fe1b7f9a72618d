"""Parse a submission: values, which are attempts themselves, or an output to search."""

import io
import re
from collections.abc import Collection, Mapping, Set
from contextlib import suppress
from numbers import Number
from os import PathLike
from os.path import exists, isfile
from typing import Any

from ..errors import InputError, ParseError, quote_excerpt
from ..model import AttemptKind, Source
from ..puzzle.grammar import MAX_COORDINATE, parse_integer
from ..puzzle.source import describe_source, open_source, read_chunks
from .attempt import Attempt
from .extraction import extract_attempts
from .extraction.drawings import find_drawings
from .extraction.labels import has_content
from .extraction.lines import split_output, strip_colors
from .reference_solution import ReferenceSolution
from .report import PICTURE_FORMAT_HINT, TRUNCATION_HINT

_MAX_CHARACTERS, _MAX_LINES = 1 << 26, 2_000_000
_RESULT_HINT = (
    "Expected a count like 'Part 1: 17', capital letters, a picture, or dots like "
    f"(6, 10).\n{PICTURE_FORMAT_HINT}"
)
# The attempts, and the lines of the output. A value has a line number past the end.
ParsedSubmission = tuple[list[Attempt], list[str]]


def parse_submission(
    submission: Any, reference: ReferenceSolution, step: int | None
) -> ParsedSubmission:
    match submission:
        case [Number() | str() | PathLike() as first, second]:
            return _parse_both_parts(first, second, reference, step)
        case str() if re.fullmatch(r"[A-Z?][A-Z? ]*", submission) and not isfile(
            submission
        ):
            return [_parse_letters(submission, reference)], []
        case Number() | str() if _is_number(submission):
            step = 1 if step is None else step
            return [
                _make_attempt("count", step, count=_parse_signed_integer(submission))
            ], []
        case Collection() if not isinstance(submission, str):
            return [_parse_drawing(submission, reference, step)], []
        case str() if _is_text(submission):
            submission = io.StringIO(submission)
    name = (
        "MINE" if isinstance(submission, io.StringIO) else describe_source(submission)
    )
    text = strip_colors(_read_output(submission, name))
    attempts = extract_attempts(list(split_output(text)), reference, step)
    roles = {attempt.role for attempt in attempts}
    if not roles & {"attempt", "candidate"}:
        hint = TRUNCATION_HINT if "truncated" in roles else _RESULT_HINT
        raise InputError(f"{name}: no result\n{hint}")
    return attempts, text.removesuffix("\n").split("\n")


def _parse_both_parts(
    first: Any, second: Any, reference: ReferenceSolution, step: int | None
) -> ParsedSubmission:
    """Parse `first`, and `second` as part 2: letters or a drawing. `second` replaces an
    attempt of its kind in an output."""
    if second is None:
        return parse_submission(first, reference, step)
    word = second.strip() if isinstance(second, str) else ""
    is_letters = re.fullmatch(r"[\w? ]+", word) and not _is_number(word)
    attempts, output = parse_submission(first, reference, step if is_letters else None)
    if is_letters:
        part2 = _parse_letters(word, reference)
    else:
        part2 = _parse_drawing(
            second, reference, reference.last_step if step is None else step
        )
    replaced = ["letters"] if is_letters else ["picture", "dots"]
    remaining = [attempt for attempt in attempts if attempt.kind not in replaced]
    if not (remaining or output):
        raise InputError("MINE and LETTERS are both letters\nGive your count first.")
    part2.line = part2.last_line = max(len(output), 1) + 1
    return [*remaining, part2], output


def _make_attempt(kind: AttemptKind, step: int | None, **content: Any) -> Attempt:
    return Attempt(kind, 1, 1, step, evidence={"alone"}, **content)


def _parse_letters(word: str, reference: ReferenceSolution) -> Attempt:
    if not reference.part2.letters:
        raise InputError(
            "your letters cannot be judged, because this puzzle's dots are not known "
            "letters\n"
            "Check your picture."
        )
    return _make_attempt(
        "letters", reference.last_step, letters=word.upper().replace(" ", "")
    )


def _parse_drawing(
    value: Any, reference: ReferenceSolution, step: int | None
) -> Attempt:
    """Parse `value`. Pairs are dots. Other rows, of text or cells, must be exactly a
    picture."""
    with suppress(TypeError, ValueError):  # It has some other shape.
        rows = [
            *(strip_colors(value).splitlines() if isinstance(value, str) else value)
        ]
        if any(isinstance(item, Mapping) for item in (value, *rows)):
            raise TypeError  # Its keys alone do not say which are dots.
        if any(len(row) == 2 and not isinstance(row, str) for row in rows):
            dots = [
                (_parse_signed_integer(x), _parse_signed_integer(y)) for x, y in rows
            ]
            return _make_attempt("dots", step, interpretations={"#": dots})
        text = "\n".join("".join(map(_format_cell, row)).rstrip("\n") for row in rows)
        picture, *_ = find_drawings(list(split_output(text)), reference, step)
        # Its rows would have no order.
        if picture.interpretations and not isinstance(value, Set):
            rows = text.split("\n")
            symbols = set().union(*rows[picture.line - 1 : picture.last_line])
            if all(set(row) <= symbols for row in rows if has_content(row)):
                return _make_attempt(
                    picture.kind, picture.step, interpretations=picture.interpretations
                )
    description = (
        quote_excerpt(value)
        if isinstance(value, str)
        else f"this {type(value).__name__}"
    )
    raise InputError(
        f"expected letters, a picture or (x, y) pairs, not {description}\n"
        "Give your count and then your letters, or else one file with both."
    )


def _format_cell(cell: object) -> str:
    return cell if isinstance(cell, str) else "#" if cell else "."


def _parse_signed_integer(value: Any) -> int:
    """Parse `value`, which an overhanging flap may have made negative."""
    if isinstance(value, int) and abs(value) > MAX_COORDINATE:  # Too long for str().
        raise InputError("MINE: a number is above 10^18")
    text = str(value)
    try:
        return -parse_integer(text[1:]) if text.startswith("-") else parse_integer(text)
    except ParseError as error:
        raise InputError(f"MINE: {error}") from None


def _is_number(submission: object) -> bool:
    return not isinstance(submission, str) or bool(
        re.fullmatch(r"[-+]?[\d.,]*\d", submission)
    )


def _is_text(submission: str) -> bool:
    """Return whether `submission` is an output, and cannot be a file name."""
    separator, path_syntax = r"[\s:=]", r"[/\\]|\.[A-Za-z]\w*$"
    is_output_line = re.search(separator, submission) and not re.search(
        path_syntax, submission
    )
    return "\n" in submission or bool(is_output_line and not exists(submission))


def _read_output(submission: Source, name: str) -> str:
    chunks, character_count, line_count = [], 0, 0
    with open_source(submission) as file:
        # Keep a reference, so that an error does not close the file.
        text = read_chunks(submission, file)
        for chunk in text:
            chunks.append(chunk)
            character_count += len(chunk)
            line_count += chunk.count("\n")
            if character_count > _MAX_CHARACTERS or line_count > _MAX_LINES:
                raise InputError(
                    f"{name}: over {_MAX_CHARACTERS:,} characters or "
                    f"{_MAX_LINES:,} lines\nPrint less, or check a count."
                )
    return "".join(chunks)
