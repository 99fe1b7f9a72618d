"""Dots and folds as data tools export them: CSV with a header, and Parquet."""

import csv
import gzip
import io
import sqlite3

import duckdb
import pytest
from support import (
    DATA,
    EXAMPLE,
    capture_stdout,
    catch_input_error,
    load_dots_and_folds,
    parse_bytes,
)

from origami_sql import solve
from origami_sql.puzzle import table_parser

DOTS, FOLDS = DATA / "tables/dots.csv", DATA / "tables/folds.csv"


@pytest.mark.parametrize(
    ("header", "row"),
    [
        (",x,y", "{n},{x},{y}"),
        ("Y\tid\tX", "{y}\t{n}\t{x}"),
        ("x,y,weight", "{x}.0,{y}.0,0.{n}"),
        ("note,x,more,y", '"a, ""{n}""",{x},#{n} é,"{y}"'),
        ("x;note;y", "{x};;{y}"),
    ],
    ids=["pandas", "y first", "floats", "quotes", "an empty column"],
)
def test_table_parser_reads_extra_columns_in_bulk(header, row, monkeypatch):
    parsed_cells, number = [], table_parser.parse_integer
    monkeypatch.setattr(
        table_parser, "parse_integer", lambda s: parsed_cells.append(s) or number(s)
    )
    dots = [(n, 7 * n) for n in range(9000)]
    lines = [
        header,
        *(row.format(n=x, x=x, y=y) for x, y in dots),
        "",
        "fold along x=1",
    ]
    assert parse_bytes("\n".join(lines).encode()) == (dots, [("x", 1)])
    assert len(parsed_cells) < 10


def test_table_parser_reads_an_unterminated_last_line_as_a_line():
    for rows in range(1, 40):
        data = b"name,x,y\n" + b"a,1,2\n" * rows + b"x=1"
        assert parse_bytes(data) == ([(1, 2)] * rows, [("x", 1)])


def test_table_parser_reads_a_multiline_cell():
    rows = 'x,y,note\n1,1,a\n2,2,b\n5,5,"c\nsee 9, or\n"\n4,4,d\n'
    assert parse_bytes(f"{rows}x=1".encode())[0] == [(n, n) for n in (1, 2, 4, 5)]
    assert catch_input_error(f"{rows}5,,a".encode()).line == 8
    assert parse_bytes(b'note,x,y\n"one,\ntwo",1,1\nb,2,2')[0] == [(1, 1), (2, 2)]


@pytest.mark.parametrize("between", [0, 1, 3])
@pytest.mark.parametrize(
    "row", ["{x}\t{y}\t{note}", "{note},{x},{y}", "{x};{note};{y}"]
)
def test_table_parser_rejects_a_quote_that_spans_rows(row, between):
    notes = ["top", '"', *[""] * between, '"', "end"]
    lines = [row.format(x=n, y=7, note=note) for n, note in enumerate(notes)]
    text = "\n".join([row.format(x="x", y="y", note="note"), *lines])
    error = catch_input_error(text.encode(), folds_file=FOLDS)
    assert (error.line, "ditto" in str(error)) == (3, True)


@pytest.mark.parametrize(
    ("rows", "line", "cause"),
    [
        *(
            (f",x,y\n0,1,1\n1,1,1\n2,1,{v}", 4, f"not '{v}'")
            for v in ("0.5", "NA", "-1")
        ),
        (",x,y\n0,1,", 2, "an integer"),
        (f",x,y\n0,1,{10**18 + 1}", 2, "10^18"),
        (",x,y\n0,1", 2, "3 cells"),
        ("x,y,z\n1,1,1\n1,1", 3, "3 cells"),
        ("id;x;y\n0;1,5;1", 2, "1,5"),
        ('id,x,y\n"0,1,1\n1,1,1', 2, "closed"),
        ("x,X,y\n1,1,1", 1, "only one column named x"),
        ("id,x,z\n0,1,1", 2, "no column named y"),
        ("id,x,y\n1,1,1\n2,1,1\n3,1,1\nTotal,3,3", 5, "totals"),
        ("id,x,y\na,1,1\nb,1,1\nc,1,1\nTotal,3,3\n", 5, "totals"),
        ("x,y,id\n1,1,a\n1,1,b\n1,1,c\n3,3,Sum\n", 5, "totals"),
        ("id;x;y\n1;1;1\n2;1;1\n3;1;1\n4;5,6\n", 5, "4;5,6"),
        (",x,y\n0,1,1\n,x,y\n0,1,1", 3, "not 'x'"),
    ],
)
def test_table_parser_rejects_an_invalid_table_of_dots(rows, line, cause):
    error = catch_input_error(rows.encode(), folds_file=FOLDS)
    assert (error.line, cause in str(error)) == (line, True), error


