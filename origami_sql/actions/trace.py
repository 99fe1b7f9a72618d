"""Follow one dot through the folds, and back to the input."""

import re

from ..engine.quoting import format_variables
from ..engine.session import Rows
from ..engine.templates import load_script
from ..errors import RunError, UsageError, quote_excerpt
from ..model import Dot
from ..puzzle.code_tokenizer import parse_single_dot
from ..puzzle.grammar import DOT_EXAMPLE
from .step_source import StepSource


def trace_dot(step_source: StepSource, position: str, step: int) -> tuple[Rows, Rows]:
    """Return the path of the dot at `position` from `step` on, and the input dots that
    have merged into it."""
    x, y = _parse_position(position)
    with step_source.open_steps(step) as db:
        for mismatch in db.fetch_rows(
            load_script("inspect/find_trail_mismatch"), progress_label="tracing"
        ):
            raise RunError(
                f"a trail leads to {mismatch.x},{mismatch.y}, "
                f"where step {mismatch.step} has no dot\n"
                "If you have changed the rule in sql/02_fold.sql, change it in "
                "sql/inspect/trails.sql too."
            )
        origins = db.run_scripts(
            format_variables(x=x, y=y),
            load_script("inspect/origins"),
            progress_label="tracing",
        )
        if not origins:
            raise RunError(
                f"step {step} has no dot at {x},{y}\n"
                f"To see where its dots lie, use show with --step {step}."
                if step
                else f"the input has no dot at {x},{y}\n"
                "Give one of its dots, or add --step N for a dot after fold N."
            )
        start = format_variables(x=origins[0][0], y=origins[0][1])
        return db.run_scripts(
            start, load_script("inspect/trace"), progress_label="tracing"
        ), origins


def _parse_position(position: str) -> Dot:
    if signed := re.fullmatch("(-?[0-9]{1,19}),(-?[0-9]{1,19})", position):
        return Dot(int(signed[1]), int(signed[2]))  # A flap may overhang 0.
    if dot := parse_single_dot(position):
        return dot
    raise UsageError(f"X,Y takes {DOT_EXAMPLE}, not {quote_excerpt(position)}")
