"""Load the SQL files, and render their placeholders."""

import re
from functools import cache
from pathlib import Path

from ..errors import (
    RunError,
    translate_os_errors,
)

# A wheel has the files inside the package; a checkout has them beside it.
_PACKAGE = Path(__file__).parents[1]
SQL_DIRECTORY = (
    _PACKAGE / "sql" if (_PACKAGE / "sql").is_dir() else _PACKAGE.parent / "sql"
)
_PLACEHOLDER = re.compile(r"\$([a-z_]+)")


class Script(str):
    """SQL text with the name of its file, for error messages."""

    file: str | None = None


def _make_script(file: str | None, text: str) -> Script:
    sql = Script(text)
    sql.file = file
    return sql


@cache
def load_script(name: str, dialect: str = "duckdb") -> Script:
    """Return the text of sql/`name`.sql, or of its override for `dialect`. A line that
    starts with --! describes a template, and is omitted so that it is not exported."""
    override = SQL_DIRECTORY / dialect / f"{name}.sql"
    path = override if override.exists() else SQL_DIRECTORY / f"{name}.sql"
    with translate_os_errors(f"read {path}"):
        text = path.read_text("utf-8-sig", errors="replace")
    text = re.sub(r"(?m)^--!.*\n", "", text)
    return _make_script(path.relative_to(SQL_DIRECTORY.parent).as_posix(), text)


def render_template(name: str, dialect: str = "duckdb", /, **values: object) -> Script:
    """Load the script `name`, and replace each placeholder $key with `values[key]`,
    verbatim. The placeholders and the keys must be the same set."""
    sql = load_script(name, dialect)
    if mismatches := values.keys() ^ _PLACEHOLDER.findall(sql):
        raise RunError(f"{sql.file}: unmatched placeholder ${min(mismatches)}")
    return _make_script(sql.file, _PLACEHOLDER.sub(lambda m: str(values[m[1]]), sql))


def replace_once(sql: Script, old: str, new: str) -> Script:
    """Replace `old`, which must occur exactly once in `sql` outside comments, by
    `new`."""
    pattern = rf"(?im)^((?:(?!--).)*?)\b{old}\b"
    text, match_count = re.subn(pattern, rf"\1{new}", sql)
    if match_count != 1:
        raise RunError(f"{sql.file}: expected {old} exactly once, found {match_count}")
    return _make_script(sql.file, text)


def render_integer_cast(column: str, dialect: str = "duckdb") -> str:
    """Return an expression for `column` as an integer, which is NULL if it is none."""
    expression = render_template("export/cast_integer", dialect, v=column)
    return re.sub(r"(?m)^ *--.*\n", "", expression).strip()
