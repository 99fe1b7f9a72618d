"""The `adventofcode.user` entry point, for advent-of-code-data's `aoc` runner."""

from .actions.solve import solve_text


def solve(year: int, day: int, data: str) -> tuple[int | None, str | None]:
    """Return both answers for `data`. The runner submits them, so an uncertain answer
    is None."""
    if (year, day) != (2021, 13):
        return None, None
    solution = solve_text(data)
    return solution.part1, solution.part2
