"""Finding a tournament, locking it, and who may learn of it."""

from config.lib.refusal import Refusal
from lobby.clubs import access as clubs
from lobby.tournaments.models import Tournament


def may_see(tournament: Tournament, viewer_id: int | None) -> bool:
    """Its link is enough, unless it is a club's. That of a closed club is left to its entrants."""
    if tournament.club:
        return clubs.may_see(tournament.club, viewer_id)
    return not tournament.is_for_club or tournament.entrants.filter(player=viewer_id or 0).exists()


def find_tournament(code: str, viewer_id: int | None) -> Tournament:
    """To an outsider, an unlisted club's tournament is one that does not exist."""
    tournaments = Tournament.objects.select_related("maker", "club")
    # PostgreSQL refuses even to compare some text, such as a NUL.
    tournament = tournaments.filter(code=code).first() if code.isalnum() else None
    if tournament is None or not may_see(tournament, viewer_id):
        raise Refusal("no_such_tournament")
    return tournament


def lock(tournament_id: int) -> Tournament:
    """As it is now. Every change takes this lock first, before any table's or player's."""
    return Tournament.objects.select_for_update(no_key=True).get(pk=tournament_id)
