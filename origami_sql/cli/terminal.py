"""Format grids, tables and diagnostics, and show the progress bar."""

import shutil
import sys
import textwrap
import time
from collections.abc import Iterator, Sequence
from contextlib import ExitStack, contextmanager
from typing import Any

lazy from rich import console, progress

from ..errors import escape_text
from ..model import ProgressCallback

_BLOCKS = dict(zip("#*+:.-|", "█▓▒░ ─│", strict=True))


def format_grid(grid: Sequence[str], square: bool = True) -> str:
    """Return `grid` as text, or as blocks on a terminal. With `square`, a block is two
    characters wide if the terminal is wide enough."""
    text = "\n".join(grid)
    if not (sys.stdout.isatty() and "█".encode(sys.stdout.encoding, "ignore")):
        return text
    width = (
        2 if square and 2 * len(grid[0]) <= shutil.get_terminal_size().columns else 1
    )
    return text.translate(
        {ord(symbol): block * width for symbol, block in _BLOCKS.items()}
    )


def get_drawing_size() -> tuple[int, int]:
    """Return the columns and rows for a drawing, leaving room for its crease, its
    caption and the next prompt."""
    columns, rows = shutil.get_terminal_size()
    return min(max(columns - 1, 1), 1999), min(max(rows - 4, 1), 1999)


def format_table(header: str, rows: Sequence[Sequence[object]]) -> str:
    """Return `rows` as right-aligned columns under the words of `header`."""
    cells = [header.split()]
    cells += [
        ["" if value in (None, "") else escape_text(value) for value in row]
        for row in rows
    ]
    widths = [max(map(len, column)) for column in zip(*cells, strict=True)]
    return "\n".join(
        "  ".join(map(str.rjust, row, widths, strict=True)).rstrip() for row in cells
    )


def print_diagnostics(severity: str, *messages: str) -> None:
    """Print `messages` to stderr after `severity`, wrapped to fit a terminal."""
    for message in messages:
        lines = f"{severity}: {message}".split("\n")
        if sys.stderr.isatty():
            wrapper = textwrap.TextWrapper(
                max(shutil.get_terminal_size().columns - 2, 20),
                break_long_words=False,
                break_on_hyphens=False,
            )
            lines = [part for line in lines for part in wrapper.wrap(line)]
        print("\n  ".join(lines), file=sys.stderr)


@contextmanager
def show_progress(is_enabled: bool = True) -> Iterator[ProgressCallback | None]:
    """Yield a callback that shows a bar on stderr after one second, or None unless
    `is_enabled` and stderr is a terminal."""
    start_time = time.monotonic() + 1
    bar: Any = None

    def update_bar(progress_label: str, fraction: float | None) -> None:
        nonlocal bar
        if time.monotonic() < start_time:
            return
        if bar is None:
            columns = progress.Progress.get_default_columns()[:3]  # No time remaining.
            stderr_console = console.Console(stderr=True)
            bar = progress.Progress(
                *columns, console=stderr_console, transient=True, redirect_stdout=False
            )
            stack.enter_context(bar).add_task(progress_label, total=None)
        bar.tasks[0].total = None if fraction is None else 1
        bar.update(bar.tasks[0].id, description=progress_label, completed=fraction)

    with ExitStack() as stack:
        yield update_bar if is_enabled and sys.stderr.isatty() else None
