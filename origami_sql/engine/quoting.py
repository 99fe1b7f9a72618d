"""Format Python values as SQL literals and identifiers."""

import glob
import re
from collections.abc import Iterable
from pathlib import Path

from ..errors import RunError, UsageError, escape_text, quote_excerpt


def format_literal(value: object) -> str:
    """Return `value` as a DuckDB literal."""
    if value is None:
        return "NULL"
    if isinstance(value, int):
        return str(value)
    if str(value).encode(errors="replace").decode() != str(value):
        raise RunError(f"DuckDB takes only valid UTF-8, not {escape_text(value)}")
    return "'" + str(value).replace("'", "''") + "'"


def quote_identifier(name: str) -> str:
    return '"' + name.replace('"', '""') + '"'


def format_values(rows: Iterable[Iterable[object]]) -> str:
    """Return `rows` as a VALUES list."""
    lines = (", ".join(map(format_literal, row)) for row in rows)
    return "VALUES\n(" + "),\n(".join(lines) + ")"


def format_path(path: Path) -> str:
    """Return `path` as a literal for DuckDB's readers, with glob characters escaped."""
    return format_literal(glob.escape(str(path)))


def format_variables(**values: object) -> str:
    """Return statements that set `values` as DuckDB variables, for GETVARIABLE."""
    return "".join(
        f"SET VARIABLE {name} = {format_literal(value)};\n"
        for name, value in values.items()
    )


def validate_table_name(name: str, option: str) -> str:
    """Return `name`, the value of `option`, if it is an unquoted identifier. This
    prevents SQL injection."""
    if not re.fullmatch(r"(?a)([A-Za-z_]\w*\.){0,2}[A-Za-z_]\w*", str(name)):
        raise UsageError(
            f"{option} takes a table name like dots or shop.dots, not "
            f"{quote_excerpt(str(name))}"
        )
    return name
