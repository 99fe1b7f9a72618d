"""The DuckDB session: its settings, statements and interrupts."""

import weakref
from collections.abc import Iterator
from concurrent.futures import Future, ThreadPoolExecutor, wait
from contextlib import ExitStack, closing, contextmanager
from functools import cache
from pathlib import Path
from types import SimpleNamespace
from typing import Any

lazy import duckdb  # It is slow to import, and --help does not need it.

from ..errors import RunError, UsageError, escape_text, quote_excerpt
from ..files import create_temporary_directory
from ..model import EchoCallback, ProgressCallback

Rows = list[tuple[Any, ...]]


@contextmanager
def open_session(
    threads: int | None = None,
    memory_limit: str | None = None,
    echo: EchoCallback | None = None,
    progress: ProgressCallback | None = None,
) -> Iterator[Session]:
    """Yield an empty in-memory database that spills into its own temporary directory.
    `echo` is called with each statement."""
    if isinstance(threads, bool) or threads not in (None, *range(1, 1025)):
        raise UsageError(f"--threads takes an integer from 1 to 1024, not {threads!r}")
    if not all(callable(function) for function in (echo, progress) if function):
        raise UsageError("echo and progress must be callable")
    with (
        create_temporary_directory() as directory,
        closing(Session(directory, threads, memory_limit, echo, progress)) as db,
    ):
        yield db


class Session:
    """Runs statements in a worker thread, so that the caller's thread can read input,
    report progress and receive Ctrl-C."""

    def __init__(
        self,
        directory: Path,
        threads: int | None,
        memory_limit: str | None,
        echo: EchoCallback | None,
        progress: ProgressCallback | None,
    ) -> None:
        config: dict[str, Any] = {
            "autoinstall_known_extensions": False,
            "autoload_known_extensions": False,
            "preserve_insertion_order": False,
            "python_enable_replacements": False,
            "storage_compatibility_version": "v1.0.0",
            "temp_directory": str(directory / "spill"),
            "threads": 1,  # More threads slow a small puzzle down.
        }
        settings = {"threads": threads, "memory_limit": memory_limit}
        self._user_settings: dict[str, Any] = {
            k: escape_text(v) for k, v in settings.items() if v is not None
        }
        try:
            self._connection = duckdb.connect(config=config | self._user_settings)
        except duckdb.Error as error:
            raise UsageError(
                "--memory-limit takes a size like 200MB or 4GB, "
                f"not {quote_excerpt(str(memory_limit))}"
            ) from error
        self.directory = directory
        self.exit_stack = ExitStack()
        self._echo, self.progress = echo, progress
        self._min_threads = 0
        self._extract_statements = cache(self._connection.extract_statements)
        self._worker = ThreadPoolExecutor(max_workers=1)
        self._future: Future[Rows] = self._worker.submit(list)
        if progress:
            self._connection.execute(
                "SET enable_progress_bar_print = false; SET enable_progress_bar = true;"
                "SET progress_bar_time = 0"
            )

    def enable_parallelism(self, min_threads: int = 3) -> None:
        """Use one thread per core and at least `min_threads`, unless the user chose a
        thread count. With fewer than three threads DuckDB deduplicates in one hash
        table, which takes twice as long as partitioned ones, even on two cores."""
        if "threads" not in self._user_settings and min_threads != self._min_threads:
            [(cores,)] = self.run_scripts(
                "RESET threads; SELECT CURRENT_SETTING('threads');"
            )
            self.run_scripts(f"SET threads = {max(min_threads, cores)};")
            self._min_threads = min_threads

    def run_scripts(self, *scripts: str, progress_label: str = "working") -> Rows:
        """Run `scripts`, and return the rows of the last statement."""
        statements = [
            (sql, statement) for sql in scripts for statement in self._split_script(sql)
        ]
        rows: Rows = []
        for done_count, (sql, statement) in enumerate(statements):
            self._submit_statement(sql, statement)
            while not wait([self._future], timeout=0.1).done:
                self._report_progress(progress_label, done_count, len(statements))
            self._report_progress(progress_label, done_count, len(statements))
            rows = self.wait_for_rows()
        return rows

    def fetch_rows(self, *scripts: str, progress_label: str = "working") -> list[Any]:
        """Run `scripts`, and return the last rows with their columns as attributes."""
        rows = self.run_scripts(*scripts, progress_label=progress_label)
        names = [name for name, *_ in self._connection.description]
        return [SimpleNamespace(zip(names, row, strict=True)) for row in rows]

    def start_statement(self, sql: str) -> None:
        """Start the statement `sql`. Call `wait_for_rows` before the next one."""
        self._submit_statement(sql, *self._split_script(sql))

    def wait_for_rows(self) -> Rows:
        return self._future.result()

    def create_connection(self, sql: str) -> duckdb.DuckDBPyConnection:
        """Run `sql` in a new database that outlives this session. It has the user's
        settings, installs no extension, and spills into a private directory."""
        cleanup = ExitStack()
        config: dict[str, Any] = {
            "autoinstall_known_extensions": False,
            "temp_directory": str(cleanup.enter_context(create_temporary_directory())),
        }
        with self._translate_errors(sql):
            connection = duckdb.connect(config=config | self._user_settings)
            weakref.finalize(connection, cleanup.close)
            return connection.execute(sql)

    def close(self) -> None:
        while not self._future.done():
            self._connection.interrupt()
            wait([self._future], timeout=0.02)
        with self.exit_stack:
            self._worker.shutdown()
            self._connection.close()

    def _split_script(self, sql: str) -> list[Any]:
        with self._translate_errors(sql):
            return self._extract_statements(sql)

    def _submit_statement(self, sql: str, statement: Any) -> None:
        def execute_statement() -> Rows:
            with self._translate_errors(sql):
                return self._connection.execute(statement).fetchall()

        if self._echo:
            self._echo(statement.query.strip().removesuffix(";") + ";")
        self._future = self._worker.submit(execute_statement)

    @contextmanager
    def _translate_errors(self, sql: str) -> Iterator[None]:
        """Raise a DuckDB error as a RunError that names the file of `sql`."""
        try:
            yield
        except duckdb.Error as error:
            cause = escape_text(str(error).partition("\n")[0])
            if "Out of Memory" in cause and "memory_limit" in self._user_settings:
                cause += "\nRaise --memory-limit, or lower --threads."
            location = f", in {file}" if (file := getattr(sql, "file", None)) else ""
            raise RunError(f"DuckDB{location}: {cause}") from error

    def _report_progress(
        self, progress_label: str, done_count: int, total_count: int
    ) -> None:
        if self.progress:
            percent = 100 if self._future.done() else self._connection.query_progress()
            self.progress(
                progress_label, (done_count + max(percent, 0) / 100) / total_count
            )
