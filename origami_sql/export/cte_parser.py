"""Split the numbered files into CTEs by their indentation.

sqlfluff makes each statement and each CTE start in the first column, and indents their
contents. So this module needs no SQL parser.
"""

import re
from collections.abc import Iterator, Mapping
from string import Template
from textwrap import dedent
from typing import NamedTuple

from ..engine.templates import Script
from ..errors import RunError

_COMMENT_OR_STRING = r"--.*|/\*(?s:.*?)\*/|'[^']*'"
# A comment belongs to what is directly below it, unless an empty line follows.
_COMMENT = r"(?:(?:--.*)?\n)*?(?P<comment>(?:--.*\n)*)"
_STATEMENT_HEAD = (
    rf"(?i){_COMMENT}(?:CREATE (?:OR REPLACE )?(?:TABLE|VIEW) (?P<name>\w+)(?: AS\s)?"
    r"|(?P<setting>SET )|(?=\w))"
)
_CTE = (
    rf"(?i){_COMMENT}(?:WITH )?(?P<name>\w+) AS \((?P<query>.*|\n(?:(?: .*)?\n)+)\),?\n"
)


class Cte(NamedTuple):
    """A common table expression, with the comment above it."""

    comment: str
    name: str
    query: str


def parse_ctes(
    file: Script, result_name: str | None, excluded_names: set[str]
) -> Iterator[Cte]:
    """Yield each table of `file` as a CTE, after the CTEs of its own WITH. A plain
    query is named `result_name`. SET statements and `excluded_names` are skipped."""
    for statement in _split_statements(file):
        if ";" in strip_comments_and_strings(statement):
            raise make_layout_error(file, "each statement must end its line")
        head = re.match(_STATEMENT_HEAD, statement)
        name = ((head and head["name"]) or result_name or "").lower()
        if head and (head["setting"] or name in excluded_names):
            continue
        if not (head and name):
            raise make_layout_error(
                file, "only CREATE TABLE ... AS SELECT can become a CTE"
            )
        rest = statement[head.end() :]
        while cte_match := re.match(_CTE, rest):
            yield _make_cte(
                file, cte_match["comment"], cte_match["name"], cte_match["query"]
            )
            rest = rest[cte_match.end() :]
        yield _make_cte(file, head["comment"], name, rest)


def make_layout_error(file: Script, reason: str) -> RunError:
    return RunError(f"{file.file}: {reason}")


def strip_comments_and_strings(sql: str) -> str:
    return re.sub(_COMMENT_OR_STRING, "", sql)


def rename_tables(sql: str, names: Mapping[str, str]) -> str:
    """Rename the identifiers in `sql` by `names`, but not in comments, strings or
    placeholders."""
    tokens = rf"{_COMMENT_OR_STRING}|\$?\w+"
    return re.sub(tokens, lambda token: names.get(token[0].lower(), token[0]), sql)


def render_partial(sql: str, **fragments: object) -> str:
    """Replace the placeholders that `fragments` names, and keep the others for a later
    call. A multi-line fragment gets the indentation of its placeholder's line."""

    def render_line(line: str) -> str:
        indent = "\n" + " " * (len(line) - len(line.lstrip(" ")))
        return Template(line).safe_substitute(fragments).replace("\n", indent)

    return "\n".join(map(render_line, sql.split("\n")))


def _split_statements(sql: str) -> Iterator[str]:
    """Yield the statements of `sql`, without the semicolon that ends their last
    line."""
    statement = ""
    for line in map(str.rstrip, sql.splitlines()):
        if strip_comments_and_strings(line).rstrip().endswith(";"):
            yield statement + re.sub(r";\s*(?:--.*)?$", "", line)
            statement = ""
        else:
            statement += f"{line}\n"
    if strip_comments_and_strings(statement).strip():
        yield statement


def _make_cte(file: Script, comment: str, name: str, query: str) -> Cte:
    is_query = re.match(
        r"(?i)[\s(]*(?:SELECT|VALUES)\b", strip_comments_and_strings(query)
    )
    if not is_query or re.search(r"(?i)\bWITH\b", strip_comments_and_strings(query)):
        raise make_layout_error(
            file, f"{name} is not laid out as one query, with any WITH first"
        )
    return Cte(comment, name.lower(), dedent(query).strip())
