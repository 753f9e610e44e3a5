"""Starts a serving process's background work. Daphne has no lifespan events to do it."""

import asyncio
from collections.abc import Awaitable, Callable

from celery import current_app
from django.conf import settings

from config.lib.realtime import access, bus, database
from config.lib.realtime.background import report, spawn
from config.lib.realtime.topics import ACCESS
from config.lib.tasks import dispatch
from game.live import sweep, topics
from game.live.heartbeat import heartbeat

_registered: asyncio.Event | None = None


async def started() -> None:
    """Starts it on the first call. Returns once this server has tried to register itself."""
    global _registered
    if _registered is None:
        _registered = asyncio.Event()
        spawn(_start(_registered))
    await _registered.wait()


async def _start(registered: asyncio.Event) -> None:
    bus.start()
    bus.subscribe(ACCESS, access.on_change)
    await _safely(_beat)
    registered.set()
    spawn(_every(settings.HEARTBEAT_SECONDS, _beat))
    spawn(_every(settings.HEARTBEAT_SECONDS, _sweep))
    spawn(_every(access.RECHECK_SECONDS, access.recheck_all))
    if not settings.REDIS_URL:
        current_app.loader.import_default_modules()
        for job in settings.CELERY_BEAT_SCHEDULE.values():
            spawn(_every(job["schedule"], _dispatcher(job["task"])))


async def _beat() -> None:
    before = heartbeat.server_id
    await heartbeat.beat()
    if heartbeat.server_id != before:
        bus.unsubscribe(topics.keeper(before), _keep_new_match)
        bus.subscribe(topics.keeper(heartbeat.server_id), _keep_new_match)


async def _keep_new_match(news: bus.Message) -> None:
    spawn(sweep.keep(news["match"]))


async def _sweep() -> None:
    if heartbeat.is_steady:
        await sweep.sweep()


def _dispatcher(task_name: str) -> Callable[[], Awaitable[None]]:
    return lambda: database.run(dispatch, current_app.tasks[task_name])


async def _every(seconds: float, work: Callable[[], Awaitable[None]]) -> None:
    while True:
        await _safely(work)
        await asyncio.sleep(seconds)


async def _safely(work: Callable[[], Awaitable[None]]) -> None:
    try:
        await work()
    except Exception as error:
        report(error)
