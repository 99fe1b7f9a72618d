"""One suite for every engine, through its stock client."""

import random
import re

import oracle
import pytest
from engines import on_fast_engines, parametrize_engines
from support import (
    DATA,
    EDGES,
    EXAMPLE,
    ROOT,
    SAMPLE,
    capture_stdout,
    require_shared_path,
    run_cli,
    slow,
)

from origami_sql import solve

pytestmark = pytest.mark.usefixtures("shared_session")
WIDE = oracle.format_puzzle([(0, 0), (1500, 3), (2999, 1200), (5, 1300)], [("x", 1600)])
SPACED = oracle.format_puzzle(
    oracle.render_text("I" * 210 + "  YAY" * 170) - {(1, 0)}, [("y", 6)]
)
OUTPUT_TABLES = ["paper", "folds", "folds_made", "ruler", "dots_0", "dots_1", "dots_2"]
OUTPUT_TABLES += ["sheet", "glyphs", "letter_columns", "letters", "frame", "strokes"]
MANUAL = (ROOT / "sql/README.md").read_text()


def export_script(engine, path, *options):
    return capture_stdout("export", path, "--dialect", engine.dialect, *options)


def compute_expected_lines(engine, path):
    solution = solve(path)
    null = "NULL" if engine.dialect in ("mysql", "spark") else ""
    return [str(solution.part1), solution.message or null, *(solution.grid or [])]


def save_puzzle(tmp_path, text):
    (tmp_path / "puzzle.txt").write_text(text)
    return tmp_path / "puzzle.txt"


@on_fast_engines
@pytest.mark.parametrize("name", ["example", "sample", *(f"edges/{e}" for e in EDGES)])
def test_script_prints_the_same_answers_as_solve(engine, name):
    path = (DATA / name).with_suffix(".txt")
    assert engine.fetch_lines(export_script(engine, path)) == compute_expected_lines(
        engine, path
    )


@on_fast_engines
def test_script_solves_a_real_input(engine):
    path = require_shared_path("inputs/real/01.txt")
    assert engine.fetch_lines(export_script(engine, path)) == compute_expected_lines(
        engine, path
    )


@on_fast_engines
@pytest.mark.parametrize("text", [WIDE, SPACED], ids=["wide", "long message"])
def test_script_prints_lines_of_over_1024_characters(engine, text, tmp_path):
    path = save_puzzle(tmp_path, text)
    assert engine.fetch_lines(export_script(engine, path)) == compute_expected_lines(
        engine, path
    )


@parametrize_engines("spark")
def test_script_prints_the_same_answers_on_spark(engine, tmp_path):
    """Spark starts slowly, so its cases share a session, with a schema each."""
    edges = [DATA / f"edges/{n}.txt" for n in ("flap-overhangs", "largest-numbers")]
    paths = [SAMPLE, *edges, save_puzzle(tmp_path, WIDE), *DATA.glob("letters/*.txt")]
    sql = "CREATE TABLE mine AS SELECT * FROM VALUES (0, 0), (7, 0), (4, 1) t (x, y);\n"
    for number, path in enumerate(paths):
        options = ["--dots-from", "default.mine"] if path == edges[0] else []
        sql += f"CREATE SCHEMA case_{number};\nUSE case_{number};\n"
        sql += export_script(engine, path, *options)
    lines = [line for path in paths for line in compute_expected_lines(engine, path)]
    assert engine.fetch_lines(sql) == lines


@on_fast_engines
def test_script_leaves_a_table_per_step(engine):
    engine.fetch_lines(export_script(engine, EXAMPLE))
    for n, paper in enumerate(
        oracle.compute_steps(*oracle.parse_puzzle(EXAMPLE.read_text()))
    ):
        lines = engine.fetch_lines(f"SELECT x, y FROM dots_{n};")
        assert sorted(tuple(map(int, re.split("[|\t]", s))) for s in lines) == sorted(
            paper
        )


def format_user_table(name):
    return f"CREATE TABLE {name} (x INT, y INT);\nINSERT INTO {name} VALUES (9, 9);\n"


