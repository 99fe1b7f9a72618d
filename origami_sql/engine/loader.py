"""Load a puzzle's dots into the table `paper`."""

import os
from pathlib import Path

from ..errors import InputError, UsageError
from ..files import is_path, is_stdin
from ..model import Dot, Fold, Puzzle, Source
from ..puzzle.parse_state import ParseState
from ..puzzle.source import PARQUET_MAGIC, describe_source, open_source, read_chunks
from ..puzzle.text_parser import AXIS_HEADER_HINT
from .column_validation import reject_totals_row
from .quoting import format_variables
from .session import Session
from .templates import load_script
from .text_loader import load_text
lazy from . import parquet_loader


def load_puzzle(
    db: Session,
    source: Source,
    folds_file: Source | None,
    require_dots: bool = True,
    require_folds: bool = True,
) -> Puzzle:
    """Create the solver's tables, and load `source` into `paper`. The folds come from
    `folds_file` if it is given, and are only returned."""
    if is_stdin(source) and is_stdin(folds_file):
        raise UsageError("only one of INPUT and --folds-file can be -")
    db.run_scripts(load_script("01_schema"))
    files: list[tuple[Source, type | None]]
    files = (
        [(source, None)] if folds_file is None else [(source, Dot), (folds_file, Fold)]
    )
    states = [ParseState(describe_source(file), kind) for file, kind in files]
    for (file, _), state in zip(files, states, strict=True):
        _load_source(db, file, state)
    dot_state, fold_state = states[0], states[-1]
    if require_dots and not dot_state.dot_count:
        raise InputError(
            f"{dot_state.name}: no dots\nList them as x,y, one per line. "
            "A file of folds alone goes after --folds-file."
        )
    if require_folds and not fold_state.folds:
        raise InputError(
            f"{fold_state.name}: no folds\nAdd lines like 'fold along y=7', "
            "or name a file of them with --folds-file."
        )
    [(dot_count,)] = db.run_scripts("SELECT COUNT(*) FROM paper;")
    first = dict(reversed(fold_state.folds))
    creases = format_variables(x_crease=first.get("x"), y_crease=first.get("y"))
    reject_totals_row(db, dot_state.name, creases)
    if line := dot_state.header_candidate:
        is_strict = dot_state.needs_axis_confirmation
        if reason := _detect_axis_ambiguity(db, creases, is_strict):
            raise line.make_error(f"{AXIS_HEADER_HINT}.\n{reason}")
    return Puzzle(dot_count, fold_state.folds)


def _detect_axis_ambiguity(db: Session, creases: str, is_strict: bool) -> str | None:
    """Return the reason why the first creases, which the script `creases` sets,
    contradict the column order, or None. If `is_strict`, they must also rule out the
    other order."""
    sql = load_script("load/check_axis_order")
    [order] = db.fetch_rows(creases, sql, progress_label="checking")
    if order.fits_swapped and not order.fits_as_written:
        return "These dots fit their folds only with x and y swapped"
    if is_strict and (order.fits_swapped or not order.fits_as_written):
        return "The folds do not confirm that x comes first"
    return None


def _load_source(db: Session, source: Source, state: ParseState) -> None:
    if is_path(source) and not is_stdin(source) and os.path.isdir(source):
        parquet_loader.load_dataset(db, Path(source), state)
        return
    with open_source(source) as file:
        if file.peek().startswith(PARQUET_MAGIC):
            parquet_loader.load_file(db, source, file, state)
        else:
            load_text(db, read_chunks(source, file, db.progress), state)
