"""The order in which the SQL files run. Nothing is executed here."""

from collections.abc import Sequence
from itertools import pairwise

from ..model import Fold, Strategy
from .quoting import format_values
from .templates import load_script, render_template

# Up to these limits, the time depends on the number of statements, not of rows.
MAX_SMALL_DOTS = 50_000
_MAX_SMALL_FOLDS = 100
# A longer chain of creases is slow to plan as one expression.
_MAX_CHAIN_LENGTH = 64
# The files that each answer needs, in order. The last one returns it.
SHEET_FILE = "03_sheet"
COUNT_FILES = ("07_count",)
LETTER_FILES = ("04_font", "05_letters", "08_message")
GRID_FILES = ("06_strokes", "09_grid")
ANSWER_FILES = sorted([SHEET_FILE, *COUNT_FILES, *LETTER_FILES, *GRID_FILES])
RESTORE_FILES = ("01_schema", "inspect/restore", SHEET_FILE)
_STORE_INPUT = "CREATE TABLE dots_0 AS SELECT DISTINCT x, y FROM paper;"


def plan_folds(
    dot_count: int, folds: Sequence[Fold], strategy: Strategy, first_only: bool
) -> list[str]:
    """Return the scripts that apply `folds` to a loaded `paper`, or only the first fold
    if `first_only`."""
    folds = folds[:1] if first_only else folds
    is_large = dot_count > MAX_SMALL_DOTS or len(folds) > _MAX_SMALL_FOLDS
    if strategy == "fused" or (strategy == "auto" and is_large):
        chains = [
            _format_fold_macro("x", folds),
            _format_fold_macro("y", folds),
            load_script("fused/all_folds"),
        ]
        scripts = [load_script("fused/first_fold")] if first_only else chains
        return [format_folds_insert(folds), load_script("fused/begin"), *scripts]
    store_step = "CREATE TABLE dots_{} AS SELECT x, y FROM paper;"
    stores = [[store_step.format(step)] for step in range(1, len(folds) + 1)]
    return [
        format_folds_insert(folds),
        _STORE_INPUT,
        *plan_single_folds(dot_count, stores),
    ]


def plan_recorded_folds(dot_count: int, folds: Sequence[Fold]) -> list[str]:
    """Return the scripts that apply `folds` and record each step for `--db`."""
    record = [load_script(SHEET_FILE), load_script("inspect/record")]
    return [
        format_folds_insert(folds),
        _STORE_INPUT,
        load_script("inspect/begin"),
        *record,
        *plan_single_folds(dot_count, [record] * len(folds)),
        "DROP TABLE dots_0;",
        *(render_template("inspect/step", step=n) for n in range(len(folds) + 1)),
    ]


def plan_single_folds(dot_count: int, after_each: Sequence[Sequence[str]]) -> list[str]:
    """Return one fold per entry of `after_each`, followed by that entry's scripts."""
    scripts = [sql for after in after_each for sql in (load_script("02_fold"), *after)]
    if dot_count > MAX_SMALL_DOTS:
        return scripts
    # On few dots, optimizing the statements would cost more than it saves.
    return ["PRAGMA disable_optimizer;", *scripts, "PRAGMA enable_optimizer;"]


def format_folds_insert(folds: Sequence[Fold]) -> str:
    rows = ((step, *fold) for step, fold in enumerate(folds, 1))
    return f"INSERT INTO folds (step, axis, crease) {format_values(rows)};\n"


def _format_fold_macro(axis: str, folds: Sequence[Fold]) -> str:
    """Return a macro that reflects a coordinate about each crease of `axis` in `folds`.
    It inlines `reflect` and passes only the distance from one crease to the next, which
    saves a third of the work."""
    creases = [fold.crease for fold in folds if fold.axis == axis]
    value = "v"
    if nested_creases := creases[:_MAX_CHAIN_LENGTH]:
        distance = f"ABS({nested_creases[0]} - v)"
        for previous, crease in pairwise(nested_creases):
            distance = f"ABS({previous - crease} - {distance})"
        value = f"{nested_creases[-1]} - {distance}"
    if listed_creases := creases[_MAX_CHAIN_LENGTH:]:
        value = f"reflect_each({value}, {listed_creases})"
    return f"CREATE MACRO fold_{axis}(v) AS {value};"
