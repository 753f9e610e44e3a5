"""A socket's part in taking over a fled seat: whether its player would be accepted, and to what."""

from django.utils import translation

from config.lib.realtime import database
from config.lib.realtime.bus import Message
from config.lib.refusal import Refusal
from game.live.match_part import BesideMatch
from game.match.state import totals_of
from lobby.tables.welcome import refusal_at
from ratings.points import places, rating_changes

# Of a socket's allowance of messages, since it is answered from the database.
_COST = 15


class SubstitutePart(BesideMatch):
    handles = ("may_sit",)

    async def handle(self, message: Message) -> None:
        self.socket.allowance.spend(_COST)
        seats, why_not = [], None
        try:
            seats = await self._seats_on_offer()
        except Refusal as refusal:
            with translation.override(self.socket.language):
                why_not = {"code": refusal.code, "message": refusal.message}
        await self.socket.send_json({"type": "may_sit", "refusal": why_not, "seats": seats})

    async def _seats_on_offer(self) -> list[Message]:
        """Each with the result that it would get if the match ended now."""
        player, state = self.match.player(), self.match.room.state
        state.running_hand()
        if player is None:
            raise Refusal("logged_out")
        if state.seat_of(player) is not None:
            raise Refusal("already_seated")
        if refusal := await database.run(refusal_at, self.match.match_id, player):
            raise refusal
        free = [number for number, seat in enumerate(state.seats) if seat.is_free]
        if not free:
            raise Refusal("table_full")
        totals, partners = totals_of(state.sheet), state.options.rules.partners
        changes = rating_changes(state.options.hands, totals, partners)
        return [
            {
                "seat": seat,
                "place": places(totals, partners)[seat],
                "change": changes[seat] if state.rated else None,
            }
            for seat in free
        ]
