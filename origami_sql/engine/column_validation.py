"""Reject a table of dots with a summary row, or with an extra column that partitions
the rows into several puzzles or steps."""

from ..errors import InputError, quote_excerpt
from ..puzzle.table_parser import make_grouping_error
from .quoting import format_variables, quote_identifier
from .session import Session
from .templates import load_script, render_template


def validate_extra_columns(db: Session, name: str, columns: dict[str, str]) -> None:
    """Validate `columns` of the table `cells`, loaded from the file `name`. Each column
    maps to its label for messages."""
    if columns:  # With a possible label, a row of sums is rejected wherever it lies.
        reject_totals_row(db, name, format_variables(x_crease=-1, y_crease=-1))
    for column, label in columns.items():
        identifier = quote_identifier(column)
        sql = render_template("load/find_summary_row", column=identifier)
        for row in db.fetch_rows(sql, progress_label="checking"):
            raise InputError(
                f"{name}: the row with x={row.x} and y={row.y} has "
                f"{quote_excerpt(row.label)} among the integers of column {label}\n"
                "Remove it if it is a summary, or else remove that column."
            )
        sql = render_template("load/check_grouping_column", column=identifier)
        if db.run_scripts(sql, progress_label="checking"):
            raise make_grouping_error(name, label)


def reject_totals_row(db: Session, name: str, creases: str) -> None:
    """Reject a row of `paper` that holds the sums of the others, if it lies beyond
    twice the creases that the script `creases` sets."""
    sql = load_script("load/find_totals_row")
    for x, y in db.run_scripts(creases, sql, progress_label="checking"):
        raise InputError(
            f"{name}: the row with x={x} and y={y} holds the sums of all the others\n"
            "Remove it if it is a row of totals. If it is a dot, keep only the columns "
            "x and y, and list it twice."
        )