@pytest.mark.parametrize(
    "rows",
    [
        "direction,value\nY,7\nX,5",
        "crease;AXIS\n7;y\n5;x",
        '"","axis","at"\n"1","y",7\n"2","x",5',
        "note,crease,axis,step\na,5,x,10\nb,7,y,9",
        "size,step,axis,crease\n15,1,y,7\n11,2,x,5",
        "puzzle,axis,crease,share\n1,y,7,0.5\n1,x,5,0.25",
        "Step,Fold axis,Fold line\n2,x,5\n1,y,7",
        "Advent of Code 2021, day 13\naxis,crease\ny,7\nx,5",
    ],
)
def test_table_parser_reads_tables_of_folds(rows, example_puzzle):
    assert load_dots_and_folds(DOTS, io.StringIO(rows)) == example_puzzle


@pytest.mark.parametrize(
    ("rows", "line", "cause"),
    [
        ("axis,crease\nz,7", 2, "x or y"),
        ("axis,crease\ny,", 2, "fold"),
        ("step,axis,crease\n1.5,y,7", 2, "1.5"),
        ("step,axis,crease\n,y,7", 2, "an integer"),
        ("step,axis,crease\n1,y,7\n2,x,5\nx=5", 4, "in one format"),
        ("step,crease\n1,7", 2, "no column named axis"),
        ("y,seven\nx,5", 1, "seven"),
        ("fold y 7, the first\nx,5", 1, "a fold like"),
    ],
)
def test_table_parser_rejects_an_invalid_table_of_folds(rows, line, cause):
    error = catch_input_error(DOTS, folds_file=io.StringIO(rows))
    assert (error.line, cause in str(error)) == (line, True), error


def test_loader_reads_tables_exported_from_a_database_file(db_path, example_puzzle):
    dots, folds = db_path.with_name("dots"), db_path.with_name("folds.csv")
    with duckdb.connect(db_path, read_only=True) as db:
        db.execute(f"COPY dots_0 TO '{dots}' (FORMAT parquet); COPY folds TO '{folds}'")
    assert (
        load_dots_and_folds(dots, folds)
        == load_dots_and_folds(io.BytesIO(dots.read_bytes()), folds)
        == example_puzzle
    )


def write_parquet(directory, columns, more=""):
    (directory := directory / "x=5").mkdir()
    (directory / "in1.pq").write_text("not this one")
    rows = f"SELECT {columns} FROM '{DATA}/tables/dots.csv' {more}"
    duckdb.execute(f"COPY ({rows}) TO '{directory}/in[1].pq' (FORMAT parquet)")
    return directory / "in[1].pq"


@pytest.mark.parametrize("kind", ["UTINYINT", "DOUBLE", "DECIMAL(9, 2)", "TEXT"])
def test_load_parquet_accepts_any_numeric_or_text_type(kind, tmp_path, example_puzzle):
    path = write_parquet(tmp_path, f"y::{kind} AS Y, [1] AS other, x::{kind} AS X")
    assert load_dots_and_folds(path, FOLDS) == example_puzzle


@pytest.mark.parametrize(
    ("value", "shown"),
    [
        ("NULL", "NULL"),
        ("0.5::DOUBLE", "0.5"),
        ("'NaN'::DOUBLE", "nan"),
        ("9007199254740993.5", "9007199254740993.5"),
        ("-1", "-1"),
        (10**18 + 1, 10**18 + 1),
        ("1e30", "1e+30"),
        ("'0x10'", "0x10"),
        ("'1.000'", "1.000"),
    ],
)
def test_load_parquet_never_rounds(value, shown, tmp_path):
    path = write_parquet(
        tmp_path, "x, y", f"UNION ALL BY NAME SELECT 1 AS x, {value} AS y"
    )
    assert f"column y: '{shown}'" in str(catch_input_error(path, folds_file=FOLDS))


