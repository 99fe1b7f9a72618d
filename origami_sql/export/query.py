"""The whole solver as one read-only query, for any engine."""

from collections.abc import Iterable, Sequence
from typing import get_args

from ..engine.loader import load_puzzle
from ..engine.quoting import format_literal, format_values, validate_table_name
from ..engine.session import open_session
from ..errors import InputError, UsageError
from ..model import Dialect, ProgressCallback, Source
from .compose import compose_query

# MariaDB needs about 100 KB of memory per inlined dot.
_MAX_MYSQL_DOTS = 5000


def query(
    dialect: Dialect = "duckdb",
    dots_from: str | None = None,
    folds_from: str | None = None,
) -> str:
    """Return one SELECT for `dialect` that solves the tables `dots_from` (x, y) and
    `folds_from` (step, axis, crease). They default to origami_dots and
    origami_folds."""
    return build_query(None, dialect, dots_from, folds_from)


def build_query(
    source: Source | None,
    dialect: Dialect,
    dots_from: str | None,
    folds_from: str | None,
    folds_file: Source | None = None,
    progress: ProgressCallback | None = None,
) -> str:
    """Return the query, with the dots and folds of `source` inlined, except those that
    `dots_from` or `folds_from` takes from a table."""
    if dialect not in get_args(Dialect):
        raise UsageError(
            f"dialect takes one of {', '.join(get_args(Dialect))}, not {dialect!r}"
        )
    tables = [
        validate_table_name(
            "origami_dots" if dots_from is None else dots_from, "--dots-from"
        ),
        validate_table_name(
            "origami_folds" if folds_from is None else folds_from, "--folds-from"
        ),
    ]
    dots = f"SELECT x, y FROM {tables[0]}"
    folds = f"SELECT step, axis, crease FROM {tables[1]}"
    if source is None and folds_file is None:
        return compose_query(dots, folds, tables, dialect)
    if source is None:
        raise UsageError("--folds-file requires INPUT; give the folds as INPUT")
    if folds_from and (dots_from or folds_file):
        raise UsageError("with --folds-from, give either INPUT or --dots-from alone")
    with open_session(progress=progress) as db:
        puzzle = load_puzzle(db, source, folds_file, not dots_from, not folds_from)
        if not dots_from:
            _validate_dot_count(puzzle.dot_count, dialect)
            dots = _format_rows(
                db.run_scripts("FROM paper ORDER BY ALL;", progress_label="sorting"),
                dialect,
            )
    if not folds_from:
        folds = _format_rows(
            ((step, *fold) for step, fold in enumerate(puzzle.folds, 1)), dialect
        )
    return compose_query(dots, folds, tables, dialect)


def _validate_dot_count(dot_count: int, dialect: Dialect) -> None:
    if dialect == "mysql" and dot_count > _MAX_MYSQL_DOTS:
        raise InputError(
            f"{dot_count:,} dots, but a query for mysql takes at most "
            f"{_MAX_MYSQL_DOTS:,}, because the server may need gigabytes to plan it\n"
            "Omit --query to get a script, or load the dots into a table and name it "
            "with --dots-from."
        )


def _format_rows(rows: Iterable[Sequence[object]], dialect: Dialect) -> str:
    if dialect != "mysql":  # MySQL and MariaDB share no form of VALUES.
        return format_values(rows)
    return "\nUNION ALL ".join(
        f"SELECT {', '.join(map(format_literal, row))}" for row in rows
    )
