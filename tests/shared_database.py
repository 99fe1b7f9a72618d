"""Opening DuckDB and folding the sample take longer than most tests. So tests with many
cases share a database, and the others run end to end."""

import atexit
from contextlib import ExitStack, contextmanager
from functools import cache
from pathlib import Path
from unittest.mock import patch

from origami_sql.checker import compare, verdict
from origami_sql.checker.reference_solution import ReferenceSolution
from origami_sql.engine.loader import load_puzzle
from origami_sql.engine.quoting import format_variables
from origami_sql.engine.session import open_session
from origami_sql.engine.templates import load_script

_EXIT_STACK = ExitStack()
atexit.register(_EXIT_STACK.close)
# Replaces check/simulate_faulty_folds.sql, which has run once for all steps.
_CACHED_FAULTY_FOLDS = """DROP TABLE faulty_trails; CREATE VIEW faulty_trails AS
FROM cached_trails WHERE step <= GETVARIABLE('max_step');"""


@cache
def _open_database():
    return _EXIT_STACK.enter_context(open_session(threads=1))


@contextmanager
def borrow_session(*settings, **keywords):
    """As `open_session`, but without settings it yields an empty schema of a shared
    database."""
    if any((*settings, *keywords.values())):
        with open_session(*settings, **keywords) as db:
            yield db
        return
    _open_database().run_scripts("CREATE SCHEMA test; SET schema = 'test';")
    try:
        yield _open_database()
    finally:
        _open_database().run_scripts("SET schema = 'main'; DROP SCHEMA test CASCADE;")


@contextmanager
def share_database():
    """Have `solve`, `generate` and `export` borrow their database."""
    with ExitStack() as stack:
        for module in ("actions.solve", "actions.generate", "export.script"):
            stack.enter_context(
                patch(f"origami_sql.{module}.open_session", borrow_session)
            )
        yield


@cache
def get_reference():
    """Return the sample, folded by the reference solver and by all faulty solvers."""
    db = _EXIT_STACK.enter_context(open_session(threads=1))
    reference = ReferenceSolution(
        db, load_puzzle(db, Path(__file__).parent / "data/sample.txt", None)
    )
    reference.fold_to_step(reference.last_step)
    assert reference.part2.letters == "PAPERSQL"
    db.run_scripts(
        "CREATE SCHEMA scratch; SET search_path = 'scratch,main';",
        format_variables(max_step=reference.last_step),
        *map(load_script, ("check/mistakes", "check/simulate_faulty_folds")),
        "CREATE TABLE main.cached_trails AS FROM faulty_trails ORDER BY step, solver;",
        "RESET search_path;",
    )
    return reference


def check_sample(submission, step=None):
    """Return the verdict on `submission` for the sample, and roll its tables back."""

    def load_cached_script(name):
        return (
            _CACHED_FAULTY_FOLDS
            if name == "check/simulate_faulty_folds"
            else load_script(name)
        )

    get_reference().db.run_scripts("BEGIN;")
    try:
        with patch.object(compare, "load_script", load_cached_script):
            return verdict.build_verdict(submission, step, get_reference())
    finally:
        get_reference().db.run_scripts("ROLLBACK;")
