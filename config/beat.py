"""Celery beat's scheduler, made to outlast a clock that is set back, and a broker's outage."""

import logging
from typing import Any

from celery.beat import PersistentScheduler, ScheduleEntry
from kombu.exceptions import OperationalError
from redis.exceptions import RedisError

logger = logging.getLogger(__name__)


class Scheduler(PersistentScheduler):
    def tick(self, *args: Any, **kwargs: Any) -> Any:
        now = self.app.now()
        ahead = [entry for entry in self.schedule.values() if (entry.last_run_at or now) > now]
        for entry in ahead:
            entry.last_run_at = now
        if ahead:
            self.populate_heap()
        return super().tick(*args, **kwargs)

    def apply_entry(self, entry: ScheduleEntry, producer: Any = None) -> None:
        """Celery's own logs a stack and a chain of tracebacks for each task during an outage."""
        logger.info("Sending due task %s (%s)", entry.name, entry.task)
        try:
            self.apply_async(entry, producer=producer, advance=False)
        except Exception as error:
            cause = error.__context__  # Celery wraps whatever went wrong.
            if isinstance(cause, OperationalError | RedisError):
                logger.warning("The broker did not take %s: %s", entry.task, cause)
            else:
                logger.exception("%s was not sent", entry.task)