def test_load_parquet_rejects_a_file_that_is_not_a_table_of_dots(tmp_path):
    path = write_parquet(tmp_path, "x, y AS z")
    assert "no column named y" in str(catch_input_error(path, folds_file=FOLDS))
    assert "damaged" in str(catch_input_error(path.read_bytes()[:-9], folds_file=FOLDS))
    assert "text or CSV" in str(catch_input_error(DOTS, folds_file=path))


def test_every_command_accepts_every_form(tmp_path):
    path = write_parquet(tmp_path, "x, y")
    script = capture_stdout("export", EXAMPLE, "--dialect=sqlite")
    for dots in (path, DATA / "tables/dots-r.csv", DATA / "wrapped/dots.json"):
        args = [dots, "--folds-file", FOLDS]
        assert capture_stdout("export", *args, "--dialect=sqlite") == script
        sql = capture_stdout("export", *args, "--dialect=sqlite", "--query")
        assert sqlite3.connect(":memory:").execute(sql).fetchone()[0] == 17
        assert solve(dots, folds_file=FOLDS, db=tmp_path / "db", force=True).part1 == 17
    args = ["export", "--dialect=sqlite", "--dots-from=mine"]
    assert capture_stdout(*args, DATA / "tables/folds-numbered.csv") == capture_stdout(
        *args, FOLDS
    )


def test_table_parser_skips_or_rejects_a_commented_row():
    rows = "id,x,y\n" + "a,1,1\n" * 3
    assert (
        parse_bytes(f'{rows}# b,2,2\n  ## c,3,3\n# d,"4\n'.encode())[0] == [(1, 1)] * 3
    )
    assert parse_bytes(b"x,y,id\n1,1,a\n#2,2,b\n")[0] == [(1, 1)]
    assert parse_bytes(b"id,x,y\n#1,1,1\n#2,2,2\n")[0] == [(1, 1), (2, 2)]
    for doubtful in ("#b,2,2", "// b,2,2", "-- b,2,2"):
        assert catch_input_error(f"{rows}{doubtful}\n".encode()).line == 5
    assert catch_input_error(b"id,x,y\n#a,1,1\n#b,2,2\n#b,2,2\nc,3,3\n").line == 5


def test_reader_swaps_y_and_x_in_bulk():
    dots = [(n, 7 * n) for n in range(900)]
    text = "y,x\n" + "".join(f"{y},{x}\n" for x, y in dots)
    assert parse_bytes(text.encode())[0] == dots


def test_load_parquet_rejects_gzip_and_duplicate_columns(tmp_path):
    path = write_parquet(tmp_path, "x, y AS q, y")
    assert "gzipped Parquet" in str(catch_input_error(gzip.compress(path.read_bytes())))
    twice = path.read_bytes().replace(b"\x01q", b"\x01X")  # DuckDB writes no such file.
    assert "two columns named x" in str(catch_input_error(twice, folds_file=FOLDS))


def test_load_parquet_accepts_a_backslash_in_the_path(tmp_path, example_puzzle):
    write_parquet(tmp_path, "x, y").rename(path := tmp_path / "a\\[1].parquet")
    (tmp_path / "a").mkdir()
    duckdb.execute(f"COPY (SELECT 1 x, 1 y) TO '{tmp_path}/a/1.parquet'")
    assert load_dots_and_folds(path, FOLDS) == example_puzzle


@pytest.mark.parametrize("kind", ["csv", "parquet"])
def test_loader_rejects_the_table_of_all_steps(kind, db_path):
    path = db_path.with_suffix(f".{kind}")
    with duckdb.connect(db_path, read_only=True) as db:
        db.execute(f"COPY dots TO '{path}'")
    for source in (path, path.read_bytes()):
        message = str(catch_input_error(source, folds_file=FOLDS))
        assert "column 'step' partitions the rows into groups" in message
        assert "READ_" not in message


@pytest.mark.parametrize("label", ["Summe", "合計", "", "19"])
@pytest.mark.parametrize("last", [True, False])
def test_loader_rejects_a_row_of_sums_under_any_label(label, last, tmp_path):
    rows = DOTS.read_text().split()[1:]
    rows = [f"{n},{row}" for n, row in enumerate(rows)]
    rows.insert(len(rows) if last else 0, f"{label},89,132")
    (path := tmp_path / "dots.csv").write_text("\n".join(["id,x,y", *rows]))
    duckdb.execute(f"COPY (FROM '{path}') TO '{path}.parquet'")
    for source in (path, f"{path}.parquet"):
        assert "x=89 and y=132 holds the sums" in str(
            catch_input_error(source, folds_file=FOLDS)
        )


