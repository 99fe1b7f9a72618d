"""Load the dots of a Parquet file or dataset into the table `paper`."""

import io
import shutil
from itertools import compress
from pathlib import Path
from tempfile import NamedTemporaryFile

from ..errors import InputError, RunError, quote_excerpt, translate_os_errors
from ..files import WRITE_TEMPORARY_FILES, resolve_regular_file
from ..model import Fold, Source
from ..puzzle.parquet_dataset import find_metadata_files, find_parts
from ..puzzle.parse_state import ParseState
from ..puzzle.source import describe_source, open_source
from .column_validation import validate_extra_columns
from .plan import MAX_SMALL_DOTS
from .quoting import format_path
from .session import Rows, Session
from .templates import load_script, render_integer_cast, render_template

# The index columns of pandas and Dask. An integer index may restart in each part.
_INDEX_COLUMNS = ("__index_level_0__", "__null_dask_index__")


def load_file(
    db: Session, source: Source, file: io.BufferedReader, state: ParseState
) -> None:
    path = _get_readable_path(db, source, file)
    _load_part(db, path, state.name, state)
    _validate_columns(db, [path], state.name)


def load_dataset(db: Session, directory: Path, state: ParseState) -> None:
    """Load the parts in `directory` one at a time, because DuckDB would cast them all
    to the types of the first."""
    name, parts, paths = state.name, find_parts(directory), []
    for part in parts:
        with open_source(part) as file:
            paths.append(_get_readable_path(db, part, file))
        _load_part(db, paths[-1], describe_source(part), state)
    _validate_columns(db, paths, name)
    for metadata, is_local in find_metadata_files(directory):
        with open_source(metadata) as file:
            path = format_path(_get_readable_path(db, metadata, file))
        sql = render_template("load/metadata_row_counts", path=path)
        row_counts = _read_parquet(db, sql, describe_source(metadata))
        row_count = sum(n for (n,) in compress(row_counts, is_local))
        if row_count != state.dot_count:
            raise InputError(
                f"{name}: {describe_source(metadata)} lists {row_count:,} rows, and "
                f"the parts hold {state.dot_count:,}\n"
                "A part may be stale or missing. Write the dots again, into an empty "
                "directory."
            )


def _get_readable_path(db: Session, source: Source, file: io.BufferedReader) -> Path:
    """Return a path from which DuckDB can read `source`. A stream is copied, and so is
    a file with a backslash in its path, which DuckDB may read as a separator."""
    if (path := resolve_regular_file(source)) and "\\" not in path.as_posix():
        return path
    with (
        translate_os_errors(WRITE_TEMPORARY_FILES),
        NamedTemporaryFile(dir=db.directory, delete=False) as copy,
    ):
        shutil.copyfileobj(file, copy)
    return Path(copy.name)


def _load_part(db: Session, path: Path, name: str, state: ParseState) -> None:
    if state.allowed_kind is Fold:
        raise InputError(
            f"{name}: the folds cannot be Parquet\nGive the folds as text or CSV."
        )
    _read_parquet(db, f"CREATE VIEW parquet AS FROM {_format_read_call([path])};", name)
    sql = render_template("load/find_schema_error", path=format_path(path))
    for row in db.fetch_rows(sql):
        raise InputError(f"{name}: {row.reason}")
    [(dot_count,)] = db.run_scripts("SELECT COUNT(*) FROM parquet;")
    state.dot_count += dot_count
    if state.dot_count > MAX_SMALL_DOTS:
        db.enable_parallelism()
    try:
        db.run_scripts(
            render_template("load/parquet", cast_expression=render_integer_cast("v")),
            progress_label="reading",
        )
    except RunError as error:
        if "invalid coordinate" not in str(error):
            raise
        [(column, cell)] = db.run_scripts(
            load_script("load/find_invalid_cell"), progress_label="checking"
        )
        raise InputError(
            f"{name}, column {column}: {quote_excerpt(cell)}\n"
            "Expected an integer from 0 to 10^18, with no thousands separator."
        ) from None


def _read_parquet(db: Session, sql: str, name: str) -> Rows:
    """Run `sql`, which reads the footer of the Parquet file `name`."""
    try:
        return db.run_scripts(sql)
    except RunError as error:
        raise InputError(
            f"{name}: a damaged Parquet file\nWrite it again, or restore it."
        ) from error


def _validate_columns(db: Session, paths: list[Path], name: str) -> None:
    columns = db.run_scripts(
        f"CREATE VIEW cells AS FROM {_format_read_call(paths)}; DESCRIBE cells;"
    )
    integers = [
        column for column, kind, *_ in columns if kind.endswith(("INT", "INTEGER"))
    ]
    ignored = [
        "x",
        "y",
        *(column for column in _INDEX_COLUMNS if column in integers and paths[1:]),
    ]
    # DuckDB names an unnamed column like C0.
    labels = {
        column: str(n + 1) if column == f"C{n}" else quote_excerpt(column)
        for n, (column, *_) in enumerate(columns)
        if column.lower() not in ignored
    }
    validate_extra_columns(db, name, labels)
    db.run_scripts("DROP VIEW cells;")


def _format_read_call(paths: list[Path]) -> str:
    files = ", ".join(map(format_path, paths))
    return f"READ_PARQUET([{files}], hive_partitioning = false, union_by_name = true)"
