"""The solver for an exported script, with an assertion at each step."""

import re
from collections.abc import Sequence

from ..engine.plan import ANSWER_FILES, format_folds_insert
from ..engine.templates import load_script, render_template
from ..model import Dialect, Fold
from .cte_parser import rename_tables, strip_comments_and_strings

_CREATE = re.compile(
    r"(?i)\bCREATE\s[\w\s]*?\b(TABLE|VIEW)\s+(?:IF\s+NOT\s+EXISTS\s+)?(\w+)"
)
# An expression that raises an error with the given message.
_RAISE_EXPRESSIONS = {
    "duckdb": "ERROR('{}')",
    "sqlite": "JSON_EXTRACT('0', '{}')",
    "postgres": "CAST(CONCAT('{}') AS BIGINT)",
    "mysql": "9223372036854775807 + LENGTH('{}')",
    "spark": "RAISE_ERROR('{}')",
}


def build_solver_scripts(
    folds: Sequence[Fold], expected_count: object, dialect: Dialect
) -> list[str]:
    """Return the scripts that solve `folds`, each of which fails unless its step is
    complete. The paper is named `folding` until the last fold. The caller inserts the
    dots after the first script, and `expected_count` is SQL for their number."""
    fail = _RAISE_EXPRESSIONS[dialect].format
    load_error = fail("no dots, or a value is NULL or not an integer from 0 to 10^18")
    first = render_template(
        "export/first_step", expected_count=expected_count, fail=load_error
    )
    scripts = [
        _load_terminated_script("01_schema", dialect),
        format_folds_insert(folds),
        first,
    ]
    for step in range(1, len(folds) + 1):
        placeholders = {
            "step": step,
            "previous": step - 1,
            "fail": fail("a fold failed"),
        }
        store_step = render_template("export/next_step", **placeholders)
        fold = f"{_load_terminated_script('02_fold', dialect)}\n{store_step}"
        if step > 1:  # Only the first fold keeps its comments.
            fold = f"-- Fold {step}.\n" + re.sub(r"(?m)^ *(?:--.*)?\n", "", fold)
        scripts.append(fold)
    return [
        *(rename_tables(sql, {"paper": "folding"}) for sql in scripts),
        f"CREATE TABLE paper AS SELECT x, y FROM dots_{len(folds)};\n",
        *(_load_terminated_script(name, dialect) for name in ANSWER_FILES),
    ]


def find_created_objects(scripts: Sequence[str]) -> dict[str, str]:
    """Return the kind, TABLE or VIEW, of each name that `scripts` create."""
    matches = _CREATE.findall(strip_comments_and_strings("\n".join(scripts)))
    return {name.lower(): kind.upper() for kind, name in matches}


def _load_terminated_script(name: str, dialect: Dialect) -> str:
    """Load the script `name`, and append a semicolon if it lacks the last one."""
    sql = load_script(name, dialect)
    return (
        sql if strip_comments_and_strings(sql).rstrip().endswith(";") else f"{sql}\n;\n"
    )
