"""List the steps, or draw one of them as text."""

from typing import Any

from ..engine import plan, solution
from ..engine.quoting import format_variables
from ..engine.session import Rows
from ..engine.templates import load_script
from .step_source import StepSource


def list_steps(step_source: StepSource) -> Rows:
    with step_source.open_steps() as db:
        return db.run_scripts(load_script("inspect/steps"))


def draw_step(
    step_source: StepSource, step: int
) -> tuple[tuple[str, ...] | None, tuple[str, ...]]:
    """Return the grid of `step` and its warnings, drawn by the solver's own files."""
    with step_source.open_steps(step) as db:
        db.run_scripts(*map(load_script, plan.RESTORE_FILES), progress_label="drawing")
        return solution.draw_grid(db)


def draw_window(step_source: StepSource, step: int, columns: int, rows: int) -> Any:
    """Return the row of sql/inspect/window.sql for `step`, scaled to fit `columns` by
    `rows` characters."""
    with step_source.open_steps(step) as db:
        [window] = db.fetch_rows(
            format_variables(columns=columns, rows=rows),
            *map(load_script, (*plan.RESTORE_FILES, "06_strokes", "inspect/window")),
            progress_label="drawing",
        )
    return window
