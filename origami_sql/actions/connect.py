"""Return a puzzle's steps as a DuckDB connection."""

from duckdb import DuckDBPyConnection

from ..engine import database_file
from ..engine.quoting import format_literal
from ..engine.session import open_session
from ..engine.templates import render_template
from ..model import EchoCallback, ProgressCallback, Source


def connect(
    source: Source,
    *,
    folds_file: Source | None = None,
    threads: int | None = None,
    memory_limit: str | None = None,
    echo: EchoCallback | None = None,
    progress: ProgressCallback | None = None,
) -> DuckDBPyConnection:
    """Return an in-memory database with the tables of `solve --db` for `source`, a
    puzzle or a database file. The caller closes it. The keywords are as for `solve`."""
    with open_session(threads, memory_limit, echo, progress) as db:
        database_file.attach_steps(db, source, folds_file)
        path = format_literal(database_file.write_compact_file(db))
        return db.create_connection(render_template("inspect/reopen", path=path))
