"""No command loses a file, or leaves one behind."""

import io
import os
import resource
import signal
import subprocess
import sys
import threading
from concurrent.futures import ThreadPoolExecutor
from pathlib import Path

import duckdb
import oracle
import pytest
from support import (
    COMMAND,
    DATA,
    EXAMPLE,
    SAMPLE,
    assert_rejected,
    capture_stdout,
    read_directory,
    run_process,
)

from origami_sql import RunError, UsageError, generate, solve
from origami_sql.files import open_atomic_writer, spool_to_file


def test_solve_leaves_no_file(tmp_path):
    env = {**os.environ, "TMPDIR": str(tmp_path)}
    capture_stdout("solve", SAMPLE, cwd=tmp_path, env=env)
    assert read_directory(tmp_path) == {}


def test_solve_replaces_a_database_only_with_force(db_path):
    assert_rejected(db_path.parent, "--force", "solve", SAMPLE, "--db", db_path)
    db_path.chmod(0o600)
    capture_stdout("solve", SAMPLE, "--db", db_path, "--force")
    assert len(capture_stdout("show", db_path).splitlines()) == 14
    assert db_path.stat().st_mode & 0o777 == 0o600


def test_output_never_replaces_an_input(db_path):
    directory, message = db_path.parent, "is the input"
    (path := directory / "input.txt").write_text(EXAMPLE.read_text())
    (link := directory / "link").symlink_to(path)
    assert_rejected(directory, message, "solve", path, "--db", link, "--force")
    assert_rejected(
        directory,
        message,
        "solve",
        EXAMPLE,
        "--folds-file",
        path,
        "--db",
        path,
        "--force",
    )
    with path.open() as stdin:
        assert_rejected(
            directory, message, "solve", "-", "--db", path, "--force", stdin=stdin
        )
    assert_rejected(directory, message, "export", path, "--dialect=sqlite", "-o", link)
    assert_rejected(directory, message, "show", db_path, "--svg", db_path)
    assert_rejected(
        directory, message, "show", EXAMPLE, "--folds-file", path, "--svg", link
    )
    folds = ("--folds-file", path, "--dialect=sqlite")
    assert_rejected(directory, message, "export", EXAMPLE, *folds, "-o", link)


def test_invalid_input_preserves_the_old_file(db_path):
    bad = DATA / "forms/fraction.txt"
    assert_rejected(db_path.parent, "line 5", "solve", bad, "--db", db_path, "--force")
    assert_rejected(
        db_path.parent, "line 5", "export", bad, "--dialect=mysql", "-o", db_path
    )


def test_failed_write_preserves_the_old_file(db_path):
    def limit_file_size():  # Writes then fail as they do on a full disk.
        resource.setrlimit(resource.RLIMIT_FSIZE, (9000, 9000))

    for args in (
        ["solve", EXAMPLE, "--force", "--db"],
        ["export", EXAMPLE, "--dialect=mysql", "-o"],
    ):
        assert_rejected(
            db_path.parent, "too large", *args, db_path, preexec_fn=limit_file_size
        )


def test_solve_reports_a_failed_temporary_write(tmp_path):
    def limit_file_size():
        resource.setrlimit(resource.RLIMIT_FSIZE, (1000, 1000))

    message = "cannot write temporary files"
    assert_rejected(tmp_path, message, "solve", SAMPLE, preexec_fn=limit_file_size)


@pytest.mark.parametrize(
    ("stop", "status"),
    [(signal.SIGINT, 130), (signal.SIGTERM, 143), (signal.SIGKILL, -9)],
    ids=["Ctrl-C", "terminated", "killed"],
)
def test_interrupted_run_preserves_the_old_file(
    db_path, tmp_path_factory, stop, status
):
    before, scratch = read_directory(db_path.parent), tmp_path_factory.mktemp("scratch")
    with subprocess.Popen(
        [*COMMAND, "solve", "-", "--db", db_path, "--force", "--echo"],
        stdin=subprocess.PIPE,
        stderr=subprocess.PIPE,
        text=True,
        env={**os.environ, "TMPDIR": str(scratch)},
        preexec_fn=lambda: signal.signal(signal.SIGINT, signal.SIG_DFL),
    ) as process:
        process.stdin.write(oracle.format_puzzle([(1, 1)], [("x", 5)] * 1000))
        process.stdin.close()
        assert any("UPDATE paper" in line for line in process.stderr)
        process.send_signal(stop)
        assert "Traceback" not in process.stderr.read()
    assert process.returncode == status
    assert read_directory(db_path.parent) == before
    assert stop == signal.SIGKILL or read_directory(scratch) == {}


def test_commands_reject_a_locked_file(db_path):
    code = "import duckdb, sys; db = duckdb.connect(sys.argv[1]); print(); input()"
    pipes = {"stdin": subprocess.PIPE, "stdout": subprocess.PIPE}
    with subprocess.Popen([sys.executable, "-uc", code, db_path], **pipes) as holder:
        holder.stdout.readline()
        assert_rejected(db_path.parent, "locked", "show", db_path)
        assert_rejected(
            db_path.parent, "locked", "solve", SAMPLE, "--db", db_path, "--force"
        )
        holder.communicate(b"\n")


