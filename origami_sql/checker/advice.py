"""Advice is a mistake that reproduces the user's result, a fact about that result, or a
next step. It infers nothing about the user's program."""

from collections.abc import Iterator

from ..engine.quoting import format_variables
from ..engine.session import Session
from ..engine.templates import load_script
from .compare import Outcome


def generate_advice(wrong: Outcome, drawing: Outcome | None) -> Iterator[str]:
    """Yield the advice for `wrong`. `drawing` is the outcome of the user's drawing."""
    kind = wrong.attempt.kind
    if wrong.equals_input_count:
        yield "That is the number of dots in the input, as if nothing had merged."
    elif wrong.mistakes:
        yield from _describe_mistakes(wrong)
    elif drawing and drawing.right and drawing.step == wrong.step:
        verb = "count" if kind == "count" else "read"
        yield f"Your dots are right, so {verb} them again."
    elif kind == "letters" and not drawing:
        yield "Check your picture too, to see whether you have only misread it."
    else:
        yield from wrong.hints


def _describe_mistakes(wrong: Outcome) -> Iterator[str]:
    if wrong.attempt.kind == "count":
        yield "A count is weak evidence, but it is the one that you would get with:"
    elif len(wrong.mistakes) > 1:
        yield "Each of these mistakes gives that result, so yours may be one of them:"
    for name, advice in wrong.mistakes.items():
        yield from f"{name}: {advice}".splitlines()


def fetch_next_steps(db: Session, step: int | None) -> list[str]:
    """Return the lines that lead to the first wrong fold, after `compare_attempts` has
    run on `db`. `step` is the value of --step."""
    parameters = format_variables(requested_step=step)
    return [
        row.line for row in db.fetch_rows(parameters, load_script("check/next_step"))
    ]
