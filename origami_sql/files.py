"""Create temporary files, and write output files without losing data."""

import os
import shutil
import tempfile
from collections.abc import Iterable, Iterator
from contextlib import AbstractContextManager, ExitStack, contextmanager
from pathlib import Path
from typing import IO, BinaryIO, TypeGuard

from .descriptors import find_descriptors, is_same_file, is_writable
from .errors import (
    RunError,
    UsageError,
    escape_text,
    quote_excerpt,
    translate_os_errors,
)
from .model import FilePath, ProgressCallback, Source

WRITE_TEMPORARY_FILES = "write temporary files (TMPDIR sets their directory)"


@contextmanager
def create_temporary_directory() -> Iterator[Path]:
    """Yield a temporary directory, and remove it with its contents afterwards."""
    with translate_os_errors(WRITE_TEMPORARY_FILES):
        temporary = tempfile.TemporaryDirectory(prefix="origami-sql-")
    with temporary as directory:
        if directory.encode(errors="replace").decode() != directory:
            raise RunError(
                f"the temporary directory {escape_text(directory)} is not valid "
                "UTF-8\n"
                "Set TMPDIR to another directory."
            )
        yield Path(directory)


def spool_to_file(
    blocks: Iterable[bytes], progress: ProgressCallback | None
) -> IO[bytes]:
    """Write `blocks` to a temporary file, and return it rewound. Closing deletes it."""
    if progress:
        progress("writing", None)
    with translate_os_errors(WRITE_TEMPORARY_FILES), ExitStack() as on_failure:
        file = on_failure.enter_context(tempfile.TemporaryFile())
        file.writelines(blocks)
        file.seek(0)
        on_failure.pop_all()
    return file


def is_path(name: object) -> TypeGuard[FilePath]:
    return isinstance(name, str | os.PathLike) and "\0" not in os.fsdecode(name)


def is_stdin(source: object) -> bool:
    return isinstance(source, str) and source == "-"


def resolve_regular_file(source: Source) -> Path | None:
    if is_path(source) and not is_stdin(source) and os.path.isfile(source):
        return Path(os.path.realpath(source))
    return None


def validate_output_path(name: FilePath, *inputs: Source | None) -> Path:
    """Return the resolved path of `name`, or raise an error if writing it would destroy
    one of `inputs` or a read-only file. The caller must write to the returned path,
    because only that one is validated."""
    if not is_path(name):
        raise UsageError(f"expected a file name, not {quote_excerpt(repr(name))}")
    display_name, (directory, file_name) = escape_text(name), os.path.split(name)
    if file_name in ("", ".", "..") or os.path.isdir(name):
        raise RunError(
            f"{display_name} is not a regular file\nGive the name of a file."
        )
    if os.path.exists(name) and not os.path.isfile(name):  # A device or a pipe.
        return Path(name)
    path = Path(os.path.realpath(name))
    if not (os.path.isdir(directory or ".") and os.path.isdir(path.parent)):
        raise RunError(
            f"{display_name}: its directory does not exist\nChoose another path."
        )
    # An input may be a Parquet dataset, and then every file in it is protected.
    if any(
        is_same_file(ancestor, source)
        for ancestor in (path, *path.parents)
        for source in inputs
    ):
        raise RunError(
            f"{display_name} is the input, which is never replaced\n"
            "Choose another name."
        )
    if os.path.exists(path) and not (
        os.access(path, os.W_OK) and path.stat().st_mode & 0o222  # Root has access.
    ):
        raise RunError(
            f"{display_name} is read-only\nChoose another name, or chmod +w it."
        )
    return path


def open_output(path: Path) -> AbstractContextManager[BinaryIO]:
    """Return a writer that replaces `path` atomically. A device, a pipe, and stdout or
    stderr (as with -o /dev/stdout >> log) are written directly."""
    writers = set(filter(is_writable, find_descriptors(path)))
    if standard_streams := writers & {1, 2}:
        return open(min(standard_streams), "wb", closefd=False)
    if path.exists() and not path.is_file():
        return path.open("wb")
    if writers:  # Replacing the file would lose their output.
        raise RunError(
            f"{escape_text(path)} is open for writing, as descriptor {min(writers)}\n"
            "Choose another name, or redirect standard output to it."
        )
    return open_atomic_writer(path)


@contextmanager
def open_atomic_writer(
    path: Path, force: bool = True, wal: Path | None = None
) -> Iterator[BinaryIO]:
    """Replace `path` atomically through a temporary file in the same directory. Without
    `force`, fail if `path` exists. `wal` is the write-ahead log of the old file, and is
    removed only if the replacement succeeds."""
    # On Windows, a file from a private directory would keep its permissions.
    temporary = path.with_name(f".origami-{os.urandom(8).hex()}")
    wal_backup = Path(f"{temporary}-wal")
    try:
        with temporary.open("xb") as output:
            if path.exists():
                shutil.copymode(path, temporary)
            yield output
            output.flush()
            os.fsync(output.fileno())
        if not force:  # Only one of several concurrent runs can create the file.
            path.touch(exist_ok=False)
        if wal and wal.is_file():
            wal.rename(wal_backup)
        temporary.replace(path)
    finally:
        if wal and wal_backup.exists() and temporary.exists():
            wal_backup.rename(wal)
        temporary.unlink(missing_ok=True)
        wal_backup.unlink(missing_ok=True)
