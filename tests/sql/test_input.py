"""From input.txt to the answer, with an engine's own client and no Python."""

import oracle
import pytest
from engines import (
    on_all_engines,
    on_fast_engines,
    on_mysql_server,
    parametrize_engines,
)
from queries import format_expected_rows, format_input_tables, read_committed_sql
from support import EXAMPLE, SAMPLE

TEXT, BOM = SAMPLE.read_bytes(), "\ufeff".encode()
WINDOWS = BOM + TEXT.rstrip().replace(b"\n", b"\r\n")
SPACED = TEXT.replace(b",", b" , ").replace(b"=", b"= ").replace(b"\n", b" \n \n")
ANSWER, OTHER = (oracle.parse_puzzle(path.read_text()) for path in (SAMPLE, EXAMPLE))
# Each file, with the number and the start of its first bad line.
DAMAGED = {
    "another day": (b"AB\n\n" + b"ER -> Q\n" * 900, 1, 'a dot, not "AB"'),
    "utf-16": (TEXT.decode().encode("utf-16"), 1, "a dot"),
    "bare cr": (TEXT.replace(b"\n", b"\r"), 1, 'a dot, not "416,28'),
    "zero bytes": (TEXT[:3000] + bytes(512) + TEXT[3512:], 376, 'a dot, not "306,'),
    "zero bytes last": (TEXT[:-16] + bytes(16), 912, 'a fold, not "fold along y=13'),
    "joined files": (BOM + TEXT.replace(b"\n\n", b"\n\n" + BOM), 902, "a dot"),
    "two puzzles": (TEXT * 2, 914, 'a fold, not "416,28"'),
}


def read_input_sql(engine):
    return read_committed_sql(engine.dialect, "input.sql")


def read_solver_sql(engine):
    return read_input_sql(engine) + read_committed_sql(engine.dialect)


def save_input(engine, data):
    (engine.directory / "work/input.txt").write_bytes(data)


def solve_input(engine, data, before=""):
    save_input(engine, data)
    return engine.fetch_rows(before + read_solver_sql(engine))


def capture_failure(engine, before=""):
    """All that the client prints. It must fail before the query has run."""
    result = engine.run_script(before + read_input_sql(engine) + "SELECT 'went', 'on';")
    assert result.returncode
    assert "went" not in result.stdout
    return result.stdout + result.stderr


@on_fast_engines
@pytest.mark.parametrize(
    "data", [TEXT, WINDOWS, SPACED], ids=["clean", "crlf", "spaced"]
)
def test_input_sql_loads_the_sample(engine, data):
    rows = solve_input(engine, data)
    assert rows == format_expected_rows(ANSWER)
    assert rows[0][:2] == ["784", "PAPERSQL"]


def format_script_per_file(engine, sql, files):
    """Spark starts slowly, so its cases share a session, under names of their own."""
    script = ""
    for n, data in enumerate(files):
        (engine.directory / f"work/input{n}.txt").write_bytes(data)
        script += sql.replace("input.txt", f"input{n}.txt").replace(
            "origami_", f"c{n}_"
        )
    return script


@parametrize_engines("spark")
def test_input_sql_loads_the_sample_on_spark(engine):
    sql = format_script_per_file(
        engine, read_solver_sql(engine) + ";\n", [TEXT, WINDOWS, SPACED]
    )
    assert engine.fetch_rows(sql) == format_expected_rows(ANSWER) * 3


@on_all_engines
def test_input_sql_creates_numeric_columns(engine):
    save_input(
        engine, f"9,{10**18}\n10,{10**18 - 1}\nfold along y=9\nfold along x=10".encode()
    )
    query = (
        "SELECT MAX(x), MAX(y), MIN(y), MAX(crease) FROM origami_dots, origami_folds;"
    )
    [row] = engine.fetch_rows(read_input_sql(engine) + query)
    assert row == [str(n) for n in (10, 10**18, 10**18 - 1, 10)]


@on_fast_engines
@pytest.mark.parametrize("kind", DAMAGED)
def test_input_sql_stops_at_a_damaged_line(engine, kind):
    data, number, start = DAMAGED[kind]
    save_input(engine, data)
    printed = capture_failure(engine)
    assert f"input.txt, line {number}: expected {start}" in printed
    assert len(printed) < 400


@parametrize_engines("spark")
def test_input_sql_names_each_damaged_line_on_spark(engine):
    """Piped, its client carries on after an error."""
    files = [data for data, *_ in DAMAGED.values()]
    printed = engine.pipe_script(
        format_script_per_file(engine, read_input_sql(engine), files)
    ).stderr
    for n, (_, number, start) in enumerate(DAMAGED.values()):
        assert f"input{n}.txt, line {number}: expected {start}" in printed


@parametrize_engines("spark")
def test_input_sql_stops_spark_at_a_damaged_line(engine):
    save_input(engine, DAMAGED["zero bytes"][0])
    assert "input.txt, line 376: expected" in capture_failure(engine)


