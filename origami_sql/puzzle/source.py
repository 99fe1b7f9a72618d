"""Read a path or a stream, in any common encoding, as chunks of complete lines."""

import gzip
import io
import json
import os
import re
import sys
import zlib
from collections.abc import Iterator
from contextlib import ExitStack, contextmanager
from pathlib import Path
from typing import Any

from ..descriptors import read_signature
from ..errors import InputError, UsageError, escape_text, quote_excerpt
from ..files import is_path, is_stdin, resolve_regular_file
from ..model import ProgressCallback, Source

MAX_LINE_BYTES = 1 << 20
PARQUET_MAGIC = b"PAR1\x15"
_CHUNK_SIZE = 1 << 18


def describe_source(source: Source) -> str:
    """Return the name of `source` for messages. Raise an error if it is not a
    source."""
    if is_stdin(source):
        return "standard input"
    if is_path(source):
        name = os.fspath(source)
        if re.search(r"[\r\n]|[^/\\]{256}", name) and not os.path.exists(name):
            raise InputError(
                f"{quote_excerpt(name)} is text, not a file name\n"
                "Give a path. In Python, use solve_text(text) or io.StringIO(text)."
            )
        return escape_text(name)
    if not callable(getattr(source, "read", None)):
        raise UsageError(
            f"expected a path or an open file, not a {type(source).__name__}\n"
            "For DataFrames and tables, run the SQL that origami_sql.query returns."
        )
    return "the input"


@contextmanager
def open_source(source: Source) -> Iterator[io.BufferedReader]:
    """Yield the bytes of `source` in a buffer that supports peek. A caller's stream
    stays open."""
    name = describe_source(source)  # Also validates `source`.
    if find_database_file(source):
        raise InputError(f"{name}: a DuckDB file\nGive text, CSV or Parquet here.")
    with ExitStack() as stack:
        with _translate_read_errors(source):
            stream: Any = source
            if is_stdin(source):
                stream = sys.stdin.buffer if sys.stdin else io.BytesIO()
            elif is_path(source):
                stream = stack.enter_context(open(source, "rb"))
            # A terminal signals EOF only once, and a text stream has no bytes.
            if not hasattr(stream, "readinto") or stream.isatty():
                data = stream.read()
                data = data.encode(errors="replace") if isinstance(data, str) else data
                stream = io.BytesIO(data)
            stack.callback((buffered := io.BufferedReader(stream)).detach)
            buffered.peek()
        yield buffered


def find_database_file(source: Source) -> Path | None:
    """Return the path of `source` if it is a DuckDB database file."""
    path = resolve_regular_file(source)
    with _translate_read_errors(source):
        return path if path and read_signature(path)[8:] == b"DUCK" else None


def read_chunks(
    source: Source, file: io.BufferedReader, progress: ProgressCallback | None = None
) -> Iterator[str]:
    """Yield the text of `file`, the opened `source`, with LF line ends. A line may be
    split anywhere past MAX_LINE_BYTES, which bounds the memory use."""
    with _translate_read_errors(source):
        size = resolve_regular_file(source) and os.fstat(file.fileno()).st_size
        data = file
        if file.peek().startswith(b"\x1f\x8b"):
            data = io.BufferedReader(gzip.GzipFile(fileobj=file))
            if data.peek().startswith(PARQUET_MAGIC):
                advice = "Unpack it with gunzip. Parquet has its own compression."
                raise InputError(
                    f"{describe_source(source)}: a gzipped Parquet file\n{advice}"
                )
        encoding = json.detect_encoding(data.peek()[:4])
        errors = "surrogateescape" if encoding.startswith("utf-8") else "replace"
    text = io.TextIOWrapper(data, encoding, errors)
    while True:
        with _translate_read_errors(source):
            chunk = text.read(_CHUNK_SIZE) + text.readline(MAX_LINE_BYTES + 1)
        if not chunk:
            break
        yield chunk
        if progress:
            progress("reading", file.tell() / size if size else None)
    text.detach()


@contextmanager
def _translate_read_errors(source: Source) -> Iterator[None]:
    try:
        yield
    except (OSError, ValueError, EOFError, zlib.error) as error:
        raise InputError(
            f"{describe_source(source)}: {_describe_read_error(error)}"
        ) from error


def _describe_read_error(error: Exception) -> str:
    match error:
        case FileNotFoundError():
            return "no such file\nCheck the path, or give - to read standard input."
        case IsADirectoryError():
            return "is a directory\nName a file."
        case OSError(strerror=str(cause)):
            return f"cannot be read ({cause})\nCheck the path and its permissions."
        case ValueError():
            return f"cannot be read ({escape_text(error)})\nGive its path instead."
    return "the gzip data is truncated or damaged\nDownload or compress it again."
