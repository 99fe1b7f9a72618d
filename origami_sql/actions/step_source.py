"""The input of the commands that inspect steps: a database file, or a puzzle."""

from collections.abc import Iterator
from contextlib import contextmanager
from dataclasses import dataclass

from ..engine import database_file
from ..engine.quoting import format_variables
from ..engine.session import Session, open_session
from ..engine.templates import load_script
from ..errors import RunError, UsageError
from ..model import ProgressCallback, Source


@dataclass(frozen=True)
class StepSource:
    source: Source
    folds_file: Source | None = None
    progress: ProgressCallback | None = None

    @contextmanager
    def open_steps(self, step: int | None = None) -> Iterator[Session]:
        """Yield a session with the steps in steps_db, and `step` as a DuckDB
        variable."""
        with open_session(progress=self.progress) as db:
            database_file.attach_steps(db, self.source, self.folds_file)
            validate_step(
                step, last_step=len(db.run_scripts(load_script("inspect/steps"))) - 1
            )
            db.run_scripts(format_variables(step=step))
            yield db


def validate_step(step: int | None, last_step: int) -> None:
    if not isinstance(step, int | None):
        raise UsageError(f"step takes an integer, not {step!r}")
    if step is not None and not 0 <= step <= last_step:
        description = f"step {step}" if abs(step) < 10**18 else "such step"
        raise RunError(f"there is no {description}\nChoose one from 0 to {last_step}.")
