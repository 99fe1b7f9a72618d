"""The exception classes, and the formatting of user text in their messages."""

import sys
from collections.abc import Iterator
from contextlib import contextmanager
from errno import EINVAL, EPIPE


class OrigamiError(Exception):
    """The base class of all failures. The message states the cause and the remedy."""


class InputError(OrigamiError):
    """The input is invalid. `line` is 1-based, or None for the whole file."""

    def __init__(self, message: str, line: int | None = None) -> None:
        super().__init__(message)
        self.line = line


class UsageError(OrigamiError):
    """An option has an invalid value, or conflicts with another."""


class RunError(OrigamiError):
    """DuckDB or the file system failed."""


class ParseError(Exception):
    """A line is invalid. The caller that knows its number raises an InputError."""


def escape_text(text: object) -> str:
    """Return `text` with each control or invisible character as an escape."""
    return "".join(
        char if char.isprintable() else ascii(char)[1:-1] for char in str(text) or "''"
    )


def quote_excerpt(text: str) -> str:
    """Return `text` escaped, truncated to 60 characters, and in quotes."""
    escaped = text and escape_text(text[:61])
    return f"'{escaped}'" if len(escaped) <= 60 else f"'{escaped[:57]}...'"


@contextmanager
def translate_os_errors(action: str) -> Iterator[None]:
    """Raise an OSError in the block as the RunError "cannot <action>"."""
    try:
        yield
    except BrokenPipeError:  # The reader has closed the pipe, as `head` does.
        raise
    except OSError as error:
        # Windows reports a closed pipe as EINVAL.
        if sys.platform == "win32" and error.errno == EINVAL and not error.filename:
            raise BrokenPipeError(EPIPE, error.strerror) from error
        cause = error.strerror or error
        raise RunError(f"cannot {escape_text(action)}: {cause}") from error