@on_fast_engines
def test_script_leaves_only_the_documented_tables(engine):
    engine.fetch_lines(export_script(engine, EXAMPLE))
    assert engine.list_tables() == set(OUTPUT_TABLES)


@on_fast_engines
@pytest.mark.parametrize("name", ["paper", "dots_2", "strokes"])
def test_name_conflict_stops_the_script_and_changes_nothing(engine, name):
    engine.fetch_lines(format_user_table(name))
    result = engine.run_script(export_script(engine, EXAMPLE))
    assert result.returncode != 0
    assert "already" in result.stderr
    assert result.stdout.splitlines() in ([], compute_expected_lines(engine, EXAMPLE))
    assert engine.fetch_lines(f"SELECT SUM(x + y) FROM {name};") == ["18"]
    assert engine.list_tables() == {name}


@on_fast_engines
def test_script_preserves_user_tables_if_errors_are_ignored(engine):
    sql = export_script(engine, EXAMPLE)
    names = [*OUTPUT_TABLES, "folded", "folding", "next_fold", "glyph_columns"]
    assert set(re.findall(r"origami_[0-9a-f]{12}_(\w+)", sql)) == set(names)
    for taken in [*([name] for name in names), names]:
        # Each round ends by dropping what it made, and so proves that it can write.
        answers = engine.run_ignoring_errors(
            "".join(map(format_user_table, taken))
            + sql
            + "".join(f"SELECT SUM(x + y) FROM {name};\n" for name in taken)
            + "".join(f"DROP TABLE IF EXISTS {name};\n" for name in names)
        )
        assert answers == compute_expected_lines(engine, EXAMPLE) + ["18"] * len(
            taken
        ), taken
    assert engine.list_tables() == set()


@on_fast_engines
def test_second_script_prints_its_answers_and_preserves_the_first(engine):
    for path in (EXAMPLE, EXAMPLE, SAMPLE):
        assert engine.run_ignoring_errors(
            export_script(engine, path)
        ) == compute_expected_lines(engine, path)
    assert engine.fetch_lines("SELECT COUNT(*) FROM dots_1;") == ["17"]


@slow
@parametrize_engines("sqlite")
def test_script_prints_no_wrong_answer_if_any_statement_fails(engine):
    statements = export_script(engine, EXAMPLE).split(";\n")
    part1, message, *grid = compute_expected_lines(engine, EXAMPLE)
    right = [
        a + b + c for a in ([], [part1]) for b in ([], [message]) for c in ([], grid)
    ]
    work = [
        n for n, sql in enumerate(statements) if not re.search("EXISTS o|^.bail", sql)
    ]
    rng = random.Random(10)
    for failing in [*([n] for n in work), *(rng.sample(work, 3) for _ in range(30))]:
        engine.reset_database()
        sql = ";\n".join(s for n, s in enumerate(statements) if n not in failing)
        assert engine.run_ignoring_errors(sql) in right, failing


@parametrize_engines("mysql")
def test_script_prints_no_answer_in_safe_updates_mode(engine):
    assert (
        engine.run_ignoring_errors(export_script(engine, SAMPLE), "--safe-updates")
        == []
    )
    assert engine.list_tables() == set()


@parametrize_engines("spark")
def test_name_conflict_on_spark_changes_nothing(engine):
    """Piped, spark-sql carries on after an error."""
    check = "SELECT CONCAT('total ', SUM(x + y)) FROM paper;\n"
    result = engine.pipe_script(
        format_user_table("paper") + export_script(engine, EXAMPLE) + check
    )
    assert "ALREADY_EXISTS" in result.stderr
    assert "total 18" in result.stdout


@on_fast_engines
def test_dots_from_reads_a_table(engine):
    dots, _ = oracle.parse_puzzle(EXAMPLE.read_text())
    engine.fetch_lines(
        "CREATE TABLE dots (y INT, note TEXT, x INT);\n"
        f"INSERT INTO dots (x, y) VALUES {str(dots * 2)[1:-1]};"
    )
    sql = export_script(engine, DATA / "forms/folds-only.txt", "--dots-from", "dots")
    assert engine.fetch_lines(sql) == compute_expected_lines(engine, EXAMPLE)
    assert engine.fetch_lines("SELECT COUNT(*) FROM dots;") == ["36"]


