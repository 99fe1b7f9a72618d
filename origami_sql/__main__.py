"""The entry point: process setup, signal handling and the exit status."""

import gc
import os
import signal
import sys
from io import TextIOWrapper
from types import FrameType

lazy from .cli.commands import run_command

_STOP_SIGNALS = [s for s in signal.Signals if s.name in ("SIGINT", "SIGTERM", "SIGHUP")]


def main() -> None:
    signal_status = status = 0

    def handle_signal(signal_number: int, _: FrameType | None) -> None:
        nonlocal signal_status
        if not signal_status:  # A second Ctrl-C must not interrupt the cleanup.
            signal_status = 128 + signal_number
            raise KeyboardInterrupt

    for signal_number in _STOP_SIGNALS:
        if signal.getsignal(signal_number) != signal.SIG_IGN:  # nohup ignores SIGHUP.
            signal.signal(signal_number, handle_signal)
    for name in ("stdout", "stderr"):
        if getattr(sys, name) is None:  # The shell closed it.
            setattr(sys, name, open(os.devnull, "w"))  # noqa: SIM115
        _set_encoding(getattr(sys, name))
    # Importing is half of a small run. Most imported modules are never used, and the
    # rest make no garbage worth collecting.
    sys.set_lazy_imports("all")
    gc.set_threshold(200_000)
    try:
        status = run_command(sys.argv[1:])
    except BaseException:  # Libraries wrap an interrupt in their own errors.
        if not signal_status:
            raise
    # Everything is flushed and closed, so skip the slow teardown of the modules.
    sys.stderr.flush()
    os._exit(signal_status or status)


def _set_encoding(stream: TextIOWrapper) -> None:
    """Encode `stream` as its terminal decodes, and escape what that encoding lacks.
    Python's UTF-8 mode ignores the locale, which a POSIX terminal follows."""
    if stream.isatty() and os.name == "posix" and not os.getenv("PYTHONIOENCODING"):
        stream.reconfigure(encoding="locale")
    stream.reconfigure(errors="backslashreplace")


if __name__ == "__main__":
    main()
