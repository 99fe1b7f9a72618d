"""Load the dots of a text into the table `paper`, through temporary CSV files. DuckDB
loads one file while the reader validates the lines of the next."""

from collections.abc import Iterator
from itertools import cycle
from pathlib import Path

from ..errors import InputError, RunError, translate_os_errors
from ..files import WRITE_TEMPORARY_FILES
from ..model import Dot
from ..puzzle.parse_state import ParseState
from ..puzzle.reader import LineBatch, Reader
from ..puzzle.table_parser import TableParser
from .column_validation import validate_extra_columns
from .plan import MAX_SMALL_DOTS
from .quoting import format_literal, format_path
from .session import Session
from .templates import render_template

_FILE_BYTES = 1 << 24
_BATCH_OVERHEAD = 200  # The bytes of a LineBatch beside its text.


def load_text(db: Session, chunks: Iterator[str], state: ParseState) -> None:
    reader = Reader(state, chunks)
    pending = reader.read_batches()
    loading: list[LineBatch] = []
    batches: list[LineBatch] = []
    try:
        for path in cycle([db.directory / "dots-0.csv", db.directory / "dots-1.csv"]):
            loading, batches = batches, []
            _write_batches(pending, path, batches)
            db.wait_for_rows()
            if not batches:
                break
            if state.dot_count > MAX_SMALL_DOTS:
                # More threads than cores would slow the reader down.
                db.enable_parallelism(min_threads=1)
            if reader.table:
                _start_loading_rows(db, path, reader.table)
            else:
                db.start_statement(render_template("load/csv", path=format_path(path)))
    except InputError, RunError:
        # The first invalid line may be one that DuckDB has not yet validated.
        for batch in loading + batches:
            batch.validate_numbers(state.name)
        raise
    if state.dot_count > MAX_SMALL_DOTS:
        db.enable_parallelism()
    if reader.table and Dot in state.first_items:
        _move_rows_to_paper(db, reader.table, state.name)


def _get_column_names(table: TableParser) -> list[str]:
    """Return generated names for the columns of `table`, whose own may be any text."""
    coordinates = dict(zip(table.column_indexes, "xy", strict=True))
    return [coordinates.get(n, f"column{n}") for n in range(len(table.names))]


def _start_loading_rows(db: Session, path: Path, table: TableParser) -> None:
    """Start loading the rows of `table` from `path` into the table `cells`."""
    types = {
        c: "BIGINT" if c in ("x", "y") else "TEXT" for c in _get_column_names(table)
    }
    columns = ", ".join(f"{column} {kind}" for column, kind in types.items())
    db.run_scripts(f"CREATE TABLE IF NOT EXISTS cells ({columns});")
    delimiter, file = format_literal(table.delimiter), format_path(path)
    db.start_statement(
        render_template("load/rows", path=file, delimiter=delimiter, columns=types)
    )


def _move_rows_to_paper(db: Session, table: TableParser, name: str) -> None:
    labels = zip(_get_column_names(table), table.labels, strict=True)
    extra_columns = {
        column: label for column, label in labels if column not in ("x", "y")
    }
    db.run_scripts("INSERT INTO paper SELECT x, y FROM cells;")
    validate_extra_columns(db, name, extra_columns)
    db.run_scripts("DROP TABLE cells;")


def _write_batches(
    pending: Iterator[LineBatch], path: Path, batches: list[LineBatch]
) -> None:
    """Write the next batches of `pending` to `path`, and append them to `batches`."""
    size = 0
    for batch in pending:
        batches.append(batch)
        size += len(batch.text or batch.csv_text) + _BATCH_OVERHEAD
        if size >= _FILE_BYTES:
            break
    path.unlink(missing_ok=True)  # Faster than overwriting it.
    with translate_os_errors(WRITE_TEMPORARY_FILES), path.open("wb") as file:
        file.writelines(
            batch.csv_text.encode(errors="backslashreplace") for batch in batches
        )
