"""The caches that hold the rate limits' counts."""

import logging
import time
from typing import Any

from django.core.cache.backends.locmem import LocMemCache
from django.core.cache.backends.redis import RedisCache

from config.lib.site_time import SLACK_SECONDS

logger = logging.getLogger(__name__)

RETRY_SECONDS = 5


def _without_hits_ahead(key: str, value: Any) -> Any:
    """allauth lists a limit's hits by time. One from before a clock was set back would stay on."""
    if key.startswith("allauth:rl:") and isinstance(value, list):
        return [at for at in value if at < time.time() + SLACK_SECONDS]
    return value


class LocalCache(LocMemCache):
    def get(self, key: Any, *args: Any, **kwargs: Any) -> Any:
        return _without_hits_ahead(key, super().get(key, *args, **kwargs))


class RedisOrLocalCache(RedisCache):
    """While Redis is down each process counts for itself: limits hold, and log-ins go on."""

    _local = LocMemCache("while-redis-is-down", {"OPTIONS": {"MAX_ENTRIES": 20_000}})
    # On the class, since Django makes an instance for each request.
    _retry_at = 0.0

    def add(self, *args: Any, **kwargs: Any) -> Any:
        return self._call("add", *args, **kwargs)

    def get(self, *args: Any, **kwargs: Any) -> Any:
        key = args[0] if args else kwargs["key"]
        return _without_hits_ahead(key, self._call("get", *args, **kwargs))

    def set(self, *args: Any, **kwargs: Any) -> Any:
        return self._call("set", *args, **kwargs)

    def delete(self, *args: Any, **kwargs: Any) -> Any:
        return self._call("delete", *args, **kwargs)

    def _call(self, method: str, *args: Any, **kwargs: Any) -> Any:
        from redis import RedisError  # here, since an embedded server never needs its 20 MB

        if time.monotonic() >= self._retry_at:
            try:
                return getattr(RedisCache, method)(self, *args, **kwargs)
            except RedisError as error:
                logger.warning("The cache in Redis cannot be reached: %s", error)
                RedisOrLocalCache._retry_at = time.monotonic() + RETRY_SECONDS
        return getattr(self._local, method)(*args, **kwargs)
