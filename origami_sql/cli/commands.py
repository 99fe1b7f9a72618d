"""The commands. Each calls the library and prints the result."""

import io
import os
import re
import shlex
import sys
from typing import IO, Annotated

import typer
from typer import Option

from ..errors import OrigamiError, UsageError, escape_text, translate_os_errors
from ..model import Dialect, Solution, Strategy
from .app import (
    FoldsFile,
    MemoryLimit,
    Output,
    Threads,
    app,
    declare_argument,
    format_json,
    open_step_source,
    register_command,
    resolve_output,
    write_output,
)
from .terminal import (
    format_grid,
    format_table,
    get_drawing_size,
    print_diagnostics,
    show_progress,
)
lazy from ..actions import show as viewer
lazy from ..actions import solve as solver
lazy from ..actions.generate import generate_file
lazy from ..actions.picture import render_picture
lazy from ..actions.trace import trace_dot
lazy from ..checker.verdict import check_submission
lazy from ..export.query import build_query
lazy from ..export.script import export_script


def run_command(arguments: list[str]) -> int:
    """Run the command line `arguments`, print any error, and return the exit status."""
    try:
        with translate_os_errors("write the output"):
            return app(arguments, prog_name="origami-sql", standalone_mode=False) or 0
    # Typer exits this way after a completion or a closed pipe.
    except SystemExit as stop:
        return int(stop.code or 0)
    except BrokenPipeError:
        return 1
    except OrigamiError as error:
        print_diagnostics("error", str(error))
        return 2 if isinstance(error, UsageError) else 1
    except typer.TyperException as error:
        cause = escape_text(" ".join(error.format_message().split()))
        cause = re.sub(r": \w+ error, ", ": ", cause, count=1)  # Pydantic's prefix.
        print_diagnostics("error", f"{cause}\n{_suggest_fix(cause, arguments)}")
        return 2


def _suggest_fix(cause: str, arguments: list[str]) -> str:
    """Return advice for the usage error `cause`."""
    command_line = escape_text(shlex.join(arguments))
    is_file = not arguments[0].isalpha() or os.path.isfile(arguments[0])
    if cause.startswith("No such command") and is_file:
        return f"To solve that file, type: origami-sql solve {command_line}"
    if re.match("Missing argument '(INPUT|FILE|MINE)'", cause):
        return (
            f"Name a file, or give - for standard input: origami-sql {command_line} -"
        )
    return "Add -h for help."


@register_command(
    "origami-sql solve input.txt",
    "origami-sql solve - --part 2 < input.txt",
    "origami-sql solve input.txt --db paper.duckdb",
)
def solve(
    source: Annotated[str, declare_argument("INPUT")],
    part: Annotated[
        int | None, Option(metavar="1|2", description="Print that answer alone.")
    ] = None,
    grid: Annotated[
        bool, Option("--grid", description="Print the grid alone.")
    ] = False,
    as_json: Annotated[
        bool, Option("--json", description="Print all the answers as one JSON object.")
    ] = False,
    echo: Annotated[
        bool, Option("--echo", description="Show each SQL statement on stderr.")
    ] = False,
    folds_file: FoldsFile = None,
    db: Annotated[
        str | None,
        Option(metavar="FILE", description="Store every step in a database file."),
    ] = None,
    force: Annotated[
        bool, Option("--force", description="Let --db replace a file.")
    ] = False,
    strategy: Annotated[
        Strategy,
        Option(
            metavar="NAME",
            description="steps (a table per fold), fused (one pass), or auto: "
            "fused above 50,000 dots or 100 folds.",
        ),
    ] = "auto",
    threads: Threads = None,
    memory_limit: MemoryLimit = None,
) -> None:
    """Fold the paper, count the dots and read the letters.

    INPUT is the puzzle's file, or - for standard input.
    """
    if as_json and (grid or part is not None):
        raise UsageError("choose only one of --part, --grid and --json")
    with show_progress(not echo) as progress:
        solution = solver.solve(
            source,
            part=part,
            grid=grid,
            folds_file=folds_file,
            db=db,
            force=force,
            strategy=strategy,
            threads=threads,
            memory_limit=memory_limit,
            echo=(lambda sql: print(sql, file=sys.stderr)) if echo else None,
            progress=progress,
        )
    print_diagnostics("warning", *solution.warnings)
    if as_json:
        typer.echo(format_json(solution, "part1 part2 dots grid message"))
    else:
        _print_solution(solution, part, grid)


