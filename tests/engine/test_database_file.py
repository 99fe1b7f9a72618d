"""What `solve --db` stores, and that the files of earlier releases open."""

import gzip
import os
import re
import sys
import tempfile
from collections import Counter
from functools import reduce
from pathlib import Path

import duckdb
import oracle
import pytest
from hypothesis import example, given, settings
from support import (
    DATA,
    EDGES,
    EXAMPLE,
    HUGE,
    ROOT,
    SAMPLE,
    SMALL,
    capture_stdout,
    require_shared_path,
    run_process,
    skip_missing,
)

from origami_sql import connect, solve, solve_text

DEBIAN_PYTHON = "/usr/bin/python3"  # DuckDB 1.1 has no wheel for Python 3.15.
TABLES = (
    "answer dots dots_0 dots_1 dots_2 folds grid layers origami_format steps trails"
)
EVERY_TABLE = [*TABLES.split(), "glyphs", "letters", "sheet", "paper", "ruler"]
EVERY_TABLE += ["glyph_columns", "letter_columns", "frame", "strokes", "grids", "moves"]


def run_query(path, sql):
    with duckdb.connect(path, read_only=True) as db:
        return db.execute(sql).fetchall()


def compute_grid_rows(dots, folds):
    for n, paper in enumerate(oracle.compute_steps(dots, folds)):
        xs, ys = oracle.measure_sheet(dots, folds[:n])
        for y in ys if max(len(xs), len(ys)) <= 2000 else ():
            yield n, y, "".join(".#"[(x, y) in paper] for x in xs)


def check_against_oracle(text, path):
    dots, folds = oracle.parse_puzzle(text)
    solve_text(text, db=path, force=True)
    papers, steps, trails = oracle.compute_steps(dots, folds), [], []
    for n, paper in enumerate(papers):
        fold, before = (folds[n - 1], papers[n - 1]) if n else ((None, None), paper)
        moved = sum(oracle.reflect_dot(dot, fold) != dot for dot in before) if n else 0
        size = map(len, oracle.measure_sheet(dots, folds[:n]))
        steps.append((n, *fold, len(paper), moved, len(before) - len(paper), *size))
        trails += [
            (*d, n, *reduce(oracle.reflect_dot, folds[:n], d)) for d in papers[0]
        ]
    moves = [
        (n, *dot, *moved, moved in papers[n - 1])
        for n, fold in enumerate(folds, 1)
        for dot in papers[n - 1]
        if (moved := oracle.reflect_dot(dot, fold)) != dot
    ]
    answer, rows = oracle.solve_puzzle(dots, folds), oracle.draw_grid(dots, folds) or []
    layers = Counter(trail[3:] for trail in trails if trail[2] == len(folds))
    expected = {
        **{f"dots_{n}": paper for n, paper in enumerate(papers)},
        "dots": [(n, *dot) for n, paper in enumerate(papers) for dot in paper],
        "folds": [(n, *fold) for n, fold in enumerate(folds, 1)],
        "steps": steps,
        "trails": trails,
        "moves": moves,
        "grids": list(compute_grid_rows(dots, folds)),
        "layers": [(*dot, count) for dot, count in layers.items()],
        "answer": [(answer["part1"], answer["part2"], answer["dots"])],
    }
    with duckdb.connect(path, read_only=True) as db:
        for table, expected_rows in expected.items():
            assert Counter(db.execute(f"FROM {table}").fetchall()) == Counter(
                expected_rows
            )
        grid = db.execute("SELECT y, line FROM grid").fetchall()
    assert [line for _, line in grid] == rows
    assert not rows or {y for y, s in grid if "#" in s} == {y for _, y in papers[-1]}


@pytest.mark.parametrize("real", [False, True])
def test_database_file_matches_the_oracle_on_a_full_size_input(real, tmp_path):
    path = require_shared_path("inputs/real/02.txt") if real else SAMPLE
    check_against_oracle(path.read_text(), tmp_path / "steps.duckdb")
    assert (tmp_path / "steps.duckdb").stat().st_size < 10**6


@pytest.mark.parametrize("name", EDGES)
def test_database_file_matches_the_oracle_on_edge_cases(name, tmp_path):
    check_against_oracle((DATA / "edges" / name).read_text(), tmp_path / "db")


