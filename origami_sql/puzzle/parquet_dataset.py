"""Find and validate the parts of a Parquet dataset, which is a directory."""

import re
from collections.abc import Iterable, Iterator
from itertools import repeat
from pathlib import Path

from ..descriptors import read_signature
from ..errors import InputError, escape_text, translate_os_errors
from .source import PARQUET_MAGIC, describe_source

# With one of these files, the parts alone do not determine the dots. A marker is beside
# the parts. A log may also be in any directory above them.
_MARKERS = {
    "_started_*": "a Databricks table",
    "_committed_*": "a Databricks table",
    "ducklake-*.parquet": "a DuckLake table",
}
_LOGS = {
    "_delta_log": "a Delta table",
    ".hoodie": "a Hudi table",
    "metadata/*.metadata.json*": "an Iceberg table",
    "_spark_metadata": "the sink of a Spark stream",
    "_temporary/**/*.parquet": "an unfinished job",
}
# Dask's Parquet files that contain no dots.
_METADATA_FILES = {"_metadata", "_common_metadata"}
# A column chunk's path, between its length and its offset. DuckDB does not expose it.
_CHUNK_PATH = re.compile(
    rb"(?s)\x18[\x80-\xff]?.([^\0-\x1f]+)\x16[\x80-\xff]*.\x1c\x15"
)


def find_parts(directory: Path) -> list[Path]:
    """Return the Parquet files in `directory`. Raise InputError unless they are all of
    its data, in one partition."""
    name = describe_source(directory)
    files = {file: _is_parquet(file) for file in _list_files(directory)}
    parts = [file for file, is_parquet in files.items() if is_parquet]
    if parts:
        _reject_transaction_log(name, parts[0].parent.resolve())
    for file, is_parquet in files.items():
        _validate_dataset_file(name, file.relative_to(directory), is_parquet)
    if not parts:
        raise InputError(f"{name}: the directory contains no data")
    first, *others = sorted({part.parent for part in parts})
    if others:
        raise InputError(
            f"{name}: there are parts in both {escape_text(first)} and "
            f"{escape_text(others[0])}\n"
            "They may be several puzzles. Name one directory that contains exactly "
            "the parts of one. If they are one puzzle, write the dots again without "
            "partitions."
        )
    return parts


def find_metadata_files(directory: Path) -> Iterator[tuple[Path, Iterable[bool]]]:
    """Yield each _metadata in or above `directory`, with a flag for each of its column
    chunks: whether that is in `directory`."""
    yield from ((f, repeat(True)) for f in directory.rglob("_metadata") if f.is_file())
    directory = directory.resolve()
    for file in filter(_is_parquet, (path / "_metadata" for path in directory.parents)):
        prefix = f"{directory.relative_to(file.parent).as_posix()}/"
        is_local = [
            path.startswith(prefix.encode(errors="replace"))
            for path in _CHUNK_PATH.findall(file.read_bytes())
        ]
        if any(is_local):
            yield file, is_local


def _list_files(directory: Path) -> list[Path]:
    def raise_error(error: OSError) -> None:
        with translate_os_errors(f"read {error.filename}"):
            raise error

    tree = directory.walk(on_error=raise_error, follow_symlinks=True)
    paths = (parent / name for parent, _, names in tree for name in names)
    return sorted(path for path in paths if path.name not in _METADATA_FILES)


def _reject_transaction_log(name: str, parts_directory: Path) -> None:
    for ancestor in (parts_directory, *parts_directory.parents):
        patterns = _LOGS | _MARKERS if ancestor == parts_directory else _LOGS
        for pattern, table_kind in patterns.items():
            for log in ancestor.glob(pattern):
                raise InputError(
                    f"{name}: it belongs to {table_kind}, as {escape_text(log)} "
                    "shows\n"
                    "Parts may be stale or missing. Write the dots to one file, or "
                    "query the table with export --query --dots-from TABLE."
                )


def _validate_dataset_file(name: str, file: Path, is_parquet: bool) -> None:
    """Reject `file` if it is hidden Parquet, or visible and not Parquet. Spark ignores
    names like _SUCCESS and .a.crc, but not the partition _a=1."""
    is_hidden = any(n[0] == "." or (n[0] == "_" and "=" not in n) for n in file.parts)
    if is_hidden and is_parquet:
        raise InputError(
            f"{name}: {escape_text(file)} is hidden, but may hold dots\n"
            "Rename it to include them, or else remove it."
        )
    if not is_hidden and not is_parquet:
        raise InputError(
            f"{name}: {escape_text(file)} is not Parquet\n"
            "Name one file that holds all the dots. Join parts of text with cat."
        )


def _is_parquet(path: Path) -> bool:
    with translate_os_errors(f"read {path}"):  # Opening a pipe would block.
        return path.is_file() and read_signature(path).startswith(PARQUET_MAGIC)
