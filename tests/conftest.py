import gc
from contextlib import ExitStack
from functools import cache

import engines
import oracle
import pytest
import shared_database
from hypothesis import HealthCheck, settings
from support import EXAMPLE

import origami_sql

settings.register_profile(
    "seeded",
    derandomize=True,
    database=None,
    deadline=None,
    max_examples=25,
    suppress_health_check=[HealthCheck.too_slow],
)
settings.load_profile("seeded")


def pytest_collection_finish():
    gc.freeze()  # Otherwise each garbage collection scans all the cases.


@pytest.fixture(scope="module")
def shared_session():
    with shared_database.share_database():
        yield


@pytest.fixture(scope="session")
def db_bytes(tmp_path_factory):
    path = tmp_path_factory.mktemp("database") / "paper.duckdb"
    origami_sql.solve(EXAMPLE, db=path)
    return path.read_bytes()


@pytest.fixture
def db_path(tmp_path, db_bytes):
    """The example's steps in a DuckDB file."""
    (tmp_path / "paper.duckdb").write_bytes(db_bytes)
    return tmp_path / "paper.duckdb"


@pytest.fixture(scope="session")
def engine_factory():
    """Starts each engine at most once."""
    with ExitStack() as stack:
        yield cache(lambda dialect: stack.enter_context(engines.start_engine(dialect)))


@pytest.fixture
def engine(request, engine_factory):
    """An empty database on the engine that the test's parameter names."""
    engine = engine_factory(request.param)
    engine.reset_database()
    return engine


@pytest.fixture(scope="session")
def example_puzzle():
    """The example's dots and folds."""
    dots, folds = oracle.parse_puzzle(EXAMPLE.read_text())
    return sorted(dots), folds
