"""A user's attempt at one answer, before it is compared with the expected one."""

from dataclasses import dataclass, field
from typing import Literal

from ..model import AttemptKind, Pair

# What the extraction observed about an attempt. Outcome.is_definitive evaluates it.
Evidence = Literal[
    "alone",  # It is a value, or the whole output.
    "label",  # It follows a label of its part.
    "conflict",  # The output also contains the expected count.
    "similarity",  # Its letters resemble the expected ones.
    "capitals",
]
Role = Literal[
    "attempt",  # It is judged.
    "candidate",  # A drawing that is judged if it is the most similar to --step.
    "context",  # A drawing that only shows which steps are right.
    "truncated",  # A list of dots with an ellipsis, which is only reported.
]


@dataclass(eq=False)
class Attempt:
    kind: AttemptKind
    line: int
    last_line: int
    step: int | None = None
    """The step to compare it with. None lets a drawing be right for any."""
    count: int | None = None
    letters: str | None = None
    interpretations: dict[str, list[Pair]] = field(default_factory=dict)
    """The dots of a drawing, which is a picture or a list of dots. A picture has
    one interpretation per possible foreground symbol, keyed by that symbol."""
    evidence: set[Evidence] = field(default_factory=set)
    role: Role = "attempt"

    @property
    def lines(self) -> range:
        return range(self.line, self.last_line + 1)