@on_fast_engines
@pytest.mark.parametrize(
    "line",
    [
        *("610", "6,", ",10", "6,10,3", "6,1.5", "6,-1", "6,10\t5", "1\r5,6", '"6,10"'),
        *("\\.", "\\N", "NULL", "6\\n1,2", "it's", "x,y", "1 5,6", "6,1 5", "6,l0"),
        *(f"{10**18 + 1},1", f"1,{10**30}", "six,dix é", "1,1\udca05", "\x1b[2J", "\0"),
        *("flod along y=7", "fold along y=", "fold along y=7=5", "fold along z=7"),
        *("fold", "fold along y=7,5", "fold along y=1 5", f"fold along y={10**18 + 1}"),
    ],
    ids=ascii,
)
def test_input_sql_rejects_a_line_that_is_not_a_dot_or_fold(engine, line):
    save_input(
        engine, f"1,1\n \n{line}\nfold along x=9\n".encode(errors="surrogateescape")
    )
    printed = capture_failure(engine)
    assert "input.txt, line 3: expected" in printed
    assert "\x1b[2J" not in printed


@parametrize_engines("sqlite")
@pytest.mark.parametrize("line", [r"651,\N", r"6\n1,2", r"6\\n", "6,1\\"])
def test_input_sql_quotes_a_backslash_unchanged(engine, line):
    save_input(engine, f"1,1\n{line}\nfold along x=9\n".encode())
    assert f'line 2: expected a dot, not "{line}"' in capture_failure(engine)


@parametrize_engines("duckdb")
def test_input_sql_loads_100_000_dots_in_100_mb(engine):
    dots = [(n, n % 1000) for n in range(100_000)]
    save_input(engine, oracle.format_puzzle(dots, [("y", 500)]).encode())
    limit = "SET memory_limit = '100MB'; SET temp_directory = ''; SET threads = 2;\n"
    count = "SELECT COUNT(*), MAX(x) FROM origami_dots;"
    assert engine.fetch_rows(limit + read_input_sql(engine) + count) == [
        ["100000", "99999"]
    ]


@on_fast_engines
@pytest.mark.parametrize("data", [b"", b"1,1\n", b"fold along x=9\n"])
def test_input_sql_rejects_a_file_without_dots_or_folds(engine, data):
    save_input(engine, data)
    assert "lacks dots or folds" in capture_failure(engine)


@on_all_engines
def test_input_sql_stops_at_a_missing_file_despite_user_tables(engine):
    assert "input.txt" in capture_failure(engine, format_input_tables(*OTHER))


@parametrize_engines("sqlite", "mysql")
def test_query_returns_no_answer_if_errors_are_ignored(engine):
    save_input(engine, TEXT.replace(b"651,184", b"651,184,7"))
    assert (
        "there are no dots"
        in engine.run_ignoring_errors(read_solver_sql(engine) + ";\n")[-1]
    )


@parametrize_engines("postgres")
@pytest.mark.parametrize("path", ["public, pg_temp", "pg_temp, public"])
def test_input_sql_overrides_pg_temp_in_the_search_path(engine, path):
    before = format_input_tables(*OTHER) + f"SET search_path = {path};\n"
    assert solve_input(engine, TEXT, before) == format_expected_rows(ANSWER)


@parametrize_engines("mysql")
def test_input_sql_works_without_backslash_escapes(engine):
    before = "SET sql_mode = CONCAT(@@sql_mode, ',NO_BACKSLASH_ESCAPES');\n"
    assert solve_input(engine, WINDOWS, before) == format_expected_rows(ANSWER)


@parametrize_engines("mysql")
@pytest.mark.parametrize("code_page", ["cp850", "cp866", "cp1251", "gbk", "latin1"])
def test_input_sql_works_in_a_windows_code_page(engine, code_page):
    save_input(engine, WINDOWS)
    result = engine.pipe_script(
        read_solver_sql(engine), f"--default-character-set={code_page}"
    )
    assert "784\tPAPERSQL" in result.stdout, result.stderr


def enable_setting(engine, setting):
    if not engine.fetch_lines(f"SHOW VARIABLES LIKE '{setting}';"):
        pytest.skip(f"this version of MySQL has no {setting}")
    return f"SET {setting} = ON;\n"


@on_mysql_server
def test_input_sql_works_with_generated_primary_keys(engine):
    before = enable_setting(engine, "sql_generate_invisible_primary_key")
    assert solve_input(engine, TEXT, before) == format_expected_rows(ANSWER)


@on_mysql_server
def test_input_sql_stops_if_primary_keys_are_required(engine):
    save_input(engine, TEXT)
    before = enable_setting(engine, "sql_require_primary_key")
    assert "without a primary key" in capture_failure(engine, before)


@on_fast_engines
@pytest.mark.parametrize("kind", ["TABLE", "TEMPORARY TABLE"])
def test_input_sql_preserves_an_existing_table(engine, kind):
    save_input(engine, TEXT)
    user_tables = format_input_tables(*OTHER).replace("TABLE", kind)
    result = engine.pipe_script(user_tables + read_solver_sql(engine))
    has_stopped = result.returncode and "#" not in result.stdout
    assert has_stopped or "PAPERSQL" in result.stdout
    if kind == "TABLE":
        assert engine.fetch_rows(
            read_committed_sql(engine.dialect)
        ) == format_expected_rows(OTHER)
        assert engine.list_tables() == {"origami_dots", "origami_folds"}
