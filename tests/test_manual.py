"""The manual is true, and leaves nothing out."""

import doctest
import inspect
import os
import re
import shutil

import duckdb
import engines
import pytest
import typer
from support import ALL_ENGINES, DATA, PATH, ROOT, SAMPLE, import_optional, run_process

import origami_sql
from origami_sql.cli.commands import app

README = (ROOT / "README.md").read_text()
SQL_PAGE = (ROOT / "sql/README.md").read_text()


def extract_blocks(language, page=README):
    fenced = re.findall(r"(?ms)^```(\w*)\n(.*?)^```", page)
    return "".join(text for name, text in fenced if name == language)


@pytest.fixture
def clone(tmp_path, monkeypatch):
    shutil.copytree(DATA, tmp_path / "tests/data")
    shutil.copytree(ROOT / "sql", tmp_path / "sql")
    monkeypatch.chdir(tmp_path)
    return tmp_path


def run_examples(page):
    engines.find_program("sqlite3")
    for example in re.split(r"(?m)^\$ ", extract_blocks("console", page))[1:]:
        end = "\nEND\n" if "<<'END'" in example else "\n"
        command, _, shown = example.partition(end)
        if command.startswith("duckdb") and not shutil.which("duckdb", path=PATH):
            assert not ALL_ENGINES, "the DuckDB shell is not installed"
            continue
        argv = ["bash", "-o", "pipefail", "-c", command + end]
        result = run_process(argv, env=os.environ | {"PATH": PATH})
        assert (result.stdout, result.stderr) == (shown, ""), command
        wrong = shown.startswith(("Wrong", '{"right": false')) or "wrong fold" in shown
        assert result.returncode == (3 if wrong else 0), command


def test_readme_opening_matches_the_sample_and_ci():
    solving, testing = extract_blocks("sh").splitlines()
    assert f"$ {solving.rpartition('.venv/bin/')[2]}\n" in extract_blocks("console")
    assert testing in (ROOT / ".ci/run").read_text()
    start, folds, _ = extract_blocks("").split("…\n")
    assert re.match(f"{start}.*\n\n{folds}", SAMPLE.read_text(), re.DOTALL)


def test_readme_commands_print_the_shown_output(clone):
    run_examples(README)
    assert (clone / "folding.svg").read_text() == (DATA / "folding.svg").read_text()


def test_sql_page_commands_print_the_shown_output(clone):
    queries = {path: path.read_text() for path in clone.glob("sql/**/query.sql")}
    for path, text in queries.items():
        path.write_text(f"-- Stale.\n{text}")
    run_examples(SQL_PAGE)
    assert {path: path.read_text() for path in queries} == queries


def run_python(page):
    example = doctest.DocTestParser().get_doctest(
        extract_blocks("pycon", page), {}, "", "", 0
    )
    failed, attempted = doctest.DocTestRunner().run(example)
    assert attempted
    assert not failed


def test_readme_python_example_passes(clone):
    run_python(README)


def test_pandas_example_passes(clone):
    import_optional("pandas")
    run_python(SQL_PAGE)


def test_readme_names_every_command_flag_and_function():
    group = typer.main.get_command(app)
    words = [f"origami-sql {name}" for name in group.commands] + origami_sql.__all__
    for command in (group, *group.commands.values()):
        words += [o for param in command.params for o in param.opts if o[0] == "-"]
    assert [w for w in words if not re.search(rf"{w}(?![\w-])", README)] == []


def test_sql_page_names_every_sql_file():
    assert [p.name for p in ROOT.glob("sql/[!.R]*") if p.name not in SQL_PAGE] == []


def test_readme_fold_gives_the_table_on_the_sql_page():
    sql = extract_blocks("sql")
    fold = (ROOT / "sql/02_fold.sql").read_text()
    assert all(statement in fold for statement in sql.split("\n\n"))
    table = re.findall(r"(?m)^\| (\d,\d) \| (\d,\d) \| (\d,\d)? ?\|$", SQL_PAGE)
    before, after, folded = (sorted(filter(None, c)) for c in zip(*table, strict=True))
    db = duckdb.connect().execute((ROOT / "sql/01_schema.sql").read_text())
    db.execute(f"INSERT INTO paper VALUES ({'), ('.join(before)})")
    db.execute(f"INSERT INTO folds VALUES (1, 'y', 2); {sql}")
    for name, shown in (("paper", after), ("folded", folded)):
        rows = db.execute(f"SELECT x || ',' || y FROM {name} ORDER BY ALL").fetchall()
        assert [dot for (dot,) in rows] == shown


@pytest.mark.parametrize("page", ["README.md", "sql/README.md", "tests/README.md"])
def test_manual_links_resolve(page):
    page = ROOT / page
    for name, anchor in re.findall(r"\]\(([\w./]*)(?:#([\w-]+))?\)", page.read_text()):
        text = (page.parent / name if name else page).read_text()
        headings = re.findall(r"(?m)^#+ (.*)", text.replace(".", ""))
        assert anchor in ["", *(each.lower().replace(" ", "-") for each in headings)]


def test_check_page_names_every_mistake():
    db = duckdb.connect().execute((ROOT / "sql/check/mistakes.sql").read_text())
    page = (ROOT / "sql/check/README.md").read_text()
    names = db.execute("SELECT DISTINCT name FROM mistakes").fetchall()
    assert [name for (name,) in names if f"`{name}`" not in page] == []


def test_readme_table_matches_the_signatures():
    rows = re.findall(r"(?m)^\| (`\w+\(.*?) \|(.*?)\|", README)
    assert len(rows) == 6
    for calls, keywords in rows:
        for name, positional in re.findall(r"(\w+)\((.*?)\)", calls):
            function = getattr(origami_sql, name)
            documented = re.findall(r"\w+", f"{positional} {keywords}")
            assert [*inspect.signature(function).parameters] == documented
            with pytest.raises(TypeError, match="unexpected keyword argument 'thread'"):
                function(SAMPLE, thread=1)
