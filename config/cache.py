"""The cache in Redis, which holds the rate limits' counts."""

import logging
import time
from typing import Any

from django.core.cache.backends.locmem import LocMemCache
from django.core.cache.backends.redis import RedisCache
from redis import RedisError

logger = logging.getLogger(__name__)

RETRY_SECONDS = 5


class RedisOrLocalCache(RedisCache):
    """While Redis is down each process counts for itself: limits hold, and log-ins go on."""

    _local = LocMemCache("while-redis-is-down", {"OPTIONS": {"MAX_ENTRIES": 20_000}})
    # On the class, since Django makes an instance for each request.
    _retry_at = 0.0

    def add(self, *args: Any, **kwargs: Any) -> Any:
        return self._call("add", *args, **kwargs)

    def get(self, *args: Any, **kwargs: Any) -> Any:
        return self._call("get", *args, **kwargs)

    def set(self, *args: Any, **kwargs: Any) -> Any:
        return self._call("set", *args, **kwargs)

    def delete(self, *args: Any, **kwargs: Any) -> Any:
        return self._call("delete", *args, **kwargs)

    def _call(self, method: str, *args: Any, **kwargs: Any) -> Any:
        if time.monotonic() >= self._retry_at:
            try:
                return getattr(RedisCache, method)(self, *args, **kwargs)
            except RedisError as error:
                logger.warning("The cache in Redis cannot be reached: %s", error)
                RedisOrLocalCache._retry_at = time.monotonic() + RETRY_SECONDS
        return getattr(self._local, method)(*args, **kwargs)
