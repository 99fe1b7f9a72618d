"""The SQL files, and the rendering of their placeholders."""

import re

import pytest
from support import ROOT

from origami_sql import RunError
from origami_sql.engine.templates import render_template

DIALECTS = ("sqlite", "postgres", "mysql", "spark")
SQL_NAMES = {
    path.relative_to(ROOT / "sql").with_suffix("").as_posix()
    for path in ROOT.glob("sql/**/*.sql")
}
OVERRIDES = {name for name in SQL_NAMES if name.split("/")[0] in DIALECTS}
PUBLIC_NAMES = {"input", "query"}  # Users run these, and Python never loads them.
SOURCE = "".join(path.read_text() for path in ROOT.glob("origami_sql/**/*.py"))
LOADED_NAMES = set(re.findall(r'"(0\d_\w+|\w+(?:/\w+)+)"', SOURCE))


def test_every_default_sql_file_is_loaded():
    assert set() == SQL_NAMES - OVERRIDES - PUBLIC_NAMES - LOADED_NAMES


def test_every_override_has_a_default_or_a_caller():
    known_names = SQL_NAMES | LOADED_NAMES
    unused = {name for name in OVERRIDES if name.partition("/")[2] not in known_names}
    assert unused - LOADED_NAMES == set()


def test_every_loaded_name_is_a_sql_file():
    overridden_names = {name.partition("/")[2] for name in OVERRIDES}
    assert LOADED_NAMES - SQL_NAMES - overridden_names == set()


def test_render_template_inserts_a_value_verbatim():
    sql = render_template("load/check_grouping_column", column='"a\n$b\\1"')
    assert 'cells."a\n$b\\1"::TEXT' in sql


@pytest.mark.parametrize("values", [{}, {"colunm": "a"}, {"column": "a", "path": "b"}])
def test_render_template_rejects_an_unmatched_placeholder(values):
    with pytest.raises(RunError, match=r"^sql/load/\w+.sql: unmatched placeholder"):
        render_template("load/check_grouping_column", **values)
