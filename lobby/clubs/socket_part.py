"""Sends an onlooker away from a club's table when they may no longer see it."""

from config.lib.realtime import bus, database
from config.lib.refusal import Refusal
from game.live.match_part import BesideMatch
from game.match.occasions import CLUB
from game.storage.access import check_access_by_code
from lobby.clubs.models import Club
from lobby.tables.models import Table


def _topic(club_id: int) -> str:
    return f"lobby.club.{club_id}"


def check_onlookers(club: Club) -> None:
    """Waits for the commit."""
    bus.announce(_topic(club.pk), {})


def _club_of(table_id: int) -> int | None:
    return Table.objects.filter(pk=table_id).values_list("club", flat=True).first()


class ClubPart(BesideMatch):
    async def prepare(self) -> None:
        is_of_club = self.match.room.state.options.occasion == CLUB
        if is_of_club and (club_id := await database.run(_club_of, self.match.match_id)):
            self.socket.listen(_topic(club_id), self._check)

    async def _check(self, _news: bus.Message) -> None:
        code = self.socket.scope["url_route"]["kwargs"]["code"]
        try:
            await database.run(check_access_by_code, code, self.socket.player_id)
        except Refusal as refusal:
            await self.socket.turn_away(refusal)
