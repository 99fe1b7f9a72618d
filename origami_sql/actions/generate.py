"""Generate a puzzle from its answer, with the files in sql/generate/."""

import re
from itertools import chain
from typing import IO

from ..engine.quoting import format_literal, format_variables
from ..engine.session import open_session
from ..engine.templates import load_script, render_template
from ..errors import UsageError, quote_excerpt
from ..files import spool_to_file
from ..model import ProgressCallback
from ..puzzle.grammar import MAX_COORDINATE

_DEFAULT_DOT_COUNT = 900
_MAX_TEXT_LENGTH = 400
_MAX_FOLDS = 60


def generate(
    text: str,
    *,
    dots: int | None = None,
    folds: int = 12,
    seed: int = 0,
    threads: int | None = None,
    memory_limit: str | None = None,
    progress: ProgressCallback | None = None,
) -> str:
    """Return a puzzle whose answer is `text`, with `dots` dots and `folds` folds. The
    random `seed` selects it. The other keywords are those of `solve`."""
    with generate_file(
        text, dots, folds, seed, threads, memory_limit, progress
    ) as file:
        return file.read().decode()


def generate_file(
    text: str,
    dots: int | None,
    folds: int,
    seed: int,
    threads: int | None,
    memory_limit: str | None,
    progress: ProgressCallback | None,
) -> IO[bytes]:
    """Return the puzzle for `text` in a temporary file."""
    if not (isinstance(text, str) and isinstance(dots, int | None)):
        raise UsageError("generate takes text as a string, and dots as an integer")
    if invalid := re.search("[^A-Za-z ]", text):
        raise UsageError(
            f"TEXT takes A to Z and spaces, not {quote_excerpt(invalid[0])}"
        )
    text = text.strip().upper()
    if not 1 <= len(text) <= _MAX_TEXT_LENGTH:
        raise UsageError(
            f"TEXT takes 1 to {_MAX_TEXT_LENGTH} letters and spaces, not {len(text)}"
        )
    if not (isinstance(folds, int) and 1 <= folds <= _MAX_FOLDS):
        raise UsageError(
            f"--folds takes an integer from 1 to {_MAX_FOLDS}, not {folds!r}"
        )
    with open_session(threads, memory_limit, progress=progress) as db:
        db.run_scripts(format_variables(text=text, folds=folds, seed=str(seed)))
        [(min_dots,)] = db.run_scripts(
            *map(load_script, ("01_schema", "04_font", "generate/draw"))
        )
        max_dots = min(min_dots << folds, MAX_COORDINATE)
        if dots is None:  # A long text needs more dots, so that some can merge.
            dots = min(max(_DEFAULT_DOT_COUNT, 3 * min_dots), max_dots)
        if not min_dots <= dots <= max_dots:
            raise UsageError(
                f"with --folds {folds} this text takes {min_dots:,} to {max_dots:,} "
                "dots\nChange --dots. Each further fold doubles the upper limit."
            )
        db.enable_parallelism()
        path = db.directory / "dots.csv"
        [(fold_lines,)] = db.run_scripts(
            format_variables(dots=dots),
            *[load_script("generate/unfold")] * folds,
            render_template("generate/write", path=format_literal(path)),
            progress_label="unfolding",
        )
        with path.open("rb") as file:
            blocks = iter(lambda: file.read(1 << 20), b"")
            return spool_to_file(chain(blocks, [fold_lines.encode()]), progress)
