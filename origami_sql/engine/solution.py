"""Query a folded database for its answers and warnings."""

from typing import Any

from ..model import Solution
from . import plan
from .session import Session
from .templates import load_script


def fetch_solution(
    db: Session, part: int | None = None, grid_only: bool = False
) -> Solution:
    """Return the answers. `part` or `grid_only` skips the work for the others."""
    warnings = _fetch_column(db, "checking", "warn/creases")
    part1 = message = None
    if part != 2 and not grid_only:
        [part1] = _fetch_column(db, "counting", *plan.COUNT_FILES)
    if part == 1:
        return Solution(part1, warnings=warnings)
    [(dot_count,)] = db.run_scripts(
        load_script(plan.SHEET_FILE), "SELECT dots FROM sheet;"
    )
    if not grid_only:
        [message] = _fetch_column(db, "reading letters", *plan.LETTER_FILES)
    part2 = message if message and "?" not in message else None
    grid, grid_warnings = (None, ()) if part and part2 else draw_grid(db)
    return Solution(part1, part2, dot_count, grid, message, warnings + grid_warnings)


def draw_grid(db: Session) -> tuple[tuple[str, ...] | None, tuple[str, ...]]:
    """Return the grid of a measured paper, and a warning if it is cropped."""
    grid = _fetch_column(db, "drawing", *plan.GRID_FILES)
    return grid or None, _fetch_column(db, "drawing", "warn/frame")


def _fetch_column(db: Session, progress_label: str, *names: str) -> tuple[Any, ...]:
    """Run the files `names`, and return the only column of the last query."""
    rows = db.run_scripts(*map(load_script, names), progress_label=progress_label)
    return tuple(value for (value,) in rows)
