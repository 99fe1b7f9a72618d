"""A DuckDB file that the caller has open keeps its lock."""

import sys
from concurrent.futures import ThreadPoolExecutor
from contextlib import suppress

import duckdb
import pytest
from support import EXAMPLE, run_process

from origami_sql import OrigamiError, RunError, check, connect, solve, svg

CALLS = {
    "svg": svg,
    "connect": lambda path: connect(path).close(),
    "check": lambda path: check(path, 17),
    "solve": solve,
    "as mine": lambda path: check(EXAMPLE, path),
    "as the folds": lambda path: solve(EXAMPLE, folds_file=path),
    "in a directory": lambda path: solve(path.parent),
    "as db": lambda path: solve(EXAMPLE, db=path, force=True),
}


def is_locked(path):
    code = "import fcntl, sys; fcntl.lockf(open(sys.argv[1], 'a'), 6)"  # EX | NB
    return "BlockingIOError" in run_process([sys.executable, "-c", code, path]).stderr


@pytest.mark.parametrize("read_only", [False, True], ids=["writing", "reading"])
@pytest.mark.parametrize("call", CALLS.values(), ids=CALLS)
def test_functions_preserve_the_lock_of_the_caller(db_path, call, read_only):
    with duckdb.connect(db_path, read_only=read_only):
        with suppress(OrigamiError):
            call(db_path)
        assert is_locked(db_path)
    assert not is_locked(db_path)


def test_svg_rejects_a_file_open_for_writing(db_path):
    with duckdb.connect(db_path), pytest.raises(RunError, match="this program has it"):
        svg(db_path)


def test_functions_read_an_open_file_with_its_wal(db_path):
    with duckdb.connect(db_path) as db:
        db.execute("PRAGMA disable_checkpoint_on_shutdown; CREATE TABLE a AS SELECT 7")
    picture = svg(db_path)
    with duckdb.connect(db_path, read_only=True), connect(db_path) as db:
        assert svg(db_path) == picture
        assert db.execute("FROM a").fetchall() == [(7,)]


def test_svg_shares_a_database_file_between_threads(db_path):
    with ThreadPoolExecutor(4) as pool:
        assert set(pool.map(svg, [db_path] * 16)) == {svg(db_path)}
