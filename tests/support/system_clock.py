"""A system clock that a test can set, for the processes that are given its environment."""

import os
from pathlib import Path

import pytest

from tests.support.server import ROOT

# Under libfaketime `time.sleep` fails with EINVAL, even for no time at all. A timed wait works.
_SITECUSTOMIZE = """import threading, time
time.sleep = lambda seconds: threading.Event().wait(seconds) or None
"""


class SystemClock:
    def __init__(self, folder):
        library = next(Path("/usr/lib").glob("*/faketime/libfaketimeMT.so.1"), None)
        if library is None:
            pytest.skip("libfaketime is not installed")
        self._file = Path(folder) / "clock"
        self.set(0)
        start_up = Path(folder) / "start-up"
        start_up.mkdir()
        (start_up / "sitecustomize.py").write_text(_SITECUSTOMIZE)
        self.environment = {
            "PYTHONPATH": f"{start_up}{os.pathsep}{ROOT}",
            "LD_PRELOAD": str(library),
            "FAKETIME_TIMESTAMP_FILE": str(self._file),
            "FAKETIME_CACHE_DURATION": "1",
            "FAKETIME_DONT_FAKE_MONOTONIC": "1",
            "FAKETIME_FORCE_MONOTONIC_FIX": "0",
        }

    def set(self, seconds_ahead):
        draft = self._file.with_suffix(".new")
        draft.write_text(f"{seconds_ahead:+}\n")
        draft.replace(self._file)
