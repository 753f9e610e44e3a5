"""The timer that makes a kept match's bots move, its turns time out and its hands follow."""

import asyncio
import logging
import math
import secrets
import time
from collections.abc import Awaitable, Callable
from concurrent.futures import BrokenExecutor
from typing import Protocol

from config.lib import site_time
from config.lib.realtime.background import spawn
from config.lib.refusal import Refusal
from game import bots
from game.engine.actions import Action
from game.engine.hand import play, view_of
from game.engine.timeout import needs_search, rest_of_turn
from game.live.heartbeat import heartbeat
from game.live.thinking import THINKING_SECONDS, think
from game.match.duties import Duty, carry_out, next_duty
from game.match.entries import Entry
from game.match.playing import play_action, time_out
from game.match.state import MatchState

logger = logging.getLogger(__name__)

_RETRY_SECONDS = 1
_SAME_MOMENT_SECONDS = 0.001
_EARLY_SECONDS = 0.001  # by which uvloop's timers may ring too soon
# No steady server is this late, so the duty's time is from the other side of a jump in time.
_UNBELIEVABLY_LATE_SECONDS = 60


class Kept(Protocol):
    """What a clock needs of its match's room."""

    match_id: int
    state: MatchState
    clock: "Clock | None"

    async def commit(
        self,
        decide: Callable[[MatchState], list[Entry]],
        first: Callable[[], Awaitable[None]] | None = None,
    ) -> None: ...
    async def resume_if_interrupted(self, up_since: float = 0) -> None: ...


class Clock:
    def __init__(self, room: Kept) -> None:
        self._room = room
        shared = room.state.options.shared
        self._seed = shared.bot_seed if shared else secrets.randbits(32)
        self._timer: asyncio.TimerHandle | None = None
        self._rings_at = math.inf  # by `time.monotonic`, since the site's time can jump
        self._is_busy = False

    def wind(self, at_least: float = 0) -> None:
        """Called after each change. A timer set too early stays, and looks again when it rings."""
        duty = next_duty(self._room.state)
        if duty is None or self._is_busy:
            return
        delay = max(at_least, duty.due - site_time.now())
        rings_at = time.monotonic() + delay
        if rings_at < self._rings_at - _SAME_MOMENT_SECONDS:
            self.stop()
            self._rings_at = rings_at
            self._timer = asyncio.get_running_loop().call_later(delay + _EARLY_SECONDS, self._ring)

    def stop(self) -> None:
        if self._timer:
            self._timer.cancel()
        self._timer, self._rings_at = None, math.inf

    def _ring(self) -> None:
        self.stop()
        self._is_busy = True
        spawn(self._do_what_is_due())

    async def _do_what_is_due(self) -> None:
        wait = _RETRY_SECONDS
        try:
            await self._room.resume_if_interrupted()
            duty = next_duty(self._room.state)
            if heartbeat.is_steady:
                if duty and duty.due <= site_time.now():
                    await self._do(duty)
                wait = 0
        except Refusal as refusal:
            if refusal.code != "not_stored" and self._room.clock is self:
                raise
        finally:
            self._is_busy = False
            if self._room.clock is self:
                self.wind(wait)

    async def _do(self, duty: Duty) -> None:
        now = site_time.now()
        if duty.kind not in ("bot", "deal") and now - duty.due > _UNBELIEVABLY_LATE_SECONDS:
            await self._room.resume_if_interrupted(now)
            return
        moved_seq = self._room.state.moved_seq
        action = await self._bot_action(duty.seat) if duty.kind == "bot" else None
        planned: list[Action] = []

        def is_still_due(state: MatchState) -> bool:
            return next_duty(state) == duty and state.moved_seq == moved_seq

        async def plan() -> None:
            # With the room held, or its player could put the timeout off by moving again and again.
            if is_still_due(self._room.state):
                planned.extend(await _rest_of_turn(self._room.state))

        def decide(state: MatchState) -> list[Entry]:
            now = site_time.now()
            if not is_still_due(state):
                return []
            if action:
                return play_action(state, state.running_hand(), action, duty.seat, "bot", now)[1]
            return time_out(state, now, planned) if planned else carry_out(state, duty, now)

        is_timeout = duty.kind in ("time_out", "bot") and action is None
        await self._room.commit(decide, plan if is_timeout else None)

    async def _bot_action(self, seat: int) -> Action | None:
        """A legal action, or None if the bot failed."""
        state = self._room.state
        hand, level = state.running_hand(), state.seats[seat].bot
        try:
            if site_time.now() > (state.deadline or math.inf) + THINKING_SECONDS:
                raise TimeoutError("its turn does not end")
            action = await think(bots.choose, level, view_of(hand, seat), self._seed)
            play(hand, seat, action)
        except Exception as error:
            if isinstance(error, TimeoutError | BrokenExecutor) and not state.options.has_clock:
                raise  # It is asked again: a busy moment must not change its answer.
            logger.exception("The %s bot failed in match %s", level, self._room.match_id)
            return None
        return action


async def _rest_of_turn(state: MatchState) -> list[Action]:
    """A search, unless the turn needs only a draw and a discard."""
    hand = state.running_hand()
    if not needs_search(view_of(hand, hand.board.turn.seat)):
        return rest_of_turn(hand, state.drawn)
    try:
        return await think(rest_of_turn, hand, state.drawn)
    except (TimeoutError, BrokenExecutor):
        return await asyncio.to_thread(rest_of_turn, hand, state.drawn)
