"""Extract a user's attempts, compare them with the reference, and build the verdict."""

from ..actions.step_source import StepSource, validate_step
from ..engine.database_file import load_input
from ..engine.session import open_session
from ..errors import UsageError
from ..files import is_stdin
from ..model import Result, Submission, Verdict
from .advice import fetch_next_steps
from .compare import Outcome, compare_attempts
from .reference_solution import ReferenceSolution
from .report import format_report
from .submission import parse_submission


def check_submission(
    step_source: StepSource, submission: Submission, step: int | None
) -> Verdict:
    first = (
        submission[0] if isinstance(submission, tuple) and submission else submission
    )
    if sum(map(is_stdin, (first, step_source.source, step_source.folds_file))) > 1:
        raise UsageError("only one of INPUT, MINE and --folds-file can be -")
    with open_session(progress=step_source.progress) as db:
        puzzle = load_input(db, step_source.source, step_source.folds_file)
        validate_step(step, last_step=len(puzzle.folds))
        return build_verdict(submission, step, ReferenceSolution(db, puzzle))


def build_verdict(
    submission: Submission, step: int | None, reference: ReferenceSolution
) -> Verdict:
    attempts, output = parse_submission(submission, reference, step)
    outcomes = compare_attempts(
        sorted(attempts, key=lambda attempt: attempt.line), reference
    )
    next_steps = fetch_next_steps(reference.db, step)
    drawings = [outcome for outcome in outcomes if outcome.attempt.interpretations]
    wrong = [outcome for outcome in outcomes if not outcome.right]
    main = (wrong or drawings or outcomes[::-1])[0]
    return Verdict(
        right=not wrong,
        part1=_is_part_right(outcomes, 1),
        part2=_is_part_right(outcomes, 2),
        step=main.step,
        mistakes=tuple(main.mistakes),
        missing=main.missing if main in drawings else None,
        extra=main.extra if main in drawings else None,
        explanation=format_report(outcomes, attempts, output, step, next_steps),
        results=tuple(map(_make_result, outcomes)),
    )


def _is_part_right(outcomes: list[Outcome], part: int) -> bool | None:
    verdicts = [outcome.right for outcome in outcomes if outcome.part == part]
    return all(verdicts) if verdicts else None


def _make_result(outcome: Outcome) -> Result:
    attempt, names = outcome.attempt, tuple(outcome.mistakes)
    return Result(attempt.kind, attempt.line, outcome.right, outcome.step, names)