@on_fast_engines
@pytest.mark.parametrize(
    "values",
    [
        "SELECT 9007199254740993 AS x, 2 AS y",
        "SELECT '9007199254740993' AS x, ' 2' AS y",
        "SELECT 9007199254740993 AS x, 2.0 AS y",
    ],
    ids=["integers", "text", "an integral decimal"],
)
def test_dots_from_accepts_integers_of_any_type(engine, values):
    engine.fetch_lines(f"CREATE TABLE mine AS {values};")
    assert (
        engine.fetch_lines(export_script(engine, EXAMPLE, "--dots-from", "mine"))[0]
        == "1"
    )
    assert engine.fetch_lines("SELECT x + y FROM dots_0;") == ["9007199254740995"]


@parametrize_engines("sqlite")
def test_dots_from_reads_an_imported_csv(engine, tmp_path):
    path = save_puzzle(tmp_path, "x,y\n" + (DATA / "forms/dots-only.txt").read_text())
    sql = f".import --csv {path} mine\n" + export_script(
        engine, EXAMPLE, "--dots-from=mine"
    )
    assert engine.fetch_lines(sql) == compute_expected_lines(engine, EXAMPLE)


@on_fast_engines
@pytest.mark.parametrize(
    "rows",
    [
        *(f"SELECT {x} AS x, 1 AS y UNION ALL SELECT 1, 1" for x in (1.5, -1, "NULL")),
        *(f"SELECT '{x}' AS x, 1 AS y" for x in ("six", "", "9007199254740992.5")),
        "SELECT x, x AS y FROM (SELECT 1 AS x) AS one WHERE x = 0",
    ],
    ids=["fraction", "negative", "null", "word", "blank", "small fraction", "no rows"],
)
def test_dots_from_rejects_an_invalid_row(engine, rows):
    engine.fetch_lines(f"CREATE TABLE mine AS {rows};")
    sql = export_script(engine, EXAMPLE, "--dots-from", "mine")
    assert engine.run_ignoring_errors(sql + "SELECT 7;") == ["7"]
    result = engine.pipe_script(sql)
    assert result.returncode != 0
    assert "NULL or not an integer" in result.stderr


@pytest.mark.parametrize("name", ["a; DROP TABLE b", "a b", "1a", "", "a\n", "Dots_0"])
def test_dots_from_rejects_an_invalid_or_reserved_name(name):
    result = run_cli("export", EXAMPLE, "--dialect=sqlite", "--dots-from", name)
    assert (result.returncode, result.stdout) == (2, "")


@parametrize_engines("mysql")
def test_script_of_a_million_dots_fits_the_default_packet(engine, tmp_path):
    dots = [(10**9 + n, 10**9) for n in range(10**6)]
    sql = export_script(
        engine, save_puzzle(tmp_path, oracle.format_puzzle(dots, [("y", 5)]))
    )
    assert len(sql) > 16 * 2**20
    loading, table = re.match(r"(?s)(.*?)INSERT INTO (\w+)folds ", sql).groups()
    count = f"SELECT COUNT(*) FROM {table}folding;"
    assert engine.fetch_lines(loading + count) == ["1000000"]


def test_script_contains_no_user_text():
    dirty = "My title\n# ; DROP TABLE t\n" + EXAMPLE.read_text().upper()
    scripts = [
        capture_stdout("export", "-", "--dialect=postgres", input=text)
        for text in (dirty, EXAMPLE.read_text())
    ]
    assert scripts[0] == scripts[1]


def test_script_has_the_fold_comments_once():
    script = capture_stdout("export", SAMPLE, "--dialect=sqlite")
    assert script.count("-- A dot beyond the crease") == 1
    assert script.count("\nUPDATE ") == 12
    assert "--!" not in script
