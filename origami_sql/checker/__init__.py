"""Check the results of a user's own solver. The solver itself needs none of this.

`submission` turns the user's values into attempts, or has `extraction` search an output
for them. `compare` runs sql/check/ on the attempts, `verdict` combines the outcomes,
and `report` formats them.
"""

from ..actions.step_source import StepSource
from ..model import Source, Submission, Verdict
from .verdict import check_submission


def check(
    source: Source,
    mine: Submission,
    step: int | None = None,
    *,
    folds_file: Source | None = None,
) -> Verdict:
    """Check `mine` against `source`, a puzzle or a database file. `mine` is a count,
    letters, both in a tuple, a collection of (x, y) pairs, the rows of a picture, or
    your program's output as a file or as text. `step` is the step to compare it
    with."""
    return check_submission(StepSource(source, folds_file), mine, step)
