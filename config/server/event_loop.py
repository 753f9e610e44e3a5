"""The reactor that Daphne installed, and the errors that it catches."""

import logging
import time
from typing import Any

from twisted.internet import reactor as installed_reactor
from twisted.logger import LogEvent

logger = logging.getLogger("config.server")
reactor: Any = installed_reactor  # Its zope interfaces mislead mypy.

# By the system clock, as it is by default, its timers would all stall when that is set back.
_STARTED_AT = time.time() - time.monotonic()
reactor.seconds = lambda: _STARTED_AT + time.monotonic()


def log_failure(event: LogEvent) -> None:
    """Daphne throws Twisted's log away, and with it the errors that Twisted catches."""
    if failure := event.get("log_failure"):
        logger.error("Unhandled error on a connection\n%s", failure.getTraceback())
