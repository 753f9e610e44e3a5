"""`/healthz`: 200 only while this server can play."""

from django.conf import settings
from django.core.cache import cache
from django.db import Error
from django.http import HttpRequest, JsonResponse
from django.views.decorators.cache import never_cache

from game.live.heartbeat import heartbeat
from game.storage.models import Server


@never_cache
def healthz(request: HttpRequest) -> JsonResponse:
    parts = {"database": _database_works()}
    if settings.REDIS_URL:
        parts["redis"] = _redis_works()
    return JsonResponse(parts, status=200 if all(parts.values()) else 503)


def _database_works() -> bool:
    """It answers now, and it stored this server's latest heartbeat."""
    try:
        return heartbeat.is_steady and Server.objects.exists()
    except Error:
        return False


def _redis_works() -> bool:
    from redis import RedisError  # here, since an embedded server never needs its 20 MB

    try:
        cache.has_key("healthz")  # Unlike `get`, this does not fall back on a local cache.
    except RedisError:
        return False
    return True
