"""The timer that makes a kept match's bots move, its turns time out and its hands follow."""

import asyncio
import logging
import math
import secrets
import time
from collections.abc import Callable
from typing import Protocol

from config.lib.realtime.background import spawn
from config.lib.refusal import Refusal
from game import bots
from game.engine.actions import Action
from game.engine.hand import play, view_of
from game.live.heartbeat import heartbeat
from game.live.thinking import THINKING_SECONDS, think
from game.match.duties import Duty, carry_out, next_duty
from game.match.entries import Entry
from game.match.playing import play_action
from game.match.state import MatchState

logger = logging.getLogger(__name__)

_RETRY_SECONDS = 1


class Kept(Protocol):
    """What a clock needs of its match's room."""

    match_id: int
    state: MatchState
    clock: "Clock | None"

    async def commit(self, decide: Callable[[MatchState], list[Entry]]) -> None: ...
    async def resume_if_interrupted(self) -> None: ...


class Clock:
    def __init__(self, room: Kept) -> None:
        self._room = room
        self._seed = secrets.randbits(32)
        self._timer: asyncio.TimerHandle | None = None
        self._rings_at = math.inf
        self._is_busy = False

    def wind(self, at_least: float = 0) -> None:
        """Called after each change. A timer set too early stays, and looks again when it rings."""
        duty = next_duty(self._room.state)
        if duty and duty.due < self._rings_at and not self._is_busy:
            self.stop()
            self._rings_at = duty.due
            delay = max(at_least, duty.due - time.time())
            self._timer = asyncio.get_running_loop().call_later(delay, self._ring)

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
                if duty and duty.due <= time.time():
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
        moved_seq = self._room.state.moved_seq
        action = await self._bot_action(duty.seat) if duty.kind == "bot" else None

        def if_still_due(state: MatchState) -> list[Entry]:
            if next_duty(state) != duty or state.moved_seq != moved_seq:
                return []
            if action is None:
                return carry_out(state, duty, time.time())
            hand = state.running_hand()
            return play_action(state, hand, action, duty.seat, "bot", time.time())[1]

        await self._room.commit(if_still_due)

    async def _bot_action(self, seat: int) -> Action | None:
        """A legal action, or None if the bot failed."""
        state = self._room.state
        hand, level = state.running_hand(), state.seats[seat].bot
        try:
            if time.time() > (state.deadline or math.inf) + THINKING_SECONDS:
                raise TimeoutError("its turn does not end")
            action = await think(bots.choose, level, view_of(hand, seat), self._seed)
            play(hand, seat, action)
        except Exception:
            logger.exception("The %s bot failed in match %s", level, self._room.match_id)
            return None
        return action
