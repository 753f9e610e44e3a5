"""How many sockets each player has here, and closing those whose log-in has ended."""

import asyncio
from typing import Protocol

from config.lib.realtime import bus
from config.lib.realtime.background import spawn
from config.lib.realtime.handshake import Credentials, caller_of, refusal_of
from config.lib.refusal import Refusal

SOCKETS_AN_ACCOUNT = 16
SOCKETS_AN_ADDRESS = 1000  # of onlookers who are not logged in
RECHECK_SECONDS = 30
_RECHECKS_A_SECOND = 4


class Admitted(Protocol):
    credentials: Credentials
    counted_as: str  # The limit holds for each such kind by itself.

    async def turn_away(self, refusal: Refusal) -> None: ...


# By player id, or by address.
_sockets: dict[int | str, list[Admitted]] = {}


def admit(owner: int | str, socket: Admitted) -> None:
    limit = SOCKETS_AN_ACCOUNT if isinstance(owner, int) else SOCKETS_AN_ADDRESS
    held = _sockets.get(owner, ())
    if len(held) >= limit and sum(s.counted_as == socket.counted_as for s in held) >= limit:
        raise Refusal("too_many_sockets")
    _sockets.setdefault(owner, []).append(socket)


def release(owner: int | str, socket: Admitted) -> None:
    _sockets[owner].remove(socket)
    if not _sockets[owner]:
        del _sockets[owner]


async def on_change(news: bus.Message) -> None:
    spawn(_recheck(news["player"]))


async def recheck_all() -> None:
    """Slowly, for what no message told us of: an expired session, or a message that dropped."""
    for player_id in [owner for owner in _sockets if isinstance(owner, int)]:
        if player_id in _sockets:
            await _recheck(player_id)
            await asyncio.sleep(1 / _RECHECKS_A_SECOND)


async def _recheck(player_id: int) -> None:
    sockets = list(_sockets.get(player_id, ()))
    in_use = {socket.credentials for socket in sockets}
    ended = [credentials for credentials in in_use if await caller_of(credentials) is None]
    for socket in sockets:
        if socket.credentials in ended:
            await socket.turn_away(await refusal_of(socket.credentials, "logged_out"))
