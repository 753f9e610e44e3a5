"""A background loop's wait ends with its event, its time or its cancellation."""

import asyncio

from config.lib.realtime.background import wait_at_most
from tests.support.threads import on_a_loop


def test_a_cancellation_that_comes_with_the_event_is_not_lost():
    async def scenario():
        event = asyncio.Event()
        for seconds in -1, 0.01:
            await wait_at_most(event, seconds)
        waiter = asyncio.create_task(wait_at_most(event, 600))
        await asyncio.sleep(0.01)
        event.set()
        waiter.cancel()
        await asyncio.wait([waiter])
        assert waiter.cancelled()

    on_a_loop(scenario)
