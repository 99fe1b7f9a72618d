"""Build, save and open the database file of `solve --db`."""

import os
import re
import shutil
from contextlib import ExitStack
from pathlib import Path
from threading import RLock

from .. import descriptors
from ..errors import (
    RunError,
    UsageError,
    escape_text,
    quote_excerpt,
    translate_os_errors,
)
from ..files import (
    WRITE_TEMPORARY_FILES,
    is_stdin,
    open_atomic_writer,
    validate_output_path,
)
from ..model import FilePath, Fold, Puzzle, Solution, Source
from ..puzzle.source import find_database_file
from . import plan
from .loader import load_puzzle
from .quoting import format_literal, format_variables
from .session import Session
from .solution import fetch_solution
from .templates import load_script, render_template, replace_once

FORMAT_VERSION = 1
REBUILD_HINT = "Create one with: origami-sql solve INPUT --db FILE"
# All views are stored too. sql/inspect/finish.sql describes each table.
_STORED_TABLES = {
    *("origami_format", "folds", "dots", "steps", "answer", "grid"),
    *("ruler", "sheet", "glyphs", "letter_columns", "letters", "frame"),
}
# Windows says "already open" in a second line, under a sentence in the user's language.
_LOCK_ERROR = "set lock|handle conflict|already open|used by another process"
_PATH_LOCKS: dict[Path, RLock] = {}


def validate_database_path(
    db: Session, name: FilePath, force: bool, *inputs: Source | None
) -> Path:
    """Return the path for the database file `name`, or raise an error if writing it
    would destroy one of `inputs` or an open file, or any file without `force`."""
    if is_stdin(name) or str(name).startswith(":memory:"):
        raise UsageError(f"--db takes a file name, not {quote_excerpt(str(name))}")
    path = validate_output_path(name, *inputs)
    if os.path.exists(path) and not path.is_file():
        raise RunError(f"{escape_text(name)} is not a regular file")
    if not os.access(path.parent, os.W_OK):
        raise RunError(f"{escape_text(name)}: its directory is read-only")
    for existing in filter(os.path.exists, (path, _get_wal_path(path))):
        # The log may be an input, or read-only.
        validate_output_path(existing, *inputs)
        if not force:
            raise RunError(
                f"{escape_text(existing)} already exists\n"
                "Add --force to replace it, or choose another name."
            )
    if descriptors.find_descriptors(path):
        raise RunError(f"{escape_text(name)} is locked: this program has it open")
    if os.path.exists(path) and _attach_file(db, path, "replaced") is None:
        db.run_scripts("DETACH replaced;")
    return path


def attach_steps(db: Session, source: Source, folds_file: Source | None) -> None:
    """Provide the steps of `source`, a database file or a puzzle, as steps_db."""
    if not _attach_if_database(db, source, folds_file):
        solve_by_steps(db, source, folds_file)


def load_input(db: Session, source: Source, folds_file: Source | None) -> Puzzle:
    """As `load_puzzle`, but `source` may also be a database file."""
    if not _attach_if_database(db, source, folds_file):
        return load_puzzle(db, source, folds_file)
    [(dot_count,)] = db.run_scripts(
        load_script("01_schema"), "INSERT INTO paper FROM steps_db.dots_0;"
    )
    folds = db.run_scripts(
        "SELECT axis, crease::BIGINT FROM steps_db.folds ORDER BY step;"
    )
    return Puzzle(dot_count, [Fold(*fold) for fold in folds])


def _attach_if_database(db: Session, source: Source, folds_file: Source | None) -> bool:
    if not (path := find_database_file(source)):
        return False
    if folds_file is not None:
        raise UsageError(
            "--folds-file cannot be used with the database file "
            f"{escape_text(source)}, which already contains folds"
        )
    _open_database(db, path, escape_text(source))
    return True


def _get_attachable_path(db: Session, path: Path, name: str) -> Path:
    """Return `path`, or a copy of it if the caller has it open. Acquire a per-path lock
    until `db` closes, so that the package's own threads do not conflict."""
    db.exit_stack.enter_context(_PATH_LOCKS.setdefault(path, RLock()))
    if not (open_fds := descriptors.find_descriptors(path)):
        return path
    if any(map(descriptors.is_writable, open_fds)):
        raise RunError(
            f"{name} is locked: this program has it open\n"
            "Close it first, or open it with read_only=True."
        )
    copy = db.directory / "copy.duckdb"
    with translate_os_errors(WRITE_TEMPORARY_FILES):
        descriptors.copy_file(open_fds[0], copy)
        if _get_wal_path(path).exists():
            _get_wal_path(path).copy(_get_wal_path(copy))
    return copy