def test_solve_removes_a_stale_wal_only_with_force(db_path):
    with duckdb.connect(db_path) as db:
        db.execute("PRAGMA disable_checkpoint_on_shutdown; DROP TABLE steps")
    log = Path(f"{db_path}.wal")
    assert log.exists()
    db_path.unlink()
    assert_rejected(
        db_path.parent, ".wal already exists", "solve", EXAMPLE, "--db", db_path
    )
    solve(EXAMPLE, db=db_path, force=True)
    assert not log.exists()
    assert len(capture_stdout("show", db_path).splitlines()) == 4


def test_show_rejects_an_unreadable_database(db_path):
    directory = db_path.parent
    duckdb.connect(directory / "other.duckdb").close()
    (directory / "a.csv").write_text("1,2\n")
    (directory / "cut.duckdb").write_bytes(db_path.read_bytes()[:5000])
    with duckdb.connect(db_path) as db:
        db.execute("UPDATE origami_format SET version = 2")
    assert_rejected(directory, "Upgrade", "show", db_path)
    assert_rejected(directory, "not a database of", "show", directory / "other.duckdb")
    assert_rejected(directory, "no folds", "trace", directory / "a.csv", "1,2")
    assert_rejected(directory, "cannot be opened", "show", directory / "cut.duckdb")
    assert_rejected(directory, "no such file", "show", directory / "none")


@pytest.mark.parametrize("name", ["it's [1]?.csv", "folds.duckdb", "memory", "день"])
def test_solve_accepts_any_database_name(tmp_path, name):
    solve(EXAMPLE, db=tmp_path / name)
    assert "merges" in capture_stdout("trace", tmp_path / name, "8,10")


def test_solve_rejects_an_invalid_database_path(tmp_path):
    for path, message in ((tmp_path, "not a regular"), (tmp_path / "a/b", "directory")):
        with pytest.raises(RunError, match=message):
            solve(EXAMPLE, db=path, force=True)


@pytest.mark.parametrize("spelling", ["{}/", "{}/.", "nodir/../{}", "link"])
def test_output_rejects_every_alias_of_the_input(db_path, spelling):
    (directory := db_path.parent).joinpath("p.txt").write_text(EXAMPLE.read_text())
    for name, args in (
        ("p.txt", ["export", "p.txt", "--dialect=sqlite", "-o"]),
        ("p.txt", ["solve", "p.txt", "--force", "--db"]),
        (db_path.name, ["show", db_path.name, "--svg"]),
    ):
        (directory / "link").unlink(missing_ok=True)
        os.symlink(f"nodir/../{name}", directory / "link")
        assert_rejected(
            directory, "error: ", *args, spelling.format(name), cwd=directory
        )


@pytest.mark.parametrize(
    ("name", "number"), [("/dev/stdout", 1), ("/dev/stderr", 2), ("log", 1)]
)
def test_output_to_a_standard_stream_is_appended(tmp_path, name, number):
    (log := tmp_path / "log").write_text("BEFORE\n")
    line = f'{{ "$@" -o {name}; echo AFTER >&{number}; }} {number}>> log'
    run_process(
        ["bash", "-c", line, "-", *COMMAND, "generate", "PAPERSQL"], cwd=tmp_path
    )
    assert log.read_text() == f"BEFORE\n{generate('PAPERSQL')}AFTER\n"


@pytest.mark.parametrize(
    ("name", "redirection"), [("log", "9<>"), ("/dev/fd/9", "9>>")]
)
def test_output_rejects_a_file_open_in_the_shell(tmp_path, name, redirection):
    (log := tmp_path / "log").write_text(before := "BEFORE\n" * 2000)
    argv = [
        "bash",
        "-c",
        f'"$@" -o {name} {redirection} log',
        "-",
        *COMMAND,
        "generate",
        "B",
    ]
    result = run_process(argv, cwd=tmp_path)
    assert (result.returncode, log.read_text()) == (1, before)
    assert "open for writing, as descriptor 9" in result.stderr


def test_only_one_concurrent_run_creates_the_file(tmp_path, monkeypatch):
    barrier, fsync = threading.Barrier(2), os.fsync

    # Both have passed every check, and neither has a file.
    def wait_and_fsync(descriptor):
        barrier.wait(60)
        fsync(descriptor)

    monkeypatch.setattr(os, "fsync", wait_and_fsync)
    with ThreadPoolExecutor(2) as pool:
        runs = [pool.submit(solve, p, db=tmp_path / "db") for p in (EXAMPLE, SAMPLE)]
    [winner] = [run.result() for run in runs if not run.exception()]
    [loser] = [run.exception() for run in runs if run.exception()]
    assert isinstance(loser, RunError)
    assert "exists" in str(loser)
    with duckdb.connect(tmp_path / "db") as db:
        assert db.execute("SELECT part1 FROM answer").fetchall() == [(winner.part1,)]


