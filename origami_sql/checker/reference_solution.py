"""The expected answers, which `check` searches for."""

from functools import cached_property
from typing import NamedTuple

from ..engine import plan
from ..engine.session import Session
from ..engine.templates import load_script
from ..model import Pair, Puzzle


class Part2(NamedTuple):
    dot_count: int
    letters: str | None
    """Without their spaces, or None unless all the dots are letters."""
    picture: list[Pair]
    """The dots of those letters."""


class ReferenceSolution:
    """Folds a loaded puzzle on demand, and no further than needed."""

    def __init__(self, db: Session, puzzle: Puzzle) -> None:
        self.db, self.puzzle = db, puzzle
        self.last_step = len(puzzle.folds)
        # The creases, and the sides of the sheets that they halve.
        self.sizes = {
            size
            for _, crease in puzzle.folds
            for size in (crease, 2 * crease, 2 * crease + 1)
        }
        scripts = load_script("check/begin"), load_script("check/record")
        [(dots,)] = db.run_scripts(
            plan.format_folds_insert(puzzle.folds), *scripts, progress_label="folding"
        )
        self._counts: list[int] = [dots]

    def fold_to_step(self, step: int) -> None:
        if (fold_count := step + 1 - len(self._counts)) > 0:
            records = [[load_script("check/record")]] * fold_count
            self.db.run_scripts(
                *plan.plan_single_folds(self.puzzle.dot_count, records),
                progress_label="folding",
            )
            counts = self.db.run_scripts("SELECT dots FROM step_bounds ORDER BY step;")
            self._counts = [dots for (dots,) in counts]

    def count_dots(self, step: int) -> int:
        self.fold_to_step(step)
        return self._counts[step]

    @cached_property
    def later_counts(self) -> set[int]:
        return set(map(self.count_dots, range(2, self.last_step + 1)))

    def is_plausible_count(self, count: int, step: int = 1) -> bool:
        """Return whether fold `step` could leave `count` dots: at least half of those
        before it."""
        previous = self.count_dots(max(step - 1, 0))
        return previous / 2 <= count < previous and count not in self.sizes

    @cached_property
    def input_dots(self) -> set[Pair]:
        return set(self.db.run_scripts("SELECT x, y FROM dots_0;"))

    def fold_to_count(self, count: int) -> None:
        """Fold until at most `count` dots remain, or to the last step."""
        for step in range(self.last_step + 1):
            if self.count_dots(step) <= count:
                return

    @cached_property
    def part2(self) -> Part2:
        """Every output is searched for part 2, and few need the intermediate steps. So
        a copy of the input is folded in one pass, in a separate schema."""
        [(message,)] = self.db.run_scripts(
            "CREATE SCHEMA final_step; SET schema = 'final_step';",
            load_script("01_schema"),
            "INSERT INTO paper (x, y) SELECT x, y FROM main.dots_0;",
            *plan.plan_folds(*self.puzzle, strategy="fused", first_only=False),
            *map(load_script, (plan.SHEET_FILE, *plan.LETTER_FILES)),
            progress_label="folding",
        )
        [(count,)] = self.db.run_scripts(
            "SET schema = 'main'; SELECT dots FROM final_step.sheet;"
        )
        if not message or "?" in message:
            return Part2(count, None, [])
        dots = self.db.run_scripts("SELECT x, y FROM final_step.paper;")
        return Part2(count, message.replace(" ", ""), dots)