def _print_solution(solution: Solution, part: int | None, grid_only: bool) -> None:
    if answer := {1: solution.part1, 2: solution.part2}.get(part or 0):
        typer.echo(answer)
        return
    letters = solution.part2 or (
        f"{solution.message} (not all the dots are letters)"
        if solution.message
        else "the dots are not letters"
    )
    if part:
        print_diagnostics("warning", letters)
    elif not grid_only:
        typer.echo(f"Part 1: {solution.part1}\nPart 2: {letters}")
    if solution.grid:
        typer.echo(format_grid(solution.grid))


@register_command(
    "origami-sql check input.txt 712 ABCDEFGH",
    "origami-sql check input.txt my-dots.txt --step 2",
    "python day13.py | origami-sql check input.txt -",
)
def check(
    source: Annotated[str, declare_argument("INPUT")],
    mine: Annotated[str, declare_argument("MINE")],
    letters: Annotated[str | None, declare_argument("[LETTERS]")] = None,
    step: Annotated[
        int | None,
        Option(
            metavar="N",
            description="Judge the drawing closest to step N, or the last count.",
        ),
    ] = None,
    as_json: Annotated[
        bool, Option("--json", description="Print one JSON object.")
    ] = False,
    folds_file: FoldsFile = None,
) -> None:
    """Check your own result, without revealing the answers.

    INPUT is the puzzle, or a database file. MINE is your count, your letters, or
    a file with your program's output. Give - for standard input. LETTERS are your
    letters, if MINE lacks them.
    """

    with open_step_source(source, folds_file) as step_source:
        verdict = check_submission(step_source, (mine, letters), step)
    fields = "right part1 part2 step mistakes missing extra results"
    typer.echo(format_json(verdict, fields) if as_json else verdict.explanation)
    raise typer.Exit(0 if verdict.right else 3)


@register_command(
    "origami-sql show input.txt",
    "origami-sql show paper.duckdb --step 3",
    "origami-sql show input.txt --svg folding.svg --animate",
)
def show(
    file: Annotated[str, declare_argument("FILE")],
    step: Annotated[
        int | None,
        Option(metavar="N", description="Draw step N alone; 0 is the input."),
    ] = None,
    svg: Annotated[
        str | None,
        Option(metavar="OUT", description="Write a picture to OUT, replacing it."),
    ] = None,
    animate: Annotated[
        bool,
        Option("--animate", description="Animate the picture of --svg."),
    ] = False,
    folds_file: FoldsFile = None,
) -> None:
    """List or draw the steps of the folding.

    FILE is a puzzle, a database file, or - for standard input.
    """
    if animate and svg is None:
        raise UsageError("--animate requires --svg")
    target = resolve_output(svg, file, folds_file)
    warnings: tuple[str, ...] = ()
    with open_step_source(file, folds_file) as step_source:
        if svg is not None:
            text: str = render_picture(step_source, step, animate)
        elif step is None:
            header = "step axis crease dots moved merged width height"
            text = format_table(header, viewer.list_steps(step_source))
        elif sys.stdout.isatty():
            window = viewer.draw_window(step_source, step, *get_drawing_size())
            drawing = format_grid(window.lines, square=window.is_exact)
            text = f"{drawing}\n{window.title}\n{escape_text(window.caption)}"
        else:
            grid, warnings = viewer.draw_step(step_source, step)
            text = "\n".join(grid or ())
    print_diagnostics("warning", *warnings)
    if svg is not None:
        write_output(io.BytesIO(text.encode()), target)
    elif text:
        typer.echo(text)


