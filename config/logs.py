"""Log lines that hold no secret and no hidden tile."""

import logging
import re
import traceback

from django.db import Error


class DiscreetFormatter(logging.Formatter):
    def format(self, record: logging.LogRecord) -> str:
        record = logging.makeLogRecord(record.__dict__)  # Other handlers share the original.
        if record.name.startswith(("django.request", "django.security")):
            _name_route_for_path(record)
        elif record.name.startswith("daphne"):  # which quotes a slow connection with its path
            record.msg, record.args = re.sub(r" (path|uri)=[^ >]+", "", record.getMessage()), None
        if record.exc_info and (error := record.exc_info[1]) and _is_from_storage(error):
            _tell_briefly(record, error)
        return super().format(record)


class Routine(logging.Filter):
    """Celery notes each task three times, and one sweep runs every second."""

    def filter(self, record: logging.LogRecord) -> bool:
        if record.levelno > logging.INFO or not record.name.startswith(("celery", "config.beat")):
            return True
        return "lobby.tasks.sweep_tournaments" not in record.getMessage()


def _is_from_storage(error: BaseException) -> bool:
    # By name, since an embedded server need not spend 20 MB on importing Redis's client.
    return isinstance(error, Error) or type(error).__module__ == "redis.exceptions"


def _name_route_for_path(record: logging.LogRecord) -> None:
    """A path can hold the key to a private table, or that of a password reset."""
    request = getattr(record, "request", None)
    if path := getattr(request, "path", "").lstrip("/"):
        found = getattr(request, "resolver_match", None)
        route = found.route if found else "..."
        record.msg, record.args = record.getMessage().replace(f"/{path}", f"/{route}"), None


def _tell_briefly(record: logging.LogRecord, error: BaseException) -> None:
    """After its first line, a database's message quotes the row. An outage needs no traceback."""
    kind, cause = type(error).__name__, str(error).partition("\n")[0]
    message = record.getMessage().partition(" raised ")[0]  # Celery's goes on with the whole error.
    record.msg, record.args = f"{message}: {kind}: {cause}", None
    if kind not in ("OperationalError", "InterfaceError", "ConnectionError", "TimeoutError"):
        record.msg += "\n" + "".join(traceback.format_tb(error.__traceback__)).rstrip()
    record.exc_info = record.exc_text = None
