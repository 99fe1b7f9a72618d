"""The Typer application, and the options and output that its commands share."""

import json
import shutil
import sys
from collections.abc import Callable, Iterator
from contextlib import contextmanager, nullcontext
from pathlib import Path
from typing import IO, Annotated, Any
lazy from importlib import metadata

import typer
from typer import Argument, Option
from typer.core import TyperCommand

from ..errors import translate_os_errors
from ..files import open_output, validate_output_path
from .terminal import show_progress
lazy from ..actions.step_source import StepSource

app = typer.Typer(
    subcommand_metavar="COMMAND [ARGS]...",
    pretty_exceptions_enable=False,
    rich_markup_mode=None,
    context_settings={"help_option_names": ["-h", "--help"]},
)

CommandFunction = Callable[..., None]
FoldsFile = Annotated[
    str | None, Option(metavar="FILE", description="Take the folds from a second file.")
]
Output = Annotated[
    str | None,
    Option(
        "--output", "-o", metavar="FILE", description="Write to FILE, replacing it."
    ),
]
Threads = Annotated[
    int | None, Option(metavar="N", description="DuckDB's thread count.")
]
MemoryLimit = Annotated[
    str | None,
    Option(metavar="SIZE", description="DuckDB's memory limit, such as 200MB."),
]


def format_examples(*examples: str) -> str:
    return "\b\nExamples:\n" + "\n".join(f"  {line}" for line in examples)


def declare_argument(name: str) -> Any:
    """Declare the argument `name`, which its command's docstring describes."""
    return Argument(metavar=name, hidden=True)


class _Command(TyperCommand):
    """Shows a required argument as INPUT, where Typer would show {INPUT}."""

    def collect_usage_pieces(self, ctx: Any) -> list[str]:
        arguments = (
            param for param in self.params if param.param_type_name == "argument"
        )
        return ["[OPTIONS]", *(str(argument.metavar) for argument in arguments)]


def register_command(
    *examples: str, **settings: bool
) -> Callable[[CommandFunction], CommandFunction]:
    """Return a decorator that registers a command, whose help ends with `examples`."""
    return app.command(
        cls=_Command, epilog=format_examples(*examples), context_settings=settings
    )


def _print_version(context: typer.Context, is_requested: bool) -> None:
    if is_requested and not context.resilient_parsing:  # That is, not in a completion.
        typer.echo(f"origami-sql {metadata.version('origami-sql')}")
        raise typer.Exit


@app.callback(
    invoke_without_command=True,
    epilog=format_examples("origami-sql solve input.txt", "origami-sql solve --help"),
)
def _handle_global_options(
    context: typer.Context,
    version: Annotated[
        bool,
        Option(
            "--version",
            callback=_print_version,
            is_eager=True,
            description="Show the version.",
        ),
    ] = False,
) -> None:
    """Solve Advent of Code 2021 day 13, Transparent Origami, in SQL.

    Exit status: 0 success, 1 bad input or failure, 2 wrong usage,
    3 check found a wrong result, 130 Ctrl-C.
    """
    if not context.invoked_subcommand:
        typer.echo(context.get_help(), err=True)
        raise typer.Exit(2)


@contextmanager
def open_step_source(source: str, folds_file: str | None) -> Iterator[StepSource]:
    """Yield a StepSource for `source` that shows its progress."""
    with show_progress() as progress:
        yield StepSource(source, folds_file, progress)


def format_json(result: object, fields: str) -> str:
    values = {name: getattr(result, name) for name in fields.split()}
    return json.dumps(values, default=vars)


def resolve_output(name: str | None, *inputs: str | None) -> Path | None:
    """Return the validated path of the output `name`, or None for stdout."""
    return None if name is None or name == "-" else validate_output_path(name, *inputs)


def write_output(data: IO[bytes], path: Path | None) -> None:
    with (
        data,
        translate_os_errors(f"write {path or 'the output'}"),
        open_output(path) if path else nullcontext(sys.stdout.buffer) as output,
    ):
        shutil.copyfileobj(data, output)
        output.flush()
