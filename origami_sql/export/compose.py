"""Compose the solver's files into one SELECT, as dbt inlines its models.

All CTEs are in one WITH list, so that each can be renamed if a user's table has its
name. MariaDB crashes if a nested WITH has such a name.
"""

import re
from collections.abc import Iterator, Sequence
from textwrap import indent

from ..engine import plan
from ..engine.templates import Script, load_script, render_integer_cast
from ..model import Dialect
from ..puzzle.grammar import MAX_COORDINATE
from .cte_parser import (
    Cte,
    make_layout_error,
    parse_ctes,
    rename_tables,
    render_partial,
)

_ENGINE_NAMES = {"sqlite": "SQLite", "mysql": "MySQL and MariaDB", "spark": "Spark"}
# MySQL 8.0.26 truncates every line if group_concat_max_len is as high as 2^30.
_MYSQL_HINT = (
    "\n/*+ SET_VAR(group_concat_max_len = 100000000)"
    " SET_VAR(cte_max_recursion_depth = 1000000) */\n   "
)
# The CTE names for the files that end in a plain query.
_RESULT_CTE_NAMES = {
    "07_count": "part1_count",
    "08_message": "message_text",
    "09_grid": "grid",
}
# Expensive CTEs with many readers, which query/materialize_cte.sql wraps.
_MATERIALIZED_CTES = ("ruler", "sheet", "letter_columns")


def compose_query(
    dots_query: str, folds_query: str, tables: Sequence[str], dialect: Dialect
) -> str:
    """Return the solver over `dots_query` and `folds_query`, which read `tables`."""
    is_mysql = dialect == "mysql"
    outline = render_partial(
        load_script("query/outline"),
        engines=_ENGINE_NAMES.get(dialect, "DuckDB and PostgreSQL"),
        folding=load_script("query/folding", dialect).strip(),
        max_coordinate=MAX_COORDINATE,
        bigint="SIGNED" if is_mysql else "BIGINT",
        dialect_checks=load_script("mysql/query/checks").strip() if is_mysql else "",
        hint=_MYSQL_HINT if is_mysql else "",
        **{
            f"integer_{v}": render_integer_cast(v, dialect)
            for v in ("x", "y", "step", "crease")
        },
    )
    names = re.findall(r"(?m)^(?:WITH RECURSIVE )?(\w+) (?:\(.*\) )?AS \($", outline)
    solver = ""
    for file, cte in _collect_solver_ctes(dialect, {*names, "folds", "next_fold"}):
        if cte.name in names:
            raise make_layout_error(file, f"the query has another CTE named {cte.name}")
        names.append(cte.name)
        solver += _format_cte(cte)
    sql = render_partial(
        outline, solver=rename_tables(solver.strip(), {"folds": "ordered_folds"})
    )
    sql = rename_tables(sql, _resolve_name_conflicts(names, tables))
    return re.sub(
        r"(?m)^ +\n", "", render_partial(sql, dots=dots_query, folds=folds_query)
    )


def _collect_solver_ctes(
    dialect: Dialect, outline_names: set[str]
) -> Iterator[tuple[Script, Cte]]:
    """Yield the CTEs of the numbered files, except those tables of the schema that
    `outline_names` replace."""
    for name in ("01_schema", *plan.ANSWER_FILES):
        file = load_script(name, dialect)
        excluded_names = outline_names if name == "01_schema" else set()
        for cte in parse_ctes(file, _RESULT_CTE_NAMES.get(name), excluded_names):
            query = cte.query
            if cte.name == "grid":  # The last SELECT sorts the lines by their y.
                query, match_count = re.subn(r"(?im)^SELECT(\s+)", r"\g<0>y,\1", query)
                if match_count != 1:
                    raise make_layout_error(
                        file, "the grid needs one SELECT that starts a line"
                    )
            if cte.name in _MATERIALIZED_CTES and dialect in ("mysql", "spark"):
                wrapper = load_script("query/materialize_cte", dialect)
                query = render_partial(wrapper, cte_name=cte.name, query=query).strip()
            yield file, cte._replace(query=query)


def _format_cte(cte: Cte) -> str:
    return f"{cte.comment}{cte.name} AS (\n{indent(cte.query, '    ')}\n),\n\n"


def _resolve_name_conflicts(
    cte_names: Sequence[str], tables: Sequence[str]
) -> dict[str, str]:
    """Return new names for the `cte_names` that equal one of `tables` or its schema."""
    user_names = {part for table in tables for part in table.lower().split(".")}
    names = {}
    for cte in sorted(user_names.intersection(cte_names)):
        names[cte] = f"solver_{cte}"
        while names[cte] in user_names or names[cte] in cte_names:
            names[cte] += "_"
    return names
