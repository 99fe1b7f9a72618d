"""Export the solver and a puzzle as one script for another engine's client.

A client may continue after an error, so the script is safe whichever statements fail.
It changes only tables with its own prefix. Each step is stored only if its assertion
holds, and the answers are read from the stored steps. Finally the tables are renamed to
drop the prefix, which never overwrites a table.
"""

import hashlib
from collections.abc import Iterator
from itertools import batched
from pathlib import Path
from typing import IO

from ..engine.loader import load_puzzle
from ..engine.quoting import format_literal, validate_table_name
from ..engine.session import open_session
from ..engine.templates import load_script, render_integer_cast
from ..errors import UsageError
from ..files import spool_to_file
from ..model import Dialect, ProgressCallback, Puzzle, Source
from . import assertions
from .cte_parser import rename_tables, render_partial

_DOTS_PER_INSERT = 1000


def export_script(
    source: Source,
    dialect: Dialect,
    dots_from: str | None,
    folds_file: Source | None,
    progress: ProgressCallback | None,
) -> IO[bytes]:
    """Return the script for `source` in a temporary file. With `dots_from`, the script
    reads the dots from that table."""
    table = None if dots_from is None else validate_table_name(dots_from, "--dots-from")
    with open_session(progress=progress) as db:
        puzzle = load_puzzle(db, source, folds_file, require_dots=not table)
        dots_path = db.directory / "sorted.csv"
        target = format_literal(dots_path)
        copy = f"COPY (FROM paper ORDER BY ALL) TO {target} (HEADER false);"
        db.run_scripts(copy, progress_label="sorting")
        statements = _generate_statements(puzzle, dots_path, table, dialect)
        return spool_to_file((f"{sql}\n".encode() for sql in statements), progress)


def _generate_statements(
    puzzle: Puzzle, dots_path: Path, table: str | None, dialect: Dialect
) -> Iterator[str]:
    expected_count = "SELECT COUNT(*) FROM $source" if table else puzzle.dot_count
    schema, *scripts = assertions.build_solver_scripts(
        puzzle.folds, expected_count, dialect
    )
    kinds = assertions.find_created_objects([schema, *scripts])
    # The script leaves its tables, except those that only the folds use.
    scratch_tables = {
        "folding",
        *assertions.find_created_objects([load_script("02_fold", dialect)]),
    } - {"paper"}
    output_tables = [
        n for n, kind in kinds.items() if kind == "TABLE" and n not in scratch_tables
    ]
    if table and table.lower() in output_tables:
        raise UsageError(
            f"the script creates a table named {table} itself\n"
            "Give --dots-from a table of another name, or in another schema."
        )
    # The prefix is a hash of the puzzle, so no table of the user's or of another
    # puzzle's script has it.
    with dots_path.open("rb") as file:
        digest = hashlib.file_digest(file, "sha256")
    digest.update(f"{table} {puzzle.folds}".encode())
    names = {name: f"origami_{digest.hexdigest()[:12]}_{name}" for name in kinds}
    drops = "".join(f"DROP {kinds[n]} IF EXISTS {names[n]};\n" for n in reversed(kinds))
    if table:
        casts = {f"integer_{v}": render_integer_cast(v, dialect) for v in "xy"}
        scripts.insert(0, render_partial(load_script("export/copy"), **casts))
    yield (
        f"-- Transparent Origami for {dialect}, written by origami-sql.\n"
        "-- Prints part 1, the letters and the grid, and leaves the tables dots_0 to "
        f"dots_{len(puzzle.folds)}.\n"
    )
    yield render_partial(
        load_script("export/begin", dialect), tables=", ".join(map(repr, output_tables))
    )
    yield f"-- Drop the tables of an interrupted run of this script.\n{drops}"
    yield rename_tables(schema, names)
    with dots_path.open() as file:
        for lines in () if table else batched(file, _DOTS_PER_INSERT, strict=False):
            rows = "".join(lines).rstrip().replace("\n", "),\n(")
            yield f"INSERT INTO {names['folding']} (x, y) VALUES\n({rows});\n"
    yield from (
        render_partial(rename_tables(sql, names), source=table) for sql in scripts
    )
    yield "-- Remove the prefix from the table names. This fails if a name exists."
    # One atomic statement, since MySQL has no transactional DDL.
    if dialect == "mysql":
        yield (
            "RENAME TABLE\n"
            + ",\n".join(f"{names[n]} TO {n}" for n in output_tables)
            + ";"
        )
    else:
        yield from (f"ALTER TABLE {names[n]} RENAME TO {n};" for n in output_tables)
    yield f"\n{drops}" + "COMMIT;" * (dialect != "spark")
