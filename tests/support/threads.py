"""For whatever runs an event loop: Playwright may have left its own running in a test's thread."""

import asyncio
from concurrent.futures import ThreadPoolExecutor

from django.db import connections

from config.lib.realtime import database


def in_a_thread(function, *args):
    with ThreadPoolExecutor(1) as thread:
        return thread.submit(function, *args).result()


def run(coroutine):
    return in_a_thread(asyncio.run, coroutine)


def on_a_loop(scenario, seconds=60, run_query=database.run):
    """Afterwards it closes the connection of the thread behind `run_query`."""

    async def closing_afterwards():
        try:
            async with asyncio.timeout(seconds):
                return await scenario()
        finally:
            await run_query(connections.close_all)

    return run(closing_afterwards())
