"""The committed query, tables for it, and the rows that it should return."""

import oracle
from support import ROOT


def read_committed_sql(dialect, name="query.sql"):
    override = ROOT / "sql" / dialect / name
    return (override if override.exists() else ROOT / "sql" / name).read_text()


def compute_expected_rows(dots, folds):
    """The oracle's answer as the query's rows."""
    answer, paper = (
        oracle.solve_puzzle(dots, folds),
        oracle.compute_steps(dots, folds)[-1],
    )
    head, grid = (answer["part1"], answer["part2"], answer["dots"]), answer["grid"]
    if not grid:
        return [(*head, None, None, None)]
    top = min(y for _, y in paper) - next(n for n, s in enumerate(grid) if "#" in s)
    return [(*head, top + n, line, None) for n, line in enumerate(grid)]


def format_expected_rows(*puzzles):
    rows = [row for puzzle in puzzles for row in compute_expected_rows(*puzzle)]
    return [[None if v is None else str(v) for v in row] for row in rows]


def format_input_tables(dots, folds, number="BIGINT"):
    """The two tables, with loosely written axes, and steps that start below 0, have
    gaps and are out of order."""
    steps = [(7 * n - 9, f" {a.upper()}", c) for n, (a, c) in enumerate(folds)][::-1]
    return (
        f"CREATE TABLE origami_dots (y {number}, x {number});"
        f"CREATE TABLE origami_folds (step {number}, axis VARCHAR(9), crease {number});"
        f"INSERT INTO origami_dots (x, y) VALUES {str(dots + dots[:1])[1:-1]};"
        f"INSERT INTO origami_folds VALUES {str(steps)[1:-1]};\n"
    )
