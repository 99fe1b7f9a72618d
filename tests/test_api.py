"""The library, and the plugin for the aoc runner."""

import dataclasses
import gc
import io
import shutil
import sys
import threading
from concurrent.futures import ThreadPoolExecutor
from importlib.metadata import entry_points

import oracle
import pytest
from support import COMMAND, EXAMPLE, ROOT, SAMPLE, import_optional, run_process

import origami_sql
from origami_sql import InputError, OrigamiError, RunError, UsageError


def test_solve_returns_a_frozen_solution_and_prints_nothing(capfd):
    solution = origami_sql.solve_text("Title\n" + SAMPLE.read_text())
    assert (solution.part1, solution.part2, solution.dots) == (784, "PAPERSQL", 98)
    with pytest.raises(dataclasses.FrozenInstanceError):
        solution.part1 = 0
    assert capfd.readouterr() == ("", "")


def test_errors_share_a_base_class():
    with pytest.raises(InputError) as caught:
        origami_sql.solve_text("1,2\n3\n")
    assert caught.value.line == 2
    with pytest.raises(UsageError):
        origami_sql.solve(EXAMPLE, strategy="quick")
    with pytest.raises(RunError, match="--memory-limit"):
        origami_sql.solve(EXAMPLE, memory_limit="10KB")
    assert all(issubclass(e, OrigamiError) for e in (InputError, RunError, UsageError))


def test_solve_is_thread_safe():
    before = threading.active_count()
    texts = [
        oracle.format_puzzle([(x, 0) for x in range(n)], [("y", 1)])
        for n in range(1, 17)
    ]
    with ThreadPoolExecutor(4) as pool:
        counts = [s.part1 for s in pool.map(origami_sql.solve_text, texts)]
    assert counts == list(range(1, 17))
    assert threading.active_count() == before


def test_library_keeps_the_import_mode_and_exports_no_module():
    code = """import sys, origami_sql.checker.compare, origami_sql.export.query
print(sys.get_lazy_imports())
print(all(callable(getattr(origami_sql, name)) for name in origami_sql.__all__))"""
    assert run_process([sys.executable, "-c", code]).stdout == "normal\nTrue\n"


def test_plugin_solves_only_day_13_of_2021():
    [entry] = entry_points(group="adventofcode.user", name="origami-sql")
    solve = entry.load()
    assert solve(year=2021, day=13, data=SAMPLE.read_text()) == (784, "PAPERSQL")
    assert solve(year=2021, day=13, data=EXAMPLE.read_text().strip()) == (17, None)
    assert solve(year=2021, day=14, data="NNCB") == (None, None)
    assert solve(year=2020, day=13, data="939") == (None, None)


@pytest.mark.parametrize(
    "arguments",
    [
        *({"path": value} for value in (42.0, 42, None, "a\0b")),
        *({"folds_file": value} for value in (42.0, "a\0b")),
        *({"db": value} for value in (42.0, "a\0b")),
        *({"threads": value} for value in ("2", 2.5)),
        {"memory_limit": 5},
        {"progress": True},
        {"echo": True},
    ],
    ids=ascii,
)
def test_solve_rejects_arguments_of_the_wrong_type(arguments):
    with pytest.raises(UsageError):
        origami_sql.solve(**{"path": EXAMPLE} | arguments)


def test_solve_rejects_a_boolean_thread_count_by_its_name():
    with pytest.raises(UsageError, match="--threads"):
        origami_sql.solve(EXAMPLE, threads=True)


@pytest.mark.parametrize(
    ("callback", "trigger"),
    [("echo", "CREATE"), ("echo", "AS replaced"), ("progress", "reading")],
)
@pytest.mark.parametrize("error", [OSError(28, "full"), ValueError("bad")], ids=repr)
def test_solve_propagates_the_exception_of_a_callback(
    db_path, callback, trigger, error
):
    calls = []

    def raise_error(text, *_):
        calls.extend([text] * (trigger in text))
        if calls[1:] or (calls and callback == "progress"):
            raise error

    with pytest.raises(type(error)) as caught:
        origami_sql.solve(EXAMPLE, db=db_path, force=True, **{callback: raise_error})
    assert caught.value is error


def test_generate_propagates_the_exception_of_progress():
    def raise_error(label, _):
        if label == "writing":
            raise OSError("of the caller")

    with pytest.raises(OSError, match="of the caller"):
        origami_sql.generate("A", progress=raise_error)


def test_solve_text_rejects_a_non_string():
    with pytest.raises(UsageError, match="string"):
        origami_sql.solve_text(42)


@pytest.mark.parametrize("mode", ["r", "rb"])
def test_solve_reads_an_open_file_and_leaves_it_open(mode):
    with open(EXAMPLE, mode) as file:
        assert origami_sql.solve(file).part1 == 17
        assert not file.closed
    with pytest.raises(InputError, match="closed"):
        origami_sql.solve(file)


@pytest.mark.parametrize(
    ("name", "edit"),
    [("02_fold.sql", "SELEC 1;"), ("03_sheet.sql", "SELECT nothing_like_it;")],
    ids=["syntax", "unknown name"],
)
def test_sql_error_names_its_file(tmp_path, name, edit):
    for directory in ("sql", "origami_sql"):
        shutil.copytree(ROOT / directory, tmp_path / directory)
    with open(tmp_path / "sql" / name, "a") as file:
        file.write(edit)
    result = run_process([*COMMAND, "solve", EXAMPLE], cwd=tmp_path)
    assert result.returncode == 1
    assert result.stderr.startswith(f"error: DuckDB, in sql/{name}: ")


def test_solve_leaves_a_rejected_file_open():
    file = io.BytesIO(b"1,2\n3\n")
    with pytest.raises(InputError):
        origami_sql.solve(file)
    gc.collect()
    assert not file.closed


def test_solve_rejects_text_as_a_path():
    with pytest.raises(InputError, match="solve_text") as caught:
        origami_sql.solve(SAMPLE.read_text())
    assert len(str(caught.value)) < 200


def test_functions_reject_a_data_frame_as_a_path(tmp_path):
    frame = import_optional("pandas").DataFrame({"x": [1, 2], "y": [3, 4]})
    for call in (
        lambda: origami_sql.solve(frame),
        lambda: origami_sql.solve(frame, db=tmp_path / "db"),
        lambda: origami_sql.solve(EXAMPLE, folds_file=frame),
        lambda: origami_sql.check(frame, 17),
        lambda: origami_sql.connect(frame),
    ):
        with pytest.raises(UsageError, match=r"DataFrame\n.*query"):
            call()
