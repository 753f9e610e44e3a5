"""For whatever runs an event loop: Playwright may have left its own running in a test's thread."""

import asyncio
from concurrent.futures import ThreadPoolExecutor


def in_a_thread(function, *args):
    with ThreadPoolExecutor(1) as thread:
        return thread.submit(function, *args).result()


def run(coroutine):
    return in_a_thread(asyncio.run, coroutine)
