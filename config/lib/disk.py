"""Getting data onto the disk itself. On macOS, fsync leaves it in the drive's cache."""

import contextlib
import os
from pathlib import Path

SQLITE_FULL_FLUSH = "PRAGMA fullfsync=ON"  # Other systems ignore it.


def flush(path: Path) -> None:
    """A file or a folder. Not on Windows, which cannot open a folder."""
    if os.name != "posix":
        return
    import fcntl

    descriptor = os.open(path, os.O_RDONLY)
    try:
        os.fsync(descriptor)
        if full_flush := getattr(fcntl, "F_FULLFSYNC", None):
            with contextlib.suppress(OSError):  # Not every file system has it.
                fcntl.fcntl(descriptor, full_flush)
    finally:
        os.close(descriptor)
