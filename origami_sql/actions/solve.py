"""Solve a puzzle: load it, fold it, and query the answers."""

import io
from typing import get_args

from ..engine import plan
from ..engine.loader import load_puzzle
from ..engine.session import open_session
from ..engine.solution import fetch_solution
from ..errors import UsageError, quote_excerpt
from ..model import EchoCallback, FilePath, ProgressCallback, Solution, Source, Strategy
lazy from ..engine import database_file


def solve(
    path: Source,
    *,
    part: int | None = None,
    grid: bool = False,
    folds_file: Source | None = None,
    db: FilePath | None = None,
    force: bool = False,
    strategy: Strategy = "auto",
    threads: int | None = None,
    memory_limit: str | None = None,
    echo: EchoCallback | None = None,
    progress: ProgressCallback | None = None,
) -> Solution:
    """Solve the puzzle at `path`, which may also be an open file, or "-" for stdin.

    The keywords are the options of `origami-sql solve`. Nothing is printed: `echo` is
    called with each SQL statement, and `progress` with a label and the completed
    fraction (or None). A failure raises a subclass of OrigamiError.
    """
    if part not in (None, 1, 2):
        raise UsageError(f"--part takes 1 or 2, not {part!r}")
    if part and grid:
        raise UsageError("choose only one of --part and --grid")
    if strategy not in get_args(Strategy):
        raise UsageError(f"--strategy takes auto, steps or fused, not {strategy!r}")
    if db is not None and strategy == "fused":
        raise UsageError("--db stores every step, so it excludes --strategy fused")
    if force and db is None:
        raise UsageError("--force requires --db")
    with open_session(threads, memory_limit, echo, progress) as session:
        if db is not None:  # The file has all tables, regardless of `part`.
            target = database_file.validate_database_path(
                session, db, force, path, folds_file
            )
            solution = database_file.solve_by_steps(session, path, folds_file)
            database_file.save_database(session, target, force)
        else:
            dot_count, folds = load_puzzle(session, path, folds_file)
            session.run_scripts(
                *plan.plan_folds(dot_count, folds, strategy, part == 1),
                progress_label="folding",
            )
            solution = fetch_solution(session, part, grid)
    return solution


def solve_text(
    text: str,
    *,
    part: int | None = None,
    grid: bool = False,
    folds_file: Source | None = None,
    db: FilePath | None = None,
    force: bool = False,
    strategy: Strategy = "auto",
    threads: int | None = None,
    memory_limit: str | None = None,
    echo: EchoCallback | None = None,
    progress: ProgressCallback | None = None,
) -> Solution:
    """Solve the puzzle in `text`. The keywords are those of `solve`."""
    if not isinstance(text, str):
        raise UsageError(f"solve_text takes a string, not {quote_excerpt(repr(text))}")
    return solve(
        io.StringIO(text),
        part=part,
        grid=grid,
        folds_file=folds_file,
        db=db,
        force=force,
        strategy=strategy,
        threads=threads,
        memory_limit=memory_limit,
        echo=echo,
        progress=progress,
    )
