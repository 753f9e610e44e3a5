"""A socket's part in a warm-up: it keeps its player at the table where they wait."""

from config.lib.realtime import database
from config.lib.realtime.bus import Message
from game.live.match_part import BesideMatch
from lobby.starting.roll import roll
from lobby.tables.limits import ROLL_CALL_SECONDS
from lobby.tables.signs_of_life import Attendance, note_sign_of_life
from lobby.tables.succession import call_the_roll

# Of their own, since `TablePart` strikes a running match's socket from its lists.
_alive = Attendance()
_at_their_tables = Attendance(call_the_roll, ROLL_CALL_SECONDS)


class WarmUpPart(BesideMatch):
    handles = ("attend",)

    _is_theirs = False

    async def opened(self) -> None:
        player = self.socket.player_id
        if player is not None and player == self.match.room.state.options.warm_up_of:
            self._is_theirs = True
            _alive.arrive(self.socket)
            roll.arrive(self.socket)
            await self.handle({"present": True})
            await database.run(note_sign_of_life, [player])

    async def handle(self, message: Message) -> None:
        if self._is_theirs and self.socket.may_play and message.get("present") is not False:
            _at_their_tables.arrive(self.socket)
        else:
            _at_their_tables.depart(self.socket)

    async def closed(self) -> None:
        _alive.depart(self.socket)
        roll.depart(self.socket)
        _at_their_tables.depart(self.socket)
