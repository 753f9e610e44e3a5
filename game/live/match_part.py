"""A socket's part in a match: following it, and playing a seat in it. See docs/protocol.md."""

import time

from config.lib import site_time
from config.lib.realtime import database
from config.lib.realtime.bus import Message
from config.lib.realtime.socket import Part, Socket
from config.lib.refusal import Refusal
from game.live import latency, rooms, sweep
from game.live.room import Room
from game.match import dealing, missed, seating
from game.match.messages import snapshot
from game.match.playing import play_message
from game.storage.access import check_access_by_code
from game.storage.models import Match


class MatchPart(Part):
    handles = ("sync", "ready", "back", "dismiss", "nonce")
    handles_the_rest = True  # as moves, since a stale one is refused before it is even read

    __slots__ = ("is_greeted", "match_id", "room", "seat", "seat_before_start")

    room: Room

    def __init__(self, socket: Socket) -> None:
        super().__init__(socket)
        self.match_id = 0
        self.seat: int | None = None
        self.seat_before_start: int | None = None  # set by whoever knows the waiting table
        self.is_greeted = False  # with its first snapshot, before which no part may send anything
        self.send_text, self.turn_away = socket.send_text, socket.turn_away  # for its room

    async def prepare(self) -> None:
        code = self.socket.scope["url_route"]["kwargs"]["code"]
        found = await _matches.get(code) if code.isalnum() else None
        if found is None:
            raise Refusal("no_such_table")
        match_id, occasion = found
        known = rooms.loaded.get(match_id)
        # Its own players need no query, and a round sends hundreds at once.
        if occasion and not (known and known.state.seat_of(self.socket.player_id) is not None):
            await database.run(check_access_by_code, code, self.socket.player_id)
        self.match_id = match_id
        self.room = await rooms.enter(match_id)
        await self.room.catch_up_if_shared()

    async def opened(self) -> None:
        self.room.check_open()
        self.room.followers.append(self)
        await self.send_snapshot()
        self.room.note_presence()
        if self.seat is not None and self.room.state.is_running:
            await self._back()
            if not self.room.state.options.has_clock:
                await sweep.keep(self.match_id)

    async def closed(self) -> None:
        if self.is_greeted:
            self.room.followers.remove(self)
            self.room.note_presence()
        if self.match_id:
            rooms.leave(self.match_id)

    @property
    def acting_player(self) -> int | None:
        """A person's token may watch, but it holds no seat and sees no rack."""
        return self.socket.player_id if self.socket.may_play else None

    def player(self) -> int | None:
        """Who acts through this socket. A person's token is told why it cannot."""
        if self.socket.by_token and not self.socket.may_play:
            raise Refusal("token_needs_bot")
        return self.socket.player_id

    async def send_snapshot(self) -> None:
        state, player = self.room.state, self.acting_player
        self.is_greeted = True
        self.seat = state.seat_of(player) if state.seats else self.seat_before_start
        view = self.room.public_view()
        await self.socket.send_json(snapshot(state, player, self.seat, site_time.now(), view))

    def pong(self) -> Message:
        return {"seq": self.room.state.seq}

    async def handle(self, message: Message) -> None:
        match message.get("do"):
            case "sync":
                await self.room.catch_up_if_shared()
                self.room.check_open()
                await self.send_snapshot()
            case "ready":
                await self.room.commit(lambda state: dealing.mark_ready(state, self.player()))
            case "back":
                await self._back()
            case "dismiss":
                await self.room.catch_up_if_shared()
                await self.room.commit(lambda state: missed.dismiss(state, self.player(), message))
            case "nonce":
                await self._nonce(message)
            case _:
                await self._move(message)

    async def _move(self, message: Message) -> None:
        player, seq = self.player(), message.get("seq")
        if isinstance(seq, int) and seq > self.room.state.seq:
            await self.room.catch_up_if_shared()  # Another tab may be on a server ahead of us.
        await self.room.commit(lambda state: play_message(state, player, message, site_time.now()))
        if latency.histogram and not self.socket.by_token:
            latency.histogram.observe(time.perf_counter() - self.socket.received_at)

    async def _back(self) -> None:
        await self.room.commit(lambda state: seating.come_back(state, self.player()))

    async def _nonce(self, message: Message) -> None:
        player = self.player()
        if player is None or (self.seat_before_start is None and not self.room.state.seats):
            raise Refusal("not_seated")
        await self.room.commit(lambda state: dealing.give_nonce(state, player, message))


class BesideMatch(Part):
    """A part that comes after a `MatchPart`, and builds on it."""

    def __init__(self, socket: Socket) -> None:
        super().__init__(socket)
        self.match = socket.part(MatchPart)


def _find_matches(codes: list[str]) -> dict[str, tuple[int, str]]:
    rows = Match.objects.filter(code__in=codes).values_list("code", "pk", "occasion")
    return {code: (pk, occasion) for code, pk, occasion in rows}


_matches = database.SharedLookup(_find_matches)