def test_loader_accepts_sums_that_are_not_totals(tmp_path, example_puzzle):
    assert parse_bytes(b"x,y\n1,2\n3,4\n4,6")[0] == [(1, 2), (3, 4), (4, 6)]
    assert parse_bytes(b"id,x,y\na,1,2\nb,3,4\nc,4,7")[0] == [(1, 2), (3, 4), (4, 7)]
    assert parse_bytes(b"id,x,y\na,1,2\nb,1,2")[0] == [(1, 2), (1, 2)]
    path = write_parquet(tmp_path, "x, y", "UNION ALL SELECT 89, 132")
    for folds in ("x=45\ny=7", "x=5\ny=66", "x=5"):
        dots, _ = load_dots_and_folds(path, io.StringIO(folds))
        assert dots == [*example_puzzle[0], (89, 132)]


@pytest.mark.parametrize("name", ["", "the \"$gap\" 'set'", "\x1b[2J"])
@pytest.mark.parametrize("values", ["aabb", "abab", "a  a", "0110", "aaab", "aa a"])
def test_loader_rejects_a_grouping_column(name, values):
    rows = "".join(f"{value},{n},1\n" for n, value in enumerate(values))
    message = str(catch_input_error(f"{name},x,y\n{rows}".encode(), folds_file=FOLDS))
    assert "into groups" in message
    assert "\x1b" not in message


def test_grouping_check_trims_spaces():
    assert "into groups" in str(catch_input_error(b"x,y,set\n1,1,a\n2,7, a \n5,1,b\n"))


@pytest.mark.parametrize("values", ["abcd", "aaaa", " a b ", "    "])
def test_loader_ignores_a_constant_or_unique_column(values):
    rows = "".join(f"{n}, {value},1\n" for n, value in enumerate(values))
    source = io.StringIO(f"x,note,y\n{rows}")
    solution = solve(source, folds_file=io.StringIO("x=9"), part=1)
    assert (solution.part1, solution.warnings) == (len(values), ())


def test_table_parser_normalizes_equivalent_cells():
    rows = [
        "1,1,a",
        "2,1, a",
        '3,1,"a"',
        "4e0,1, a ",
        '5e0,1,"a"',
        f"{10**18 - 1}.0,1,a",
    ]
    dots, _ = parse_bytes("\n".join(["x,y,note", *rows, ""]).encode())
    assert [x for x, _ in dots] == [1, 2, 3, 4, 5, 10**18 - 1]


@pytest.mark.parametrize("values", ["21", "132", ("2.0", "1.0")])
@pytest.mark.parametrize("name", ["order", ""])
def test_table_parser_rejects_unsorted_numbers_beside_the_folds(name, values):
    rows = f"{name},axis,crease\n" + "".join(f"{value},y,7\n" for value in values)
    assert "not ascending" in str(catch_input_error(DOTS, folds_file=io.StringIO(rows)))


def make_folds_table(values):
    rows = zip(values, "xyxy", strict=True)
    lines = (f"{n},{axis},9,{value}\n" for n, (value, axis) in enumerate(rows, 1))
    return io.StringIO("step,axis,crease,other\n" + "".join(lines))


@pytest.mark.parametrize(
    "values", ["aaaa", "abcd", "a  b", "1010", ["left", "up", "left", "up"]], ids=str
)
def test_table_parser_ignores_a_harmless_column_beside_the_folds(values):
    assert load_dots_and_folds(DOTS, make_folds_table(values))[1] == [
        (axis, 9) for axis in "xyxy"
    ]


@pytest.mark.parametrize("values", ["aabb", "1122", "aaab", "aa  "])
def test_table_parser_rejects_a_column_that_groups_the_folds(values):
    assert "'other' partitions" in str(
        catch_input_error(DOTS, folds_file=make_folds_table(values))
    )


def test_load_parquet_ignores_extra_columns(tmp_path, example_puzzle):
    more = "1 AS x_1, {'x': 1} AS puzzle, [x, y] AS id"
    assert (
        load_dots_and_folds(write_parquet(tmp_path, f"x, y, {more}"), FOLDS)
        == example_puzzle
    )


