"""People edit the numbered files, and all that is built from them must follow."""

import os
import re
import shutil

import duckdb
import oracle
import pytest
from queries import compute_expected_rows, format_input_tables
from support import DATA, EXAMPLE, ROOT, capture_stdout, extract_fields, run_cli

from origami_sql import RunError, connect, query, solve
from origami_sql.engine import plan, templates
from origami_sql.model import Fold

PATH = DATA / "edges/letters-that-touch.txt"
PUZZLE = oracle.parse_puzzle(PATH.read_text())


@pytest.fixture
def sql_editor(tmp_path, monkeypatch):
    """Changes the files that match a pattern, in a copy of sql/ that is then in use."""
    monkeypatch.setattr(
        templates, "SQL_DIRECTORY", shutil.copytree(ROOT / "sql", tmp_path / "sql")
    )

    def apply_edit(pattern, function):
        for path in templates.SQL_DIRECTORY.glob(pattern):
            path.write_bytes(function(path.read_text()).encode())
        templates.load_script.cache_clear()

    yield apply_edit
    templates.load_script.cache_clear()


def run_exported_script(path):
    """What the exported script prints, and the tables that it leaves."""
    script = re.sub(
        r"(?m)^\.\w.*", "", capture_stdout("export", path, "--dialect=duckdb")
    )
    db, printed = duckdb.connect(), []
    for statement in db.extract_statements(script):
        rows = db.execute(statement).fetchall()
        printed += rows if statement.type == duckdb.StatementType.SELECT else []
    left = {name for (name,) in db.execute("SHOW TABLES").fetchall()}
    return [value for (value,) in printed], left


def replace_outside_strings(pattern, new):
    def apply_edit(found):
        return found[0] if found[1] else new(found[0])

    return lambda sql: re.sub(f"(--.*|'[^']*')|{pattern}", apply_edit, sql)


STYLES = {
    "trailing spaces and CRLF": lambda sql: sql.replace("\n", "  \r\n"),
    "lower case": replace_outside_strings("[A-Z]", str.lower),
    "comments": replace_outside_strings(
        r"\bWHERE\b|;", lambda s: f"{s} -- it's (; with\n "
    ),
    "no last semicolon": lambda sql: sql.rstrip(";\n"),
    "OR REPLACE": lambda sql: sql.replace("CREATE ", "CREATE OR REPLACE "),
}
OTHER_LAYOUTS = {
    "one line": lambda sql: " ".join(re.sub("--.*", "", sql).split()),
    "a word on each line": replace_outside_strings(" ", lambda _: "\n\t"),
    "no indents": lambda sql: re.sub("(?m)^ +", "", sql),
    "all indented": lambda sql: re.sub("(?m)^", "  ", sql),
    "leading commas": lambda sql: sql.replace("\n),\n\n", "\n)\n, "),
}


@pytest.mark.parametrize("layout", OTHER_LAYOUTS)
@pytest.mark.parametrize(
    "name", [f"{name}.sql" for name in ["01_schema", *plan.ANSWER_FILES]]
)
def test_query_composes_another_layout_or_names_its_file(sql_editor, layout, name):
    sql_editor(name, OTHER_LAYOUTS[layout])
    try:
        outcome = (
            duckdb.connect()
            .execute(format_input_tables(*PUZZLE))
            .execute(query())
            .fetchall()
        )
    except RunError as error:
        outcome = str(error).partition(":")[0]
    assert outcome in (compute_expected_rows(*PUZZLE), f"sql/{name}")


@pytest.mark.parametrize("style", STYLES)
def test_reformatted_files_give_the_same_answers(sql_editor, style):
    sql_editor("0*.sql", STYLES[style])
    answer = oracle.solve_puzzle(*PUZZLE)
    assert extract_fields(solve(PATH)) == answer
    with connect(PATH) as db:
        lines = [line for (line,) in db.execute("SELECT line FROM grid").fetchall()]
    assert lines == answer["grid"]
    db = duckdb.connect().execute(format_input_tables(*PUZZLE))
    assert db.execute(query()).fetchall() == compute_expected_rows(*PUZZLE)
    printed, left = run_exported_script(PATH)
    assert printed == [answer["part1"], answer["part2"], *lines]
    assert {"dots_0", "dots_1", "paper", "sheet", "letters", "strokes"} < left
    assert not any(re.match(r"origami_[0-9a-f]{12}_", name) for name in left)


@pytest.mark.parametrize(
    ("name", "added"),
    [
        ("03_sheet.sql", "UPDATE sheet SET width = 3;"),
        ("04_font.sql", "CREATE TABLE more (letter TEXT);"),
        ("04_font.sql", "CREATE OR REPLACE TABLE glyphs AS SELECT 1;"),
        ("06_strokes.sql", "CREATE TABLE t AS SELECT (WITH a AS (SELECT 1) FROM a);"),
        ("09_grid.sql", "SELECT 1;"),
        ("06_strokes.sql", "CREATE TABLE a AS SELECT 1; CREATE TABLE b AS SELECT 2;"),
    ],
)
def test_query_names_a_file_that_cannot_be_composed(sql_editor, name, added):
    sql_editor(name, lambda sql: sql + added)
    with pytest.raises(RunError, match=f"^sql/{name}: "):
        query()


