"""DuckDB gets the caller's settings, and stops when told."""

import io
import time

import pytest
from support import EXAMPLE, capture_stdout

from origami_sql.engine.loader import load_puzzle
from origami_sql.engine.session import Session, open_session


def test_session_applies_its_settings():
    with open_session(threads=5, memory_limit="200MiB") as db:
        db.enable_parallelism()
        names = ("threads", "memory_limit", "temp_directory")
        found = [db.run_scripts(f"SELECT current_setting('{n}')")[0][0] for n in names]
        assert found == [5, "200.0 MiB", str(db.directory / "spill")]
    assert not db.directory.exists()


def test_interrupt_stops_a_running_query():
    def raise_interrupt(*_):
        time.sleep(0.1)
        raise KeyboardInterrupt

    with pytest.raises(KeyboardInterrupt), open_session(progress=raise_interrupt) as db:
        db.run_scripts("SELECT SUM(HASH(range)) FROM RANGE(1000000000000000)")
    assert not db.directory.exists()


@pytest.mark.parametrize(
    "command", [("solve", EXAMPLE), ("generate", "A")], ids=["solve", "generate"]
)
def test_command_passes_its_settings_to_duckdb(monkeypatch, command):
    found, close = [], Session.close
    ask = "SELECT current_setting('threads'), current_setting('memory_limit')"
    monkeypatch.setattr(
        Session, "close", lambda db: (found.extend(db.run_scripts(ask)), close(db))
    )
    capture_stdout(*command, "--threads=5", "--memory-limit=200MiB")
    assert found == [(5, "200.0 MiB")]


def test_large_input_enables_at_least_three_threads():
    with open_session() as db:
        load_puzzle(db, io.StringIO("1,2\n" * 50_001 + "x=5"), None)
        assert db.run_scripts("SELECT current_setting('threads') >= 3") == [(True,)]
