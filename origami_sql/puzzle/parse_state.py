"""The state of parsing one file, which holds one block of dots and one block of folds,
in either order."""

from typing import NamedTuple

from ..errors import ParseError, quote_excerpt
from ..model import Dot, Fold
from .lines import Line

_MAX_FOLDS = 1000


class ListName(NamedTuple):
    """The position at which code names a list, as in `dots = [`."""

    line: Line
    column: int


class ItemContext(NamedTuple):
    """The syntactic context of an item. All items of a block must share it, so that
    neither `size = (11, 15)` nor a second list can join the dots."""

    name: ListName | None = None
    depth: int = 0  # The number of enclosing brackets and quotes.
    is_table_row: bool = False
    prefix: str = ""  # A leading empty cell or comment prefix.
    list_start_line: int = 0  # For a comment in code: where its list opens.


class ParseState:
    """What the file `name` has contained so far. `allowed_kind` restricts it to Dot or
    to Fold."""

    def __init__(self, name: str, allowed_kind: type | None) -> None:
        self.name, self.allowed_kind = name, allowed_kind
        self.dot_count = 0
        # The context and the line of the first item of each block.
        self.first_items: dict[type, tuple[ItemContext, Line]] = {}
        # Text that may give the column order of dots that have no header line.
        self.header_candidate: Line | None = None
        # Whether that text is two names, delimited like the dots.
        self.needs_axis_confirmation = False
        self._folds: dict[int, Fold] = {}

    @property
    def folds(self) -> list[Fold]:
        return [fold for _, fold in sorted(self._folds.items())]

    def add_dot(self, line: Line, context: ItemContext) -> None:
        self._validate_item(Dot, self.dot_count, line, context)
        self.dot_count += 1

    def add_fold(
        self, fold: Fold, step: int | None, line: Line, context: ItemContext
    ) -> None:
        self._validate_item(Fold, len(self._folds), line, context)
        if len(self._folds) == _MAX_FOLDS:
            raise ParseError(f"Expected at most {_MAX_FOLDS:,} folds")
        if step in self._folds:
            raise ParseError(f"Expected each step once, but step {step} is repeated")
        self._folds[len(self._folds) if step is None else step] = fold

    def _validate_item(
        self, kind: type, item_count: int, line: Line, context: ItemContext
    ) -> None:
        """Raise an error unless `line` continues the block of `kind`, which has
        `item_count` items."""
        if self.allowed_kind not in (None, kind):
            raise ParseError(
                "Expected only dots in INPUT, and only folds in --folds-file"
            )
        first_context, first = self.first_items.setdefault(kind, (context, line))
        if kind is not [*self.first_items][-1]:
            raise ParseError(
                "Expected one puzzle per file, but this line starts a second one"
            )
        if context != first_context:
            outlier, other = (first, line) if item_count == 1 else (line, first)
            noun = kind.__name__.lower()
            raise outlier.make_error(
                f"Expected one list of {noun}s in one format, but line {other.number} "
                f"has {quote_excerpt(other.text)} in another list or format.\n"
                f"Remove the one that is not a {noun} of this puzzle"
            )