def solve_by_steps(db: Session, source: Source, folds_file: Source | None) -> Solution:
    """Solve `source` fold by fold in a new database steps_db, which then has the tables
    of a database file."""
    db.run_scripts("ATTACH ':memory:' AS steps_db; USE steps_db;")
    dot_count, folds = load_puzzle(db, source, folds_file)
    db.run_scripts(
        *plan.plan_recorded_folds(dot_count, folds), progress_label="folding"
    )
    solution = fetch_solution(db)
    db.run_scripts(
        format_variables(
            part1=solution.part1, part2=solution.part2, version=FORMAT_VERSION
        ),
        format_variables(grid=solution.grid and "\n".join(solution.grid)),
        "DROP TABLE strokes; DROP TABLE frame;",
        # As a table, the strokes would store every dot of the last step again.
        replace_once(load_script("06_strokes"), "TABLE strokes", "VIEW strokes"),
        *map(load_script, ("inspect/trails", "inspect/views", "inspect/finish")),
    )
    tables = db.run_scripts("SELECT table_name FROM DUCKDB_TABLES();")
    scratch_tables = [name for (name,) in tables if name not in _STORED_TABLES]
    db.run_scripts(*(f"DROP TABLE {name};" for name in scratch_tables), "USE memory;")
    return solution


def write_compact_file(db: Session) -> Path:
    """Copy steps_db into a compact file, which exists until `db` closes."""
    compact_file = db.directory / "built.duckdb"
    db.run_scripts(
        render_template("inspect/save", path=format_literal(compact_file)),
        progress_label="saving",
    )
    return compact_file


def save_database(db: Session, path: Path, force: bool) -> None:
    """Replace the file at `path` atomically with steps_db."""
    compact_file = write_compact_file(db)
    with ExitStack() as writer:
        with translate_os_errors(f"write {path}"), compact_file.open("rb") as data:
            output = writer.enter_context(
                open_atomic_writer(path, force, wal=_get_wal_path(path))
            )
            shutil.copyfileobj(data, output)
        # Validate again, because the files may have changed during a long run.
        validate_database_path(db, path, force)
        with translate_os_errors(f"write {path}"):
            writer.close()


def _open_database(db: Session, path: Path, name: str) -> None:
    advice = REBUILD_HINT
    if error := _attach_file(db, _get_attachable_path(db, path, name), "steps_db"):
        if (wal := _get_wal_path(path)).exists():
            advice = f"If {escape_text(wal)} is from an older file, move it elsewhere."
        raise RunError(f"{name} cannot be opened\n{error}\n{advice}")
    try:
        [(version,)] = db.run_scripts(
            "SELECT MAX(version)::INTEGER FROM steps_db.origami_format;"
        )
    except RunError:
        version = None
    if version is None:
        raise RunError(f"{name} is not a database of origami-sql\n{advice}")
    if version > FORMAT_VERSION:
        raise RunError(
            f"{name} has format {version}, and this release reads up to "
            f"{FORMAT_VERSION}\n"
            "Upgrade origami-sql to open it."
        )
    db.enable_parallelism()


def _attach_file(db: Session, path: Path, alias: str) -> RunError | None:
    """Attach `path` read-only as `alias`. Raise a lock error, and return any other."""
    try:
        db.run_scripts(
            f"ATTACH {format_literal(path)} AS {alias} (TYPE duckdb, READ_ONLY);"
        )
    except RunError as error:
        if not re.search(_LOCK_ERROR, str(error.__cause__)):
            return error
        raise RunError(
            f"{escape_text(path)} is locked by another program\n"
            "Close it there, or open it there with duckdb -readonly."
        ) from error
    return None


def _get_wal_path(path: Path) -> Path:
    """Return the path of DuckDB's write-ahead log for `path`. DuckDB reads a ? as the
    start of a URL's query, and inserts the suffix before it."""
    before, separator, after = str(path).partition("?")
    return Path(f"{before}.wal{separator}{after}")
