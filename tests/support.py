"""Data, strategies and helpers that the tests share."""

import csv
import io
import json
import os
import re
import subprocess
import sys
from contextlib import chdir, redirect_stderr, redirect_stdout
from importlib import import_module
from importlib.util import find_spec
from pathlib import Path
from unittest.mock import patch

import oracle
import pytest
from hypothesis import strategies as st
from shared_database import borrow_session, share_database

from origami_sql import InputError, solve
from origami_sql.cli import commands
from origami_sql.engine.loader import load_puzzle
from origami_sql.puzzle.parse_state import ParseState
from origami_sql.puzzle.reader import Reader
from origami_sql.puzzle.source import open_source, read_chunks

ROOT = Path(__file__).parents[1]
DATA = ROOT / "tests/data"
EXAMPLE, SAMPLE = DATA / "example.txt", DATA / "sample.txt"
EDGES = json.loads((DATA / "edges/expected.json").read_text())
SQUARE = ["#####", "#...#", "#...#", "#...#", "#####", ".....", "....."]
COMMAND = [sys.executable, "-m", "origami_sql"]
# The PATH of someone who has activated the environment that runs the tests.
PATH = f"{Path(sys.executable).parent}{os.pathsep}{os.environ['PATH']}"
ALL_ENGINES = bool(os.environ.get("ORIGAMI_ALL_ENGINES"))
slow = pytest.mark.skipif(not ALL_ENGINES, reason="slow; set ORIGAMI_ALL_ENGINES=1")


def require_shared_path(name):
    """Return the path of `name` in ../shared, or skip the test if it is absent."""
    path = ROOT.parent / "shared" / name
    if not path.exists():
        pytest.skip(f"../shared/{name} is not part of the project, and is not here")
    return path


def skip_missing(what):
    """Skip the test because `what` is missing, or fail it under ORIGAMI_ALL_ENGINES."""
    stop = pytest.fail if ALL_ENGINES else pytest.skip
    stop(f"{what} is not installed")


def import_optional(module):
    """Import `module`, which only the dev extra installs."""
    return import_module(module) if find_spec(module) else skip_missing(module)


def run_process(argv, **options):
    options = {"capture_output": True, "text": True, "timeout": 1200, **options}
    return subprocess.run([str(word) for word in argv], **options)


def run_cli_process(*args, **options):
    """Run the command with `args` in a subprocess."""
    return run_process([*COMMAND, *args], **options)


def run_cli(*args, input="", cwd=".", **options):
    """Run the command with `args` in this process, unless `options` need a
    subprocess."""
    if options:
        stdin = {} if "stdin" in options else {"input": input}
        return run_cli_process(*args, cwd=cwd, **stdin, **options)
    stdin, out, err = (
        io.TextIOWrapper(io.BytesIO(data), "utf-8", write_through=True)
        for data in (input.encode(), b"", b"")
    )
    with (
        chdir(cwd),
        patch("sys.stdin", stdin),
        redirect_stdout(out),
        redirect_stderr(err),
    ):
        status = commands.run_command([str(word) for word in args])
    printed = (stream.buffer.getvalue().decode() for stream in (out, err))
    return subprocess.CompletedProcess(args, status, *printed)


def capture_stdout(*args, **options):
    result = run_cli(*args, **options)
    assert result.returncode == 0, result.stderr
    return result.stdout


def extract_fields(solution):
    """Return `solution` in the form of `solve --json`."""
    grid = solution.grid and list(solution.grid)
    return {k: getattr(solution, k) for k in ("part1", "part2", "dots")} | {
        "grid": grid
    }


def generate_integers_near(*centres):
    return st.builds(
        lambda centre, offset: min(max(centre + offset, 0), 10**18),
        st.sampled_from(centres),
        st.integers(-12, 12),
    )


def generate_puzzles(numbers):
    dots = st.lists(st.tuples(numbers, numbers), min_size=1, max_size=30)
    folds = st.lists(st.tuples(st.sampled_from("xy"), numbers), min_size=1, max_size=6)
    return st.tuples(dots, folds).filter(lambda puzzle: not has_totals_row(*puzzle))


def has_totals_row(dots, folds):
    """Return whether the loader must reject one of `dots` as the sums of the others."""
    limits = [2 * dict(reversed(folds)).get(axis, 10**18) for axis in "xy"]
    sums = [sum(values) for values in zip(*dots, strict=True)]
    return len(dots) > 2 and any(
        [2 * x, 2 * y] == sums and x > limits[0] and y > limits[1] for x, y in dots
    )


@st.composite
def generate_messages(draw):
    """Letters anywhere on the sheet, perhaps with a stray dot."""
    text = draw(
        st.text([*oracle.SMALL_FONT, " "], min_size=1, max_size=6).filter(str.strip)
    )
    left, top = (
        draw(generate_integers_near(12, 10**9)),
        draw(generate_integers_near(12, 10**9)),
    )
    stray = draw(
        st.lists(
            st.tuples(generate_integers_near(left), generate_integers_near(top)),
            max_size=1,
        )
    )
    return [*sorted(oracle.render_text(text, left, top)), *stray], [("y", 10**10)]


SMALL = generate_puzzles(st.integers(0, 24))
HUGE = generate_puzzles(
    generate_integers_near(0, 2**29, 2**30, 2**31, 2**32, 5 * 10**17, 10**18)
)


def assert_rejected(directory, message, *args, **options):
    """Assert that the command fails with `message`, and leaves `directory`
    unchanged."""
    before = read_directory(directory)
    result = run_cli(*args, **options)
    assert (result.returncode, result.stdout) == (1, "")
    assert message in result.stderr
    assert "Traceback" not in result.stderr
    assert read_directory(directory) == before


def read_directory(directory):
    return {p.name: p.is_file() and p.read_bytes() for p in directory.iterdir()}


def read_expectations(directory):
    """Return the rows of expected.tsv in `directory`, keyed by their file names."""
    lines = (DATA / directory / "expected.tsv").read_text().splitlines()
    return {
        " ".join(filter(None, [row["file"], row.get("folds_file")])): row
        for row in csv.DictReader(lines, delimiter="\t")
    }


def load_dots_and_folds(source, folds_file=None, **options):
    """Return the dots of `source` as they reach DuckDB, and its folds."""
    with borrow_session() as db:
        folds = load_puzzle(db, source, folds_file, **options).folds
        return sorted(db.run_scripts("FROM paper")), folds


def catch_input_error(source, **options):
    with pytest.raises(InputError) as caught, share_database():
        solve(io.BytesIO(source) if isinstance(source, bytes) else source, **options)
    return caught.value


def parse_bytes(data):
    """Return the dots and folds in `data`, without DuckDB unless it is a table."""
    state, text = ParseState("test", None), ""
    with open_source(source := io.BytesIO(data)) as file:
        reader = Reader(state, read_chunks(source, file))
        for each in reader.read_batches():
            each.validate_numbers("test")
            text += re.sub("(?m)^,\n", "", each.csv_text)
    if reader.table:
        return load_dots_and_folds(
            io.BytesIO(data), require_dots=False, require_folds=False
        )
    return sorted(oracle.parse_puzzle(text)[0]), state.folds
