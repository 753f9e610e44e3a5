"""A socket's part in what the solver and the expert make of its rack."""

import asyncio
import logging
from concurrent.futures import BrokenExecutor
from contextlib import suppress
from weakref import WeakValueDictionary

from django.utils import translation

from config.lib import rates
from config.lib.allowance import Rate
from config.lib.realtime import database
from config.lib.realtime.bus import Message
from config.lib.refusal import Refusal
from game import bots
from game.engine.actions import action_json
from game.engine.deal import RACK_SIZE
from game.engine.hand import Hand, view_of
from game.engine.legality import refusal_of
from game.engine.refusal import Code
from game.engine.solver import best_melds, best_pairs, lay_off_order
from game.engine.solver.taken import leaves_out_taken_tile, melds_with_taken_tile
from game.engine.tiles import Tiles, parse_tile
from game.live.match_part import BesideMatch
from game.live.thinking import advise
from game.wording.hints import hint_sentence

logger = logging.getLogger(__name__)

# Of a socket's allowance of messages, since these cost the server that much more.
_ARRANGE_COST = 5
_HINT_COST = 30
# An account gets as much as one socket does, however many it opens.
_ARRANGEMENTS = Rate(10, 1, burst=40)
_HINTS = Rate(2, 1, burst=8)
_ARRANGE_CPU_SECONDS = 1

# An account waits for its own advice, so that it has one place in the queue like any other.
_queues: WeakValueDictionary[int | None, asyncio.Lock] = WeakValueDictionary()


class AdvicePart(BesideMatch):
    handles = ("arrange", "hint", "lay_off_order")

    async def handle(self, message: Message) -> None:
        if self.match.room.state.options.unaided:
            raise Refusal("unaided")
        if message["do"] == "lay_off_order":
            await self._lay_off_order(_parse_keep(message.get("keep", [])))
        else:
            await (self._hint() if message["do"] == "hint" else self._arrange())

    async def _arrange(self) -> None:
        self.socket.allowance.spend(_ARRANGE_COST)
        state = self.match.room.state
        state.held_seat(self.match.player())
        await self._spend("arrange", _ARRANGEMENTS)
        _, rack, board = view = view_of(state.running_hand(), state.held_seat(self.match.player()))
        best = best_melds(rack, board.indicator)
        pairs = best_pairs(rack, board.indicator, board.rules)
        if leaves_out_taken_tile(view, best):
            with suppress(TimeoutError, BrokenExecutor):
                async with self._own_queue():
                    found = await advise(
                        melds_with_taken_tile, view, cpu_seconds=_ARRANGE_CPU_SECONDS
                    )
                best = found or best
        reply = {"rack": rack, "value": best.value, "melds": best.melds, "pairs": pairs}
        await self.socket.send_json({"type": "arrangement", **reply})

    async def _lay_off_order(self, keep: Tiles) -> None:
        self.socket.allowance.spend(_ARRANGE_COST)
        state = self.match.room.state
        seat, hand, seq = state.held_seat(self.match.player()), state.running_hand(), state.seq
        _check_turn(hand, seat)
        if refusal := refusal_of(hand.board, "lay_off"):
            raise refusal
        await self._spend("arrange", _ARRANGEMENTS)
        actions = [action_json(action) for action in lay_off_order(view_of(hand, seat), keep)]
        await self.socket.send_json({"type": "lay_off_order", "seq": seq, "actions": actions})

    async def _hint(self) -> None:
        state = self.match.room.state
        seat, hand, seq = state.held_seat(self.match.player()), state.running_hand(), state.seq
        if state.rated or state.friendly or state.options.occasion:
            raise Refusal("no_hints")
        _check_turn(hand, seat)
        self.socket.allowance.spend(_HINT_COST)
        await self._spend("hint", _HINTS)
        try:
            async with self._own_queue():
                advice = await advise(bots.advice, view_of(hand, seat), 0)
        except Exception:
            logger.exception("A hint failed in match %s", self.match.match_id)
            raise Refusal("hint_failed") from None
        with translation.override(self.socket.language):
            why = hint_sentence(advice)
        reply = {"seq": seq, "action": action_json(advice.action), "why": why}
        await self.socket.send_json({"type": "hint", **reply})

    async def _spend(self, kind: str, rate: Rate) -> None:
        await database.run(rates.spend, f"{kind}.{self.socket.player_id}", rate)

    def _own_queue(self) -> asyncio.Lock:
        return _queues.setdefault(self.socket.player_id, asyncio.Lock())


def _check_turn(hand: Hand, seat: int) -> None:
    if hand.is_over or hand.board.turn.seat != seat:
        raise Refusal(Code.HAND_OVER if hand.is_over else Code.NOT_YOUR_TURN)


def _parse_keep(data: object) -> Tiles:
    if isinstance(data, list) and len(data) <= RACK_SIZE + 1:
        tiles = tuple(filter(None, map(parse_tile, data)))
        if len(tiles) == len(data):
            return tiles
    raise Refusal(Code.MALFORMED, field="keep")
