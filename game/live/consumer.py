"""A socket that follows one match and plays a seat in it: docs/protocol.md."""

import asyncio
import logging
import time
from typing import Any

from django.utils import translation

from config.lib.realtime import database
from config.lib.realtime.socket import GuardedSocket
from game import bots
from game.engine.actions import action_json
from game.engine.hand import view_of
from game.engine.refusal import Code, Refusal
from game.engine.solver import best_melds, best_pairs
from game.engine.solver.taken import leaves_out_taken_tile, melds_with_taken_tile
from game.live import rooms
from game.live.room import Room
from game.live.thinking import think
from game.match import dealing, seating
from game.match.messages import snapshot
from game.match.playing import play_message
from game.storage.models import Match
from game.wording.hints import hint_sentence

logger = logging.getLogger(__name__)

_Message = dict[str, Any]

# Of a socket's allowance of messages, since these cost the server that much more.
_ARRANGE_COST = 5
_HINT_COST = 30
_HINT_SECONDS = 15


class MatchConsumer(GuardedSocket):
    match_id: int
    seat: int | None = None
    seat_before_start: int | None = None
    room: Room

    async def prepare(self) -> None:
        """Called once `match_id` is known, before the first snapshot."""

    async def opened(self) -> None:
        code = self.scope["url_route"]["kwargs"]["code"]
        match_id = await _match_ids.get(code) if code.isalnum() else None
        if match_id is None:
            raise Refusal("no_such_table")
        self.match_id = match_id
        async with rooms.visit(self.match_id) as self.room:
            await self.room.catch_up_if_shared()
            await self.prepare()
            self.room.followers.append(self)
            await self.send_snapshot()
        self.room.note_presence()
        if self.seat is not None and self.room.state.is_running:
            await self._back()

    async def closed(self) -> None:
        if hasattr(self, "room") and self in self.room.followers:
            self.room.followers.remove(self)
            self.room.note_presence()

    @property
    def acting_player(self) -> int | None:
        """A person's token may watch, but it holds no seat and sees no rack."""
        return self.player_id if self.may_play else None

    async def send_snapshot(self) -> None:
        state, player = self.room.state, self.acting_player
        self.seat = state.seat_of(player) if state.seats else self.seat_before_start
        await self.send_json(snapshot(state, player, self.seat, time.time()))

    def pong(self) -> _Message:
        return super().pong() | {"seq": self.room.state.seq}

    async def handle(self, message: _Message) -> None:
        match message.get("do"):
            case "ping":
                await super().handle(message)
            case "sync":
                await self.room.catch_up_if_shared()
                await self.send_snapshot()
            case "arrange":
                await self._arrange()
            case "hint":
                await self._hint()
            case "ready":
                await self.room.commit(lambda state: dealing.mark_ready(state, self._player()))
            case "back":
                await self._back()
            case "nonce":
                await self._nonce(message)
            case _:
                await self._move(message)

    def _player(self) -> int | None:
        if self.by_token and not self.may_play:
            raise Refusal("token_needs_bot")
        return self.player_id

    async def _move(self, message: _Message) -> None:
        player, seq = self._player(), message.get("seq")
        if isinstance(seq, int) and seq > self.room.state.seq:
            await self.room.catch_up_if_shared()  # Another tab may be on a server ahead of us.
        await self.room.commit(lambda state: play_message(state, player, message, time.time()))

    async def _back(self) -> None:
        await self.room.commit(lambda state: seating.come_back(state, self._player()))

    async def _nonce(self, message: _Message) -> None:
        player = self._player()
        if player is None or (self.seat_before_start is None and not self.room.state.seats):
            raise Refusal("not_seated")
        await self.room.commit(lambda state: dealing.give_nonce(state, player, message))

    async def _arrange(self) -> None:
        self.allowance.spend(_ARRANGE_COST)
        state = self.room.state
        _, rack, board = view = view_of(state.running_hand(), state.held_seat(self._player()))
        best, pairs = best_melds(rack, board.indicator), best_pairs(rack, board.indicator)
        if leaves_out_taken_tile(view, best):
            with_taken = await think(melds_with_taken_tile, view)
            best = with_taken or best
        reply = {"rack": rack, "value": best.value, "melds": best.melds, "pairs": pairs}
        await self.send_json({"type": "arrangement", **reply})

    async def _hint(self) -> None:
        state = self.room.state
        seat, hand, seq = state.held_seat(self._player()), state.running_hand(), state.seq
        if state.rated:
            raise Refusal("no_hints")
        if hand.is_over or hand.board.turn.seat != seat:
            raise Refusal(Code.HAND_OVER if hand.is_over else Code.NOT_YOUR_TURN)
        self.allowance.spend(_HINT_COST)
        try:
            async with asyncio.timeout(_HINT_SECONDS):
                advice = await think(bots.advice, view_of(hand, seat), 0)
        except Exception:
            logger.exception("A hint failed in match %s", self.match_id)
            raise Refusal("hint_failed") from None
        with translation.override(self.language):
            why = hint_sentence(advice)
        reply = {"seq": seq, "action": action_json(advice.action), "why": why}
        await self.send_json({"type": "hint", **reply})


def _find_matches(codes: list[str]) -> dict[str, int]:
    return dict(Match.objects.filter(code__in=codes).values_list("code", "pk"))


_match_ids = database.SharedLookup(_find_matches)