@pytest.mark.parametrize("read_only", [False, True], ids=["writing", "reading"])
@pytest.mark.parametrize(
    "when", ["", "AS compact_db"], ids=["before", "during the run"]
)
def test_solve_rejects_a_database_open_in_this_process(db_path, read_only, when):
    before, connections = read_directory(db_path.parent), []

    def open_connection(statement=""):
        if not connections and when in statement:
            connections.append(duckdb.connect(db_path, read_only=read_only))

    open_connection()
    with pytest.raises(RunError, match="locked"):
        solve(SAMPLE, db=db_path, force=True, echo=open_connection)
    connections[0].close()
    assert read_directory(db_path.parent) == before


def test_output_rejects_a_read_only_file(db_path):
    db_path.chmod(0o444)
    assert_rejected(db_path.parent, "read-only", "generate", "A", "-o", db_path)
    assert_rejected(
        db_path.parent, "read-only", "solve", SAMPLE, "--force", "--db", db_path
    )


def test_output_rejects_a_directory_name(tmp_path):
    assert_rejected(
        tmp_path, "not a regular file", "generate", "A", "-o", f"{tmp_path}/new/"
    )


def test_solve_rejects_memory_as_a_database_name(tmp_path, monkeypatch):
    monkeypatch.chdir(tmp_path)
    with pytest.raises(UsageError, match=":memory:"):
        solve(EXAMPLE, db=":memory:")
    assert read_directory(tmp_path) == {}


def test_check_accepts_glob_characters_in_tmpdir(tmp_path):
    (directory := tmp_path / "t[1]").mkdir()
    env = {**os.environ, "TMPDIR": str(directory)}
    assert "Right" in capture_stdout(
        "check", EXAMPLE, DATA / "tables/dots.csv", env=env
    )


def test_solve_rejects_a_tmpdir_that_is_not_utf8(tmp_path):
    (directory := tmp_path / "caf\udce9").mkdir()
    env = {**os.environ, "TMPDIR": str(directory)}
    assert_rejected(directory, "TMPDIR", "solve", EXAMPLE, env=env)


def test_solve_preserves_a_file_created_during_the_run(tmp_path):
    def create_wal(statement):
        if "AS compact_db" in statement:
            (tmp_path / "db.wal").write_text("mine")

    with pytest.raises(RunError, match="already exists"):
        solve(EXAMPLE, db=tmp_path / "db", echo=create_wal)
    assert read_directory(tmp_path) == {"db.wal": b"mine"}


def test_failed_replace_restores_the_wal(db_path, monkeypatch):
    def raise_permission_error(*_):
        raise PermissionError(13, "Permission denied")

    Path(f"{db_path}.wal").write_text("unsaved work")
    monkeypatch.setattr(Path, "replace", raise_permission_error)
    before = read_directory(db_path.parent)
    with (
        pytest.raises(PermissionError),
        open_atomic_writer(db_path, wal=Path(f"{db_path}.wal")),
    ):
        pass
    assert read_directory(db_path.parent) == before


def test_atomic_writer_uses_the_target_directory(tmp_path):
    """On Windows it takes its permissions from its directory."""
    with open_atomic_writer(tmp_path / "new") as out:
        assert Path(out.name).parent == tmp_path


def test_reader_handles_descriptors_that_share_an_offset(monkeypatch):
    """So it is with /dev/stdin on macOS, where opening it is a dup."""
    with EXAMPLE.open("rb") as first:

        def open_duplicate(file, *args, real=open, **options):
            same = isinstance(file, str | Path) and Path(file) == EXAMPLE
            return real(os.dup(first.fileno()) if same else file, *args, **options)

        monkeypatch.setattr("io.open", open_duplicate)
        monkeypatch.setattr("builtins.open", open_duplicate)
        assert capture_stdout("show", EXAMPLE).splitlines()[1].split()[1] == "18"


def test_spool_to_file_closes_the_file_on_failure(monkeypatch):
    file = io.BytesIO()
    monkeypatch.setattr("tempfile.TemporaryFile", lambda: file)
    with pytest.raises(TypeError):
        spool_to_file(["no bytes"], None)
    assert file.closed


def test_solve_finds_the_wal_of_a_name_with_a_question_mark(tmp_path):
    solve(EXAMPLE, db=(db_path := tmp_path / "a?b.duckdb"))
    with duckdb.connect(db_path) as db:
        db.execute("PRAGMA disable_checkpoint_on_shutdown; DROP TABLE steps")
    db_path.unlink()
    assert_rejected(
        tmp_path, "b.duckdb already exists", "solve", EXAMPLE, "--db", db_path
    )
    solve(EXAMPLE, db=db_path, force=True)
    assert [*read_directory(tmp_path)] == [db_path.name]
    (tmp_path / "why?").mkdir()
    solve(EXAMPLE, db=tmp_path / "why?/db")
    assert len(capture_stdout("show", tmp_path / "why?/db").splitlines()) == 4