@register_command(
    "origami-sql trace input.txt 416,28",
    "origami-sql trace paper.duckdb 0,0 --step 12",
    ignore_unknown_options=True,  # X may be negative.
)
def trace(
    file: Annotated[str, declare_argument("FILE")],
    position: Annotated[str, declare_argument("X,Y")],
    step: Annotated[
        int | None,
        Option(
            metavar="N", description="Start at step N, and list the input dots there."
        ),
    ] = None,
    folds_file: FoldsFile = None,
) -> None:
    """Follow one dot through the folds, and see it merge.

    FILE is a puzzle, a database file, or - for standard input. X,Y is where the
    dot lies.
    """
    with open_step_source(file, folds_file) as step_source:
        path, origins = trace_dot(step_source, position, step or 0)
    typer.echo(format_table("step fold x y layers event", path))
    if step is not None:
        typer.echo(f"\nThe input dots that lie there at step {step}:")
        typer.echo("\n".join(f"{x},{y}" for x, y in origins))


@register_command(
    "origami-sql export input.txt --dialect sqlite | sqlite3",
    "origami-sql export input.txt --dialect postgres -o origami.sql",
    "origami-sql export --query --dialect mysql --dots-from a --folds-from b",
    "origami-sql export folds.txt --dialect spark --dots-from my_dots",
)
def export(
    source: Annotated[str | None, declare_argument("[INPUT]")] = None,
    dialect: Annotated[
        Dialect,
        Option(metavar="NAME", description="duckdb, sqlite, postgres, mysql or spark."),
    ] = "duckdb",
    query: Annotated[
        bool, Option("--query", description="Write one read-only query, not a script.")
    ] = False,
    output: Output = None,
    dots_from: Annotated[
        str | None,
        Option(metavar="TABLE", description="Take the dots from a table with x and y."),
    ] = None,
    folds_from: Annotated[
        str | None,
        Option(metavar="TABLE", description="Take the query's folds from a table."),
    ] = None,
    folds_file: FoldsFile = None,
) -> None:
    """Write SQL that solves the puzzle in another database.

    INPUT is the puzzle's file, or - for standard input. Without it, --query reads
    the dots and the folds from tables.
    """
    target = resolve_output(output, source, folds_file)
    with show_progress() as progress:
        if query:
            text = build_query(
                source, dialect, dots_from, folds_from, folds_file, progress
            )
            sql: IO[bytes] = io.BytesIO(text.encode())
        elif source is None or folds_from is not None:
            raise UsageError(
                "a script requires INPUT, and --folds-from requires --query"
            )
        else:
            sql = export_script(source, dialect, dots_from, folds_file, progress)
    write_output(sql, target)


@register_command(
    "origami-sql generate HELLO | origami-sql solve -",
    'origami-sql generate "BIG ONE" --dots 100000 --folds 30 -o big.txt',
)
def generate(
    text: Annotated[str, declare_argument("TEXT")],
    dots: Annotated[
        int | None,
        Option(
            metavar="N",
            description="The number of dots.  [default: 900 for a short TEXT]",
        ),
    ] = None,
    folds: Annotated[int, Option(metavar="N", description="The number of folds.")] = 12,
    seed: Annotated[int, Option(metavar="N", description="The random seed.")] = 0,
    output: Output = None,
    threads: Threads = None,
    memory_limit: MemoryLimit = None,
) -> None:
    """Make a puzzle whose answer is TEXT.

    TEXT takes the letters A to Z, and spaces.
    """
    target = resolve_output(output)
    with show_progress() as progress:
        puzzle = generate_file(text, dots, folds, seed, threads, memory_limit, progress)
    write_output(puzzle, target)
