"""Transparent Origami, solved in SQL. The names in `__all__` are the whole API."""

from .errors import InputError, OrigamiError, RunError, UsageError
from .model import Solution, Verdict
lazy from .actions.connect import connect
lazy from .actions.generate import generate
lazy from .actions.picture import svg
lazy from .actions.solve import solve, solve_text
lazy from .checker import check
lazy from .export.query import query

__all__ = [
    "InputError",
    "OrigamiError",
    "RunError",
    "Solution",
    "UsageError",
    "Verdict",
    "check",
    "connect",
    "generate",
    "query",
    "solve",
    "solve_text",
    "svg",
]