@settings(max_examples=12)
@given(SMALL | HUGE)
@example(([(0, 0), (0, 2**29)], [("x", 1)]))  # Too large to draw.
def test_database_file_matches_the_oracle_on_random_puzzles(tmp_path_factory, puzzle):
    path = tmp_path_factory.getbasetemp() / "random.duckdb"
    check_against_oracle(oracle.format_puzzle(*puzzle), path)


def test_database_file_has_only_commented_tables(db_path):
    comments = run_query(
        db_path,
        "SELECT table_name, comment FROM duckdb_tables() UNION ALL "
        "SELECT view_name, comment FROM duckdb_views() WHERE NOT internal ORDER BY 1",
    )
    assert [name for name, _ in comments] == sorted(EVERY_TABLE)
    assert all(comment.startswith("One row") for _, comment in comments)
    assert run_query(db_path, "FROM origami_format") == [(1,)]


def test_database_file_opens_in_duckdb_1_1(db_path):
    old = Path(sys.prefix, "duckdb-1.1")
    if not old.exists():
        skip_missing(f"DuckDB 1.1 for {DEBIAN_PYTHON}, in {old},")
    queries = [f"FROM {table} ORDER BY ALL" for table in EVERY_TABLE]
    queries.append("SELECT comment FROM duckdb_views() WHERE NOT internal ORDER BY 1")
    code = (
        "import duckdb, sys; db = duckdb.connect(sys.argv[1], read_only=True);"
        "print(duckdb.__version__, [db.execute(q).fetchall() for q in sys.argv[2:]])"
    )
    env = {**os.environ, "PYTHONPATH": str(old)}
    result = run_process([DEBIAN_PYTHON, "-c", code, db_path, *queries], env=env)
    assert result.stdout == f"1.1.3 {[run_query(db_path, q) for q in queries]}\n", (
        result.stderr
    )


def test_manual_queries_match_the_oracle(tmp_path, monkeypatch):
    manual = (ROOT / "sql/README.md").read_text()
    [block] = re.findall(r"## The tables.*?```sql\n(.*?)```", manual, re.DOTALL)
    monkeypatch.chdir(tmp_path)
    solve(SAMPLE, db="db")
    dots, folds = oracle.parse_puzzle(SAMPLE.read_text())
    papers = oracle.compute_steps(dots, folds)
    submitted = papers[1] - {(0, 65)} | {(7, 7)}
    Path("mine.csv").write_text("".join(f"{x},{y}\n" for x, y in submitted))
    results = (run_query("db", sql) for sql in block.split("\n\n"))
    counts, faults, origins, merged, thickest = results
    assert len(merged) == len(papers[2]) - len(papers[3]) > 0
    assert [dots for _, dots, _ in counts] == [len(paper) for paper in papers]
    assert faults == [(0, 65, "missing"), (7, 7, "extra")]
    assert set(origins) == {
        d for d in dots if oracle.reflect_dot(d, folds[0]) == (0, 65)
    }
    layers = Counter(reduce(oracle.reflect_dot, folds, dot) for dot in dots)
    assert [n for *_, n in thickest] == [n for _, n in layers.most_common(3)]
    assert origins


def read_tables(path, tables):
    with duckdb.connect(path, read_only=True) as db:
        forms = ("FROM {} ORDER BY ALL", "DESCRIBE {}")
        return {t: [db.execute(f.format(t)).fetchall() for f in forms] for t in tables}


def capture_commands(path):
    commands = [["show"], ["show", "--step=1"], ["show", "--svg=-"]]
    commands += [["show", "--svg=-", "--animate"], ["trace", "8,10"], ["check", "17"]]
    return [capture_stdout(name, path, *more) for name, *more in commands]


@pytest.fixture(scope="module")
def current_release(db_bytes, tmp_path_factory):
    """What this release stores of the example, and what the commands print for it."""
    (path := tmp_path_factory.mktemp("today") / "db").write_bytes(db_bytes)
    return read_tables(path, EVERY_TABLE), capture_commands(path)