def test_load_parquet_accepts_a_newline_in_a_column_name(tmp_path, example_puzzle):
    path = write_parquet(tmp_path, 'x, y, ROW_NUMBER() OVER () AS "row\nid"')
    assert load_dots_and_folds(path, FOLDS) == example_puzzle


def test_load_parquet_rejects_a_decimal_of_over_38_digits():
    error = catch_input_error(DATA / "long-decimal.parquet", folds_file=FOLDS)
    assert "column x is a decimal of 40 digits" in str(error)


def test_error_names_an_unnamed_column_by_its_number():
    rows = b",x,y\na,1,1\na,2,7\nb,5,1\n"
    for source in (rows, DATA / "no-name.parquet"):
        assert ": column 1 partitions the rows" in str(
            catch_input_error(source, folds_file=FOLDS)
        )


@pytest.mark.parametrize("label", ["fold {}", "Fold-{}", "{}th", "#{} of all"])
def test_table_parser_compares_the_numbers_in_fold_labels(label, example_puzzle):
    rows = f"axis,crease,name\ny,7,{label}\nx,5,{label}\n".format
    assert load_dots_and_folds(DOTS, io.StringIO(rows(9, 10))) == example_puzzle
    error = catch_input_error(DOTS, folds_file=io.StringIO(rows(10, 9)))
    assert "'name' are not ascending" in str(error)


def test_table_parser_ignores_unrelated_numbers_in_fold_notes(example_puzzle):
    rows = "axis,crease,note\ny,7,row 7\nx,5,column 5\n"
    assert load_dots_and_folds(DOTS, io.StringIO(rows)) == example_puzzle


@pytest.mark.parametrize("row", ["{n};{x};{y}", "{x};{y};{n}", "{x};{y};"])
def test_table_parser_reads_rows_that_end_in_a_delimiter(row):
    header = row.format(n="id", x="x", y="y") + "note" * row.endswith(";")
    dots = [(n, 7 * n) for n in range(300)]
    lines = (row.format(n=x, x=x, y=y) + ";" * (x % 9 != 5) for x, y in dots)
    assert parse_bytes("\n".join([header, *lines, ""]).encode())[0] == dots
    extra_cell = f"{header}\n{row.format(n=1, x=1, y=1)};9\n"
    assert catch_input_error(extra_cell.encode()).line == 2


def test_table_parser_accepts_a_long_cell_in_the_first_row():
    limit = csv.field_size_limit()
    rows = f"x,y,note\n1,2,{'a' * 500_000}\n3,4,b\n"
    assert parse_bytes(rows.encode())[0] == [(1, 2), (3, 4)]
    assert csv.field_size_limit() == limit < 500_000


def test_loader_rejects_unlabelled_sums_beyond_the_sheet(tmp_path, example_puzzle):
    rows = f"{DOTS.read_text()}89,132\n"
    for source in (
        rows.encode(),
        write_parquet(tmp_path, "x, y", "UNION ALL SELECT 89, 132"),
    ):
        message = str(catch_input_error(source, folds_file=FOLDS))
        assert "x=89 and y=132 holds the sums" in message
    dots, _ = load_dots_and_folds(io.StringIO(f"{rows}89,132\n"), FOLDS)
    assert set(dots) == {*example_puzzle[0], (89, 132)}


def test_loader_reads_a_unit_square():
    dots, _ = load_dots_and_folds(io.StringIO("x,y\n0,0\n0,1\n1,0\n1,1\nx=1\ny=1"))
    assert len(dots) == 4


@pytest.mark.parametrize(
    "labels", [["count"], ["Max"], ["最大"], ["max", "min", "25%"]]
)
def test_loader_rejects_text_in_a_column_of_integers(labels, tmp_path):
    rows = [f"{n},{row}" for n, row in enumerate(DOTS.read_text().split()[1:])]
    rows += [f"{label},10,14" for label in labels]
    (path := tmp_path / "dots.csv").write_text("\n".join(["id,x,y", *rows]))
    duckdb.execute(f"COPY (FROM '{path}') TO '{path}.parquet'")
    for source in (path, f"{path}.parquet"):
        message = str(catch_input_error(source, folds_file=FOLDS))
        assert f"the row with x=10 and y=14 has '{min(labels)}'" in message


def test_loader_accepts_a_few_integers_in_a_column_of_text():
    assert len(parse_bytes(b"id,x,y\n12,1,1\na3,2,7\nb4,5,1\n")[0]) == 3
