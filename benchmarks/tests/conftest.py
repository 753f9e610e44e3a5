"""Makes `--no-skips` hold here too."""

from tests.conftest import pytest_make_collect_report, pytest_runtest_makereport  # noqa: F401