@pytest.mark.parametrize(
    ("release", "more_tables"),
    [
        ("1.0.0", ""),
        *((f"1.{n}.0", " glyphs letters sheet") for n in (1, 2)),
        ("1.3.0", f" {' '.join(EVERY_TABLE[:-2])}"),
        *((f"2.{n}.0", f" {' '.join(EVERY_TABLE)}") for n in (0, 1, 2)),
    ],
)
def test_database_file_of_each_release_opens_unchanged(
    release, more_tables, tmp_path, current_release
):
    old = tmp_path / "old.duckdb"
    old.write_bytes(
        gzip.decompress((DATA / f"release-{release}/format-1.duckdb.gz").read_bytes())
    )
    before, (tables, printed) = old.read_bytes(), current_release
    names = set((TABLES + more_tables).split())
    assert read_tables(old, names) == {name: tables[name] for name in names}
    assert capture_commands(old) == printed
    assert old.read_bytes() == before


def test_database_file_has_the_letter_tables(tmp_path):
    solve(SAMPLE, db=tmp_path / "db")
    letters = run_query(tmp_path / "db", "SELECT x, letter FROM letters ORDER BY x")
    assert letters == list(zip(range(0, 40, 5), "PAPERSQL", strict=True))
    spaces = "SELECT DISTINCT blanks::VARCHAR FROM letters"
    assert run_query(tmp_path / "db", spaces) == [("0",)]
    assert run_query(tmp_path / "db", "SELECT dots, width, height FROM sheet") == [
        (98, 40, 6)
    ]
    assert sorted(run_query(tmp_path / "db", "FROM glyphs")) == sorted(oracle.GLYPHS)


def test_numbered_files_run_on_a_database_file(tmp_path):
    solution = solve(SAMPLE, db=(db_path := tmp_path / "db"))
    [*makers, count, message, grid] = sorted(ROOT.glob("sql/0[5-9]_*.sql"))
    assert run_query(db_path, count.read_text()) == [(784,)]
    assert run_query(db_path, message.read_text()) == [("PAPERSQL",)]
    assert run_query(db_path, grid.read_text()) == [(line,) for line in solution.grid]
    sql = "".join(path.read_text() for path in makers)
    selects = re.findall(r"(?ms)^CREATE TABLE (\w+) AS$(.*?);$", sql)
    assert len(selects) == 4
    for table, select in selects:
        assert sorted(run_query(db_path, select)) == sorted(
            run_query(db_path, f"FROM {table}")
        )


def test_database_file_stores_each_step_once_and_sorted(db_path):
    stored = "SELECT table_name FROM duckdb_tables() WHERE table_name LIKE 'dots%'"
    assert run_query(db_path, stored) == [("dots",)]
    assert run_query(db_path, "FROM dots") == run_query(
        db_path, "FROM dots ORDER BY ALL"
    )


@pytest.mark.parametrize(
    "from_file", [False, True], ids=["a puzzle", "a database file"]
)
def test_connect_returns_the_same_tables_and_leaves_no_file(
    db_path, from_file, monkeypatch
):
    monkeypatch.chdir(db_path.parent)
    monkeypatch.setattr(tempfile, "tempdir", str(db_path.parent))
    with connect(db_path if from_file else EXAMPLE, threads=5) as db:
        comments = "SELECT table_name, comment FROM duckdb_tables() ORDER BY ALL"
        for sql in [comments, *(f"FROM {t} ORDER BY ALL" for t in EVERY_TABLE)]:
            assert db.execute(sql).fetchall() == run_query(db_path, sql)
        db.execute("CREATE TABLE mine AS SELECT current_setting('threads')")
        assert db.execute("FROM mine").fetchall() == [(5,)]
    del db
    assert list(db_path.parent.iterdir()) == [db_path]
    with pytest.raises(TypeError, match="force"):
        connect(EXAMPLE, force=True)


def test_connect_spills_privately_and_installs_no_extension(tmp_path, monkeypatch):
    (temporary := tmp_path / "temporary").mkdir()
    monkeypatch.chdir(tmp_path)
    monkeypatch.setattr(tempfile, "tempdir", str(temporary))
    with connect(EXAMPLE, memory_limit="50MB", threads=1) as db:
        db.execute("CREATE TABLE big AS SELECT HASH(range) FROM RANGE(10000000)")
        [directory] = temporary.iterdir()
        assert any(directory.iterdir())
        assert directory.stat().st_mode & 0o777 == 0o700
        assert list(tmp_path.iterdir()) == [temporary]
        installs = "SELECT CURRENT_SETTING('autoinstall_known_extensions')"
        assert db.execute(installs).fetchall() == [(False,)]
