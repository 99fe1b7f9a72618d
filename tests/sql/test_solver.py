"""Given these rows, each of the solver's files leaves those."""

import duckdb
import pytest
from support import ROOT


def create_database(*files, **tables):
    """The schema and some rows, after running the numbered files."""
    db = duckdb.connect()
    db.execute((ROOT / "sql/01_schema.sql").read_text())
    db.execute("CREATE TABLE dots_0 (x BIGINT, y BIGINT)")
    tables.setdefault("dots_0", tables.get("paper"))
    for name, values in tables.items():
        if values:
            db.execute(f"INSERT INTO {name} VALUES {', '.join(map(str, values))}")
    for number in files:
        run_file(db, number)
    return db


def run_file(db, number):
    [path] = ROOT.glob(f"sql/0{number}_*.sql")
    return db.execute(path.read_text()).fetchall()


def fetch_rows(db, table, columns="*"):
    return db.execute(f"SELECT {columns} FROM {table} ORDER BY ALL").fetchall()


def test_schema_creates_the_tables():
    db = create_database(paper=[(10**18, 0)], folds=[(1, "x", 10**18)])
    assert fetch_rows(db, "paper") == [(10**18, 0)]
    assert fetch_rows(db, "ruler") == [(n,) for n in range(2000)]
    with pytest.raises(duckdb.ConstraintException):
        db.execute("INSERT INTO paper VALUES (1, NULL)")


@pytest.mark.parametrize(
    ("paper", "fold", "expected", "on_crease"),
    [
        ([(0, 9), (4, 9), (3, 2)], ("x", 2), [(0, 9), (1, 2)], False),
        ([(9, 0), (9, 4), (2, 3)], ("y", 2), [(2, 1), (9, 0)], False),
        ([(7, 0)], ("x", 2), [(-3, 0)], False),
        ([(2, 0)], ("x", 2), [(2, 0)], True),
        ([(10**18, 0)], ("x", 0), [(-(10**18), 0)], False),
    ],
)
def test_fold_reflects_and_merges(paper, fold, expected, on_crease):
    db = create_database(2, paper=paper, folds=[(1, *fold)])
    assert fetch_rows(db, "paper") == expected
    assert fetch_rows(db, "folds_made") == [(1, on_crease)]


def test_fold_applies_the_folds_in_order_and_then_stops():
    db = create_database(paper=[(9, 0)], folds=[(2, "x", 2), (1, "x", 6)])
    for x in (3, 1, 1):
        run_file(db, 2)
        assert fetch_rows(db, "paper") == [(x, 0)]
    assert fetch_rows(db, "folds_made", "step") == [(1,), (2,)]


@pytest.mark.parametrize(
    ("paper", "made", "expected"),
    [
        ([(1, 1)], [], (0, 0, 10, 4)),
        ([(1, 1)], [(1, False)], (0, 0, 5, 4)),
        ([(-3, -1)], [(1, False)], (-3, -1, 8, 5)),
        ([(5, 1)], [(1, True)], (0, 0, 6, 4)),
    ],
)
def test_sheet_has_the_expected_bounds(paper, made, expected):
    db = create_database(
        3, paper=paper, dots_0=[(9, 3)], folds=[(1, "x", 5)], folds_made=made
    )
    assert fetch_rows(db, "sheet", "left_x, top_y, width, height") == [expected]


def test_strokes_join_into_the_grid():
    db = create_database(3, 6, paper=[(0, 0), (3, 0), (1, 2)])
    assert fetch_rows(db, "strokes", "y, x, blanks, mark") == [
        *((0, 0, 0, "#"), (0, 3, 2, "#"), (0, 4, 0, "")),
        (1, 4, 4, ""),
        *((2, 1, 1, "#"), (2, 4, 2, "")),
    ]
    assert run_file(db, 9) == [("#..#",), ("....",), (".#..",)]


@pytest.mark.parametrize(
    ("paper", "frame"),
    [
        ([(1999, 1999)], [(0, 0, 0, 2000, 2000)]),
        ([(1, 3), (2000, 3)], [(1, 1, 3, 2000, 1)]),
        ([(0, 0), (0, 2000)], []),
    ],
)
def test_frame_crops_or_omits_a_large_sheet(paper, frame):
    assert fetch_rows(create_database(3, 6, paper=paper), "frame") == frame


def test_count_returns_the_size_of_dots_1():
    db = create_database(paper=[(0, 0)])
    db.execute("CREATE TABLE dots_1 AS FROM (VALUES (0, 1), (1, 0)) AS dots (x, y)")
    assert run_file(db, 7) == [(2,)]
