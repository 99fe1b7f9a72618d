"""The query beside other people's tables and column types, and inside their SQL."""

import os
import re
import struct
import sys

import oracle
import pytest
from engines import find_program, on_fast_engines, on_mysql_server, parametrize_engines
from queries import (
    compute_expected_rows,
    format_expected_rows,
    format_input_tables,
    read_committed_sql,
)
from support import (
    EXAMPLE,
    PATH,
    ROOT,
    SAMPLE,
    capture_stdout,
    import_optional,
    run_process,
    slow,
)

from origami_sql import query

PUZZLE = oracle.parse_puzzle(EXAMPLE.read_text())
MANUAL = (ROOT / "sql/README.md").read_text()


def execute_script(db, script):
    cursor = db.cursor()
    for statement in script.strip().removesuffix(";").split(";"):
        cursor.execute(statement)


def fetch_rows(db, sql):
    """With an empty set of parameters, a driver looks for placeholders."""
    (cursor := db.cursor()).execute(sql, ())
    return [tuple(row) for row in cursor.fetchall()]


@slow
@on_fast_engines
def test_query_accepts_any_of_its_identifiers_as_a_table_name(engine):
    code = re.sub(r"--.*|/\*.*\*/|'[^']*'", "", read_committed_sql(engine.dialect))
    names = sorted(
        {*re.findall(r"\b[a-z]\w*", code)} - {"origami_dots", "origami_folds"}
    )
    assert {"paper", "glyph_matches", "box", "given_dots", "x"} < set(names)
    pairs = [*zip(names[::2], [*names[1::2], "mine"], strict=False)]
    with engine.connect_driver() as db:
        execute_script(db, format_input_tables(*PUZZLE))
        for dots, folds in [*pairs, ("Paper", "solver_paper")]:
            execute_script(db, f"CREATE VIEW {dots} AS SELECT * FROM origami_dots")
            execute_script(db, f"CREATE VIEW {folds} AS SELECT * FROM origami_folds")
            rows = fetch_rows(db, query(engine.dialect, dots, folds))
            assert rows == compute_expected_rows(*PUZZLE), (dots, folds)
            execute_script(db, f"DROP VIEW {dots}; DROP VIEW {folds}")


@on_fast_engines
def test_query_reads_a_schema_qualified_table_without_renaming(engine):
    schema = {"postgres": "public", "mysql": "origami"}.get(engine.dialect, "main")
    sql = format_input_tables(*PUZZLE) + read_committed_sql(engine.dialect) + ";"
    sql = sql.replace("origami_dots", f"{schema}.glyph_matches")
    assert engine.fetch_rows(
        sql.replace("origami_folds", f"{schema}.box")
    ) == format_expected_rows(PUZZLE)


@on_fast_engines
@pytest.mark.filterwarnings("ignore:pandas only supports")
def test_query_runs_through_pandas(engine):
    with engine.connect_driver() as db:
        execute_script(db, format_input_tables(*PUZZLE))
        frame = import_optional("pandas").read_sql(
            read_committed_sql(engine.dialect), db, params=()
        )
    assert list(frame.line) == oracle.draw_grid(*PUZZLE)


def round_to_float32(value):
    return struct.unpack("f", struct.pack("f", float(value)))[0]


def list_type_cases(dialect):
    """A type, a value to store, and the integer that it then holds, if any."""
    float4 = {"mysql": "FLOAT", "sqlite": None}.get(dialect, "REAL")
    float8 = "DOUBLE" if dialect == "spark" else "DOUBLE PRECISION"
    floats = [
        (float8, v, float(v))
        for v in (2**59 + 128, 2**53 + 1, 10**15 + 0.5, 1e-20, 1e19)
    ]
    floats += [
        (float4, v, round_to_float32(v)) for v in (100000.5, 123456792, 2**59) if float4
    ]
    found = [(t, v, int(x) if x == int(x) <= 10**18 else None) for t, v, x in floats]
    found += [("SMALLINT", 32767, 32767), ("INTEGER", 2**31 - 1, 2**31 - 1)]
    found += [(t, 2**59 + 1, 2**59 + 1) for t in ("BIGINT", "DECIMAL(25, 3)")]
    found += [("DECIMAL(9, 3)", "7.000", 7), ("DECIMAL(38, 20)", "7.000000001", None)]
    texts = ["VARCHAR(30)", "CHAR(30)", "STRING" if dialect == "spark" else "TEXT"]
    for value, integer in {
        2**59 + 1: 2**59 + 1,
        "7.000": None,
        f"{2**53}.5": None,
    }.items():
        found += [(kind, f"'{value}'", integer) for kind in texts]
    if dialect in ("mysql", "duckdb"):
        enum = "ENUM('50', '7', '1.5')"
        found += [(enum, "'7'", 7), (enum, "'1.5'", None)]
        unsigned = "BIGINT UNSIGNED" if dialect == "mysql" else "UBIGINT"
        found += [(unsigned, 2**64 - 1, None)]
    return found


def check_types(engine):
    """The value is the y of the only dot, and so comes back as the y of its line."""
    script = "CREATE TABLE origami_folds AS SELECT 1 step, 'x' axis, 5 crease;\n"
    solver = read_committed_sql(engine.dialect)
    for kind, value, _ in list_type_cases(engine.dialect):
        script += (
            f"CREATE TABLE origami_dots (x INTEGER, y {kind});\n"
            f"INSERT INTO origami_dots VALUES (0, {value});\n"
            f"SELECT MAX(y), COUNT(problem) FROM (\n{solver}) AS q;\n"
            "DROP TABLE origami_dots;\n"
        )
    for case, row in zip(
        list_type_cases(engine.dialect), engine.fetch_rows(script), strict=True
    ):
        assert row == ([None, "1"] if case[2] is None else [str(case[2]), "0"]), case


