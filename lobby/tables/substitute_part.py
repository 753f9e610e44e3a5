"""A socket's part in taking over a seat: whether its player would be accepted, and to what."""

from django.utils import translation

from config.lib.realtime import database
from config.lib.realtime.bus import Message
from config.lib.refusal import Refusal
from game.live.match_part import BesideMatch
from game.match.state import totals_of
from lobby.tables.changes import find_table
from lobby.tables.limits import SEATS
from lobby.tables.seating import seat_on_offer
from ratings.accounts.models import Player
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
                why_not = refusal.as_json()
        await self.socket.send_json({"type": "may_sit", "refusal": why_not, "seats": seats})

    async def _seats_on_offer(self) -> list[Message]:
        """Each with the result that it would get if the match ended now."""
        player, state = self.match.player(), self.match.room.state
        state.running_hand()
        if player is None:
            raise Refusal("logged_out")
        is_bot = await database.run(_check_seating, state.options.code, player)
        free = [number for number in SEATS if state.may_be_taken(number, is_bot)]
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


def _check_seating(code: str, player_id: int) -> bool:
    """Whether it is a bot account that asks."""
    player = Player.objects.get(pk=player_id)
    seat_on_offer(find_table(code), player)
    return player.is_bot