FOLDS = {
    "an UPDATE for each axis": """
        UPDATE paper SET x = 2 * crease - x
        FROM next_fold WHERE axis = 'x' AND x > crease;
        UPDATE paper SET y = 2 * crease - y
        FROM next_fold WHERE axis = 'y' AND y > crease;
    """,
    "no UPDATE": """
        CREATE OR REPLACE TABLE moved AS
        SELECT
            IF(axis = 'x', LEAST(x, 2 * crease - x), x) AS x,
            IF(axis = 'y', LEAST(y, 2 * crease - y), y) AS y
        FROM paper, next_fold;
        CREATE OR REPLACE TABLE paper AS FROM moved;
    """,
}


@pytest.mark.parametrize("variant", FOLDS)
def test_every_command_works_with_an_equivalent_fold(sql_editor, variant, tmp_path):
    def capture_outputs():
        capture_stdout("solve", EXAMPLE, "--db", db_path := tmp_path / "db", "--force")
        with duckdb.connect(db_path) as db:
            names = db.execute("SHOW TABLES").fetchall()
        commands = [["solve"], ["show"], ["show", "--svg=-"], ["trace", "8,10"]]
        commands += [["check", "18"], ["export", "--query", "--dialect=duckdb"]]
        printed = [run_cli(name, EXAMPLE, *more).stdout for name, *more in commands]
        return names, printed, run_exported_script(EXAMPLE)

    before = capture_outputs()
    sql_editor(
        "02_fold.sql", lambda sql: re.sub(r"(?s)UPDATE paper.*?;", FOLDS[variant], sql)
    )
    assert "CASE WHEN" not in templates.load_script("02_fold")
    assert capture_outputs() == before


def test_trace_rejects_a_changed_fold_rule(sql_editor):
    sql_editor("02_fold.sql", lambda sql: sql.replace("crease - y", "crease - y + 1"))
    result = run_cli("trace", EXAMPLE, "8,10")
    assert (result.returncode, result.stdout) == (1, "")
    assert "where step 1 has no dot" in result.stderr


def test_replace_once_names_a_file_without_its_pattern(sql_editor):
    sql_editor(
        "06_strokes.sql", lambda sql: sql.replace("TABLE strokes", 'TABLE "strokes"')
    )
    with pytest.raises(RunError, match=r"^sql/06_strokes.sql: .* TABLE strokes"):
        connect(EXAMPLE)


def test_every_copy_of_the_fold_rule_matches_the_fold():
    """DuckDB can run each of their expressions."""
    folds = [Fold("x", 9), Fold("x", 4), Fold("y", 2)]
    db = duckdb.connect().execute(templates.load_script("01_schema"))
    db.execute(plan.format_folds_insert(folds))
    dots = "INSERT INTO paper FROM RANGE(25) AS a, RANGE(9) AS b"
    db.execute(f"{dots}; {templates.load_script('check/mistakes')}")
    for sql in plan.plan_folds(1, folds, "fused", False)[1:4]:
        db.execute(sql)

    def evaluate_rule(v, expression):
        """Where each single fold along v puts each value of v."""
        rows = f"SELECT DISTINCT step, {v}, {expression} FROM dots_0, folds"
        return sorted(db.execute(f"{rows} WHERE axis = '{v}'").fetchall())

    alone = {step: run_fold_file([fold]) for step, fold in enumerate(folds, 1)}
    for i, v in enumerate("xy"):
        right = [
            (step, value, alone[step][value][i])
            for step, value, _ in evaluate_rule(v, 0)
        ]
        others = [
            f"reflect({v}, crease)",
            f"apply_fold_rule('right', {v}, crease, 0, 0)",
        ]
        for file in CASE_COPIES:
            cases = re.findall(
                rf"CASE WHEN [^\n]*? ELSE {v} END", templates.load_script(file)
            )
            assert cases, file
            others += [case for case in cases if "crease" in case]
        for other in others:
            assert evaluate_rule(v, other) == right, other
    chained = db.execute("SELECT DISTINCT x, fold_x(x) FROM dots_0").fetchall()
    assert sorted(chained) == [
        (x, dot[0]) for x, dot in enumerate(run_fold_file(folds))
    ]


CASE_COPIES = ["inspect/trails", "query/folding", "mysql/02_fold", "spark/02_fold"]
CASE_COPIES += ["spark/query/folding"]


def run_fold_file(folds):
    """Where 02_fold.sql itself puts each of the dots 0,0 to 24,24."""
    db, landed = duckdb.connect().execute(templates.load_script("01_schema")), []
    db.execute(plan.format_folds_insert(folds))
    for value in range(25):
        db.execute("DELETE FROM folds_made; DELETE FROM paper")
        db.execute(f"INSERT INTO paper VALUES ({value}, {value})")
        db.execute(templates.load_script("02_fold") * len(folds))
        landed += db.execute("FROM paper").fetchall()
    return landed


def test_manual_lists_every_copy_of_the_fold_rule():
    written = r"\* crease - [xyv]\b(?![.,])|ABS\((crease|\{)"
    files = [*ROOT.glob("sql/**/*.sql"), *ROOT.glob("origami_sql/**/*.py")]
    repeats = {
        os.path.relpath(path, ROOT / "sql")
        for path in files
        if path.name != "query.sql" and re.search(written, path.read_text())
    }
    manual = (ROOT / "sql/README.md").read_text()
    [table] = re.findall(r"(?s)\| Copy of the fold rule.*?\n\n", manual)
    assert repeats == {"02_fold.sql", *re.findall(r"[\w./]+\.(?:sql|py)", table)}
