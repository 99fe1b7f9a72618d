"""Access files that this process already has open.

Closing any descriptor of a file releases all of the process's POSIX locks on it,
including those of the caller's DuckDB. So an open file is read through its existing
descriptor, and never opened again.
"""

import os
from contextlib import suppress
from pathlib import Path

from .model import Source

_SIGNATURE_SIZE = 12


def is_same_file(path: Path, source: Source | int | None) -> bool:
    """Return whether `source`, a path, stream or descriptor, is the file at `path`."""
    if source is None:
        return False
    with suppress(OSError, ValueError, AttributeError):  # Not every stream is a file.
        if not isinstance(source, str | int | os.PathLike):
            return os.path.samefile(path, source.fileno())
        return os.path.samefile(path, 0 if source == "-" else source)
    return False


def find_descriptors(path: Path) -> list[int]:
    """Return this process's open descriptors of `path`."""
    descriptors = map(int, os.listdir("/dev/fd")) if os.path.isdir("/dev/fd") else ()
    return [descriptor for descriptor in descriptors if is_same_file(path, descriptor)]


def is_writable(descriptor: int) -> bool:
    with suppress(OSError):
        return os.write(descriptor, b"") == 0
    return False


def read_signature(path: Path) -> bytes:
    """Return the first bytes of the regular file `path`, which identify its format."""
    for descriptor in find_descriptors(path):
        with suppress(OSError):
            signature = os.pread(descriptor, _SIGNATURE_SIZE, 0)
            if is_same_file(path, descriptor):  # Another thread may have closed it.
                return signature
    with path.open("rb", buffering=0) as file:
        signature = file.read(_SIGNATURE_SIZE)
        # On macOS, all descriptors of /dev/stdin share one offset.
        file.seek(-len(signature), os.SEEK_CUR)
    return signature


def copy_file(descriptor: int, target: Path) -> None:
    with target.open("wb") as file:
        while block := os.pread(descriptor, 1 << 20, file.tell()):
            file.write(block)
