"""Run sql/check/: compare the attempts with the reference, and identify mistakes."""

import csv
from collections.abc import Sequence
from dataclasses import dataclass, field

from ..engine.quoting import format_path, format_values, format_variables
from ..engine.session import Session
from ..engine.templates import load_script, render_template
from ..errors import translate_os_errors
from ..files import WRITE_TEMPORARY_FILES
from .attempt import Attempt
from .reference_solution import ReferenceSolution

# Limits dots times folds, because over a hundred faulty solvers each fold every dot.
MAX_SIMULATED_MOVES = 100_000
_NO_MATCH_HINT = "None of the mistakes that were tried gives this result."
_LIMIT_HINT = (
    f"Above {MAX_SIMULATED_MOVES:,} dots times folds, only wrong-step is tried."
)
_NULL_DOT: Sequence[tuple[object, object]] = [(None, None)]


@dataclass(eq=False)
class Outcome:
    attempt: Attempt
    attempt_id: int
    part: int | None
    """1 or 2, or None for the result of another step."""
    step: int
    fault: str
    """What is wrong with it, like "is too high", or empty."""
    missing: int | None = None
    extra: int | None = None
    is_uncleared: bool = False
    is_verified_candidate: bool = False
    """Whether --step selected a drawing that is exactly right for some step."""
    equals_input_count: bool = False
    mistakes: dict[str, str] = field(default_factory=dict)
    """The advice for each mistake that reproduces this result, by name."""
    hints: list[str] = field(default_factory=list)
    """Facts about a count or a drawing that no mistake explains."""

    @property
    def right(self) -> bool:
        return not self.fault

    @property
    def is_definitive(self) -> bool:
        """Whether "Wrong" needs no "if", because the attempt cannot be a log entry."""
        evidence = self.attempt.evidence
        if self.is_verified_candidate:
            return False
        if "alone" in evidence:
            return True
        # A drawing's step is from --step, or from a label of part 2.
        if self.attempt.interpretations:
            return self.attempt.step is not None or bool(self.mistakes)
        if self.attempt.letters:
            return "similarity" in evidence and bool(evidence & {"capitals", "label"})
        return "label" in evidence and "conflict" not in evidence


def compare_attempts(
    attempts: Sequence[Attempt], reference: ReferenceSolution
) -> list[Outcome]:
    """Return the outcomes of those `attempts` that are judged, in order."""
    for attempt in attempts:
        if attempt.interpretations:  # A drawing is compared with every step.
            reference.fold_to_step(reference.last_step)
        elif attempt.kind == "count":
            reference.fold_to_step(attempt.step or 0)
    _load_attempts(attempts, reference.db)
    outcomes = _fetch_outcomes(attempts, reference)
    if all(outcome.right or outcome.attempt.letters for outcome in outcomes):
        return outcomes
    is_complete = _find_causes(outcomes, reference)
    # A cause may determine a drawing's step.
    outcomes = _fetch_outcomes(attempts, reference)
    db, by_id = reference.db, {outcome.attempt_id: outcome for outcome in outcomes}
    for row in db.fetch_rows(load_script("check/explain"), progress_label="explaining"):
        by_id[row.attempt_id].mistakes[row.name] = row.advice
    for row in db.fetch_rows(
        format_variables(first_hint=_NO_MATCH_HINT if is_complete else _LIMIT_HINT),
        *map(load_script, ("check/differences", "check/short_array", "check/hints")),
    ):
        by_id[row.attempt_id].hints.append(row.hint)
    return outcomes


def _load_attempts(attempts: Sequence[Attempt], db: Session) -> None:
    path = db.directory / "submitted_dots.csv"
    with translate_os_errors(WRITE_TEMPORARY_FILES), path.open("w", newline="") as file:
        csv.writer(file).writerows(
            (attempt_id, name, *dot)
            for attempt_id, attempt in enumerate(attempts)
            for name, dots in attempt.interpretations.items()
            for dot in dots or _NULL_DOT
        )
    rows = [
        (n, a.kind, a.step, a.count, a.letters, "alone" in a.evidence, a.role)
        for n, a in enumerate(attempts)
    ]
    db.run_scripts(
        render_template("check/attempts", path=format_path(path)),
        f"INSERT INTO attempts {format_values(rows)};",
        load_script("check/compare"),
        load_script("check/select_drawing"),
        progress_label="comparing",
    )


def _fetch_outcomes(
    attempts: Sequence[Attempt], reference: ReferenceSolution
) -> list[Outcome]:
    rows = reference.db.fetch_rows(
        load_script("check/outcomes"), progress_label="comparing"
    )
    if any(attempt.letters for attempt in attempts):
        parameters = format_variables(expected_letters=reference.part2.letters)
        rows += reference.db.fetch_rows(
            parameters, load_script("check/compare_letters")
        )
    rows.sort(key=lambda row: row.attempt_id)
    return [Outcome(attempts[row.attempt_id], **vars(row)) for row in rows]


def _find_causes(outcomes: Sequence[Outcome], reference: ReferenceSolution) -> bool:
    """Fill the table `causes`. Return whether every mistake was tried."""
    db = reference.db
    for outcome in outcomes:
        if outcome.attempt.count and not outcome.right:  # It may match a later step.
            reference.fold_to_count(outcome.attempt.count)
    [(max_step,)] = db.run_scripts(load_script("check/candidate_steps"))
    db.run_scripts(
        *map(load_script, ("inspect/trails", "check/mistakes", "check/wrong_step"))
    )
    if reference.puzzle.dot_count * max(max_step, 1) > MAX_SIMULATED_MOVES:
        return False
    db.enable_parallelism()
    db.run_scripts(
        format_variables(max_step=max_step),
        load_script("check/simulate_faulty_folds"),
        load_script("check/simulate_faulty_outputs"),
        load_script("check/match_faulty_outputs"),
        progress_label="explaining",
    )
    return True