@on_fast_engines
def test_query_casts_each_type_exactly(engine):
    check_types(engine)


@parametrize_engines("spark")
def test_query_casts_each_type_exactly_on_spark(engine):
    check_types(engine)


@parametrize_engines("spark")
def test_query_runs_through_the_spark_driver(engine):
    code = """import sys, pyspark.sql
builder = pyspark.sql.SparkSession.builder.master("local[2]")
spark = builder.config("spark.ui.enabled", "false").getOrCreate()
for statement in sys.stdin.read().split(";"):
    rows = spark.sql(statement, args={}).collect()
print([tuple(row) for row in rows])"""
    result = run_process(
        [sys.executable, "-c", code],
        input=format_input_tables(*PUZZLE) + read_committed_sql("spark"),
        cwd=engine.directory / "work",
        env=os.environ | {"SPARK_LOCAL_IP": "127.0.0.1"},
    )
    assert result.stdout.splitlines()[-1:] == [str(compute_expected_rows(*PUZZLE))], (
        result.stderr
    )


@parametrize_engines("postgres", "mysql")
def test_script_validates_a_float_by_its_value(engine):
    kind = "REAL" if engine.dialect == "postgres" else "FLOAT"
    sql = capture_stdout(
        "export", EXAMPLE, "--dialect", engine.dialect, "--dots-from=mine"
    )
    engine.fetch_lines(f"CREATE TABLE mine (x {kind}, y {kind});")
    engine.fetch_lines("INSERT INTO mine VALUES (100000.5, 1);")
    assert "not an integer" in engine.pipe_script(sql).stderr
    engine.fetch_lines("UPDATE mine SET x = 123456792;\n" + sql)
    assert engine.fetch_lines("SELECT x FROM dots_0;") == ["123456792"]


def run_recipe(file, directory):
    """What the manual's shell block writes into that file."""
    [block] = re.findall(rf"(?s)```sh\n(cat > {file} .*?)```", MANUAL)
    (directory / "models").mkdir()
    run_process(
        [find_program("bash"), "-ec", block],
        cwd=directory,
        env={"PATH": PATH},
        check=True,
    )
    return (directory / file).read_text()


def check_many_puzzles(engine, tmp_path, form="{}"):
    puzzles = [PUZZLE, oracle.parse_puzzle(SAMPLE.read_text()), ([(9, 1)], [("x", 3)])]
    dots = [(n, *dot) for n, (each, _) in enumerate(puzzles) for dot in each]
    folds = [
        (n, k, *f) for n, (_, each) in enumerate(puzzles) for k, f in enumerate(each)
    ]
    setup = (
        "CREATE TABLE all_dots (puzzle INT, x INT, y INT);"
        "CREATE TABLE all_folds (puzzle INT, step INT, axis VARCHAR(9), crease INT);"
        f"INSERT INTO all_dots VALUES {str(dots)[1:-1]}, (3, 1, 1);"
        f"INSERT INTO all_folds VALUES {str(folds)[1:-1]};\n"
    )
    sql = run_recipe("many.sql", tmp_path)
    assert sql.startswith("SET jit = off;\n")
    sql = sql if engine.dialect == "postgres" else sql.partition("\n")[2]
    sql = sql.replace(
        read_committed_sql("postgres").strip(), read_committed_sql(engine.dialect)
    )
    assert engine.fetch_rows(setup + form.format(sql)) == [
        *(
            [str(n), *row]
            for n, each in enumerate(puzzles)
            for row in format_expected_rows(each)
        ),
        ["3", *[None] * 5, "there are no folds"],
    ]


@parametrize_engines("duckdb", "postgres")
def test_lateral_recipe_solves_each_puzzle(engine, tmp_path):
    check_many_puzzles(engine, tmp_path)


@on_mysql_server
@pytest.mark.parametrize("form", ["{}", "CREATE VIEW v AS {} SELECT * FROM v;"])
def test_lateral_recipe_solves_each_puzzle_on_mysql(engine, tmp_path, form):
    """MySQL 8.4 repeats the first puzzle's answers if it merges the CTE answer."""
    check_many_puzzles(engine, tmp_path, form)


def check_dbt_model(engine, tmp_path, form="{} ORDER BY y;"):
    model = run_recipe("models/origami.sql", tmp_path)
    model = model.replace(
        read_committed_sql("duckdb").strip(), read_committed_sql(engine.dialect)
    )
    model = re.sub(r"\{\{ ref\('(\w+)'\) \}\}", r"my_\1", model)
    assert not re.search(r"\{[{%#]", model)  # dbt would take that for Jinja.
    for puzzle in (PUZZLE, oracle.parse_puzzle(SAMPLE.read_text())):
        engine.reset_database()
        setup = format_input_tables(*puzzle).replace("origami_", "my_")
        assert engine.fetch_rows(setup + form.format(model)) == format_expected_rows(
            puzzle
        )


@parametrize_engines("duckdb", "sqlite", "postgres")
def test_dbt_recipe_matches_the_oracle(engine, tmp_path):
    check_dbt_model(engine, tmp_path)


@on_mysql_server
@pytest.mark.parametrize("kind", ["TABLE", "VIEW"])
def test_dbt_recipe_matches_the_oracle_on_mysql(engine, tmp_path, kind):
    form = f"CREATE {kind} model AS {{}}; SELECT * FROM model ORDER BY y;"
    check_dbt_model(engine, tmp_path, form)


def test_renamed_cte_avoids_user_table_names():
    sql = query(dots_from="paper", folds_from="solver_paper")
    cte_names = re.findall(r"(?m)^(\w+) .*AS \($", sql)
    assert "solver_paper_" in cte_names
    assert not {"paper", "solver_paper"}.intersection(cte_names)
