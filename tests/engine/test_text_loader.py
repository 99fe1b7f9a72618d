"""Large texts, which reach DuckDB in several batches."""

import io
import re
from pathlib import Path

import pytest
from support import catch_input_error

from origami_sql.engine import text_loader
from origami_sql.engine.loader import load_puzzle
from origami_sql.engine.session import open_session

LINES = 6000
SHAPES = ["{},{}\n", "{}, {}\n", '"{}";"{}"\n', "{}.0,{}.0\n", "a,{},{},7\n"]
# A bad line, as the two numbers to write in a file's own shape.
BAD = {
    "no x": ("", 5),
    "no y": (5, ""),
    "x too large": (10**18 + 1, 5),
    "y too large": (5, 10**18 + 1),
    "25 digits": (5, "9" * 25),
    "5,000 digits": ("0" * 5000, 5),
    "a sign": (5, -5),
    "a fraction": ("1.5", 5),
    "a third number": (5, "5,5"),
    "a stray CR": ("1\r5", 6),
    "an underscore": ("1_0", 5),
}


@pytest.fixture
def small_batches(monkeypatch):
    monkeypatch.setattr(text_loader, "_FILE_BYTES", 8000)
    monkeypatch.setattr("origami_sql.puzzle.source._CHUNK_SIZE", 2000)


def make_lines(shape):
    header = "name,x,y,size\n" if shape[0] == "a" else "x,y\n"
    header = header.replace(",", ";") if ";" in shape else header
    return [header, *(shape.format(1000 + n, 1000) for n in range(LINES))]


def find_rejected_line(lines):
    return catch_input_error("".join([*lines, "x=5\n"]).encode()).line


def find_batch_boundary(lines):
    """The number of the line that starts the third batch."""
    sizes = []

    def record_size(sql):
        if found := re.search(r"'(.*dots-.\.csv)'", sql):
            sizes.append(Path(found[1]).read_text().count("\n"))

    with open_session(echo=record_size) as db:
        load_puzzle(db, io.StringIO("".join(lines)), None, require_folds=False)
    assert len(sizes) > 4
    return 2 + sizes[0] + sizes[1]


@pytest.mark.parametrize("kind", BAD)
@pytest.mark.usefixtures("small_batches")
def test_load_text_reports_an_invalid_line_at_any_batch_position(kind):
    lines = make_lines(SHAPES[0])
    for number in (2, 4, (start := find_batch_boundary(lines)) - 1, start, LINES + 1):
        bad = SHAPES[0].format(*BAD[kind])
        assert (
            find_rejected_line([*lines[: number - 1], bad, *lines[number:]]) == number
        )


@pytest.mark.parametrize("shape", SHAPES[1:])
def test_load_text_reports_an_invalid_line_in_any_template(shape):
    lines = make_lines(shape)[:200]
    for kind, numbers in BAD.items():
        if "" not in numbers or ".0" not in shape:  # .0 is a number.
            lines[150] = shape.format(*numbers)
            assert find_rejected_line(lines) == 151, kind


@pytest.mark.parametrize("later", ["oops\n", "5,\n"])
@pytest.mark.parametrize("distance", [1, 500, 1500, 4000])
@pytest.mark.usefixtures("small_batches")
def test_load_text_reports_the_first_of_two_invalid_lines(later, distance):
    lines = make_lines(SHAPES[0])
    lines[999], lines[999 + distance] = f"{10**18 + 1},5\n", later
    assert find_rejected_line(lines) == 1000


@pytest.mark.parametrize("shape", [*SHAPES[:2], "{};{}\n", SHAPES[3]])
def test_load_text_accepts_unusual_valid_lines_inside_a_batch(shape):
    lines = make_lines(shape)[:200]
    odd = [",\n", shape.format("", ""), shape.format(10**18, "0" * 70 + "7")]
    with open_session() as db:
        text = "".join([*lines, odd[0], *lines[1:], odd[1], *lines[1:], odd[2], "x=5"])
        assert load_puzzle(db, io.StringIO(text), None).dot_count == 598 + (
            ".0" in shape
        )
        assert db.run_scripts("SELECT y FROM paper WHERE x > 9999") == [(7,)]


def test_load_text_keeps_all_dots_and_line_numbers_at_full_batch_size():
    lines = 1_000_000  # Three batches.
    dots = "".join(f"{10**17 + n},{10**17}\n" for n in range(1000)) * (lines // 1000)
    with open_session() as db:
        assert load_puzzle(db, io.StringIO(dots + "x=1"), None).dot_count == lines
        assert db.run_scripts("SELECT SUM(x - y) FROM paper") == [(499_500_000,)]
    half = dots[: len(dots) // 2]
    assert find_rejected_line([half, "5,\n", half]) == 500_001
