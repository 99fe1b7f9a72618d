"""The output of `show` and `trace`, for a database file or a puzzle."""

import pytest
from support import (
    DATA,
    EXAMPLE,
    SQUARE,
    capture_stdout,
    run_cli,
)

from origami_sql import solve_text

PICTURES = [
    "...#..#..#. ....#...... ........... #.......... ...#....#.# ........... "
    "........... ........... ........... ........... .#....#.##. ....#...... "
    "......#...# #.......... #.#........",
    "#.##..#..#. #...#...... ......#...# #...#...... .#.#..#.### ........... "
    "...........",
    " ".join(SQUARE),
]


def test_show_lists_the_steps(db_path):
    assert capture_stdout("show", db_path) == (
        "step  axis  crease  dots  moved  merged  width  height\n"
        "   0                  18      0       0     11      15\n"
        "   1     y       7    17     10       1     11       7\n"
        "   2     x       5    16      8       1      5       7\n"
    )


@pytest.mark.parametrize("step", range(3))
def test_show_draws_a_step_without_changing_the_file(db_path, step):
    before = db_path.read_bytes()
    assert (
        capture_stdout("show", db_path, "--step", step).split()
        == PICTURES[step].split()
    )
    assert db_path.read_bytes() == before


def test_trace_lists_moves_and_merges(db_path):
    assert capture_stdout("trace", db_path, "8,10") == (
        "step  fold  x   y  layers                 event\n"
        "   0        8  10       1\n"
        "   1   y=7  8   4       2  moves, merges with 1\n"
        "   2   x=5  2   4       2                 moves\n"
    )


@pytest.mark.parametrize(
    ("args", "status", "message"),
    [
        (["trace", "5,5"], 1, "no dot at 5,5"),
        (["trace", "five"], 2, "a dot like 6,10"),
        (["trace", "1e" + "9" * 5000 + ",1"], 2, "a dot like 6,10"),
        (["show", "--step=3"], 1, "from 0 to 2"),
    ],
)
def test_show_and_trace_reject_a_missing_dot_or_step(db_path, args, status, message):
    result = run_cli(args[0], db_path, *args[1:])
    assert (result.returncode, result.stdout) == (status, "")
    assert message in result.stderr


def test_show_warns_about_a_cropped_grid(tmp_path):
    solve_text("5000,7\n5002,8\nfold along y=99", db=tmp_path / "db")
    result = run_cli("show", tmp_path / "db", "--step=0")
    assert result.stdout == "#..\n..#\n"
    assert "corner is 5000,7" in result.stderr


@pytest.mark.parametrize(
    "args", ["show", "show --step=1", "show --svg=-", "trace 8,10"]
)
def test_show_prints_the_same_for_a_puzzle_and_its_database_file(db_path, args):
    command, *rest = args.split()
    shown = capture_stdout(command, db_path, *rest)
    assert capture_stdout(command, "-", *rest, input=EXAMPLE.read_text()) == shown
    tables = [DATA / "tables/dots-r.csv", "--folds-file", DATA / "tables/folds.csv"]
    assert capture_stdout(command, *tables, *rest) == shown


def test_trace_from_a_later_step_lists_the_input_dots(db_path):
    assert capture_stdout("trace", db_path, "2,4", "--step=2") == (
        "step  fold  x  y  layers  event\n"
        "   2   x=5  2  4       2\n"
        "\nThe input dots that lie there at step 2:\n8,4\n8,10\n"
    )
    overhang = DATA / "edges/flap-overhangs.txt"
    assert capture_stdout("trace", overhang, "-3,0", "--step=1").endswith(":\n7,0\n")
    assert (
        "step 2 has no dot at 8,10"
        in run_cli("trace", db_path, "8,10", "--step=2").stderr
    )
    assert "dots_" not in run_cli("trace", db_path, "1,1").stderr
