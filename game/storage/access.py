"""Who may learn of a match. Its code is enough, unless it has an occasion."""

from config.lib.refusal import Refusal
from game.match.occasions import DAILY
from game.signals import access_sought
from game.storage.models import Match, Participant


def check_access(match: Match, viewer_id: int | None) -> None:
    """Every page, route and socket that is given a match's code asks this first."""
    if not match.occasion or (viewer_id and match.participants.filter(player=viewer_id).exists()):
        return
    if match.deals and match.deals.is_sealed:
        if match.occasion != DAILY:
            raise Refusal("round_sealed")
        if not has_finished(match.deals.pk, viewer_id):
            raise Refusal("deal_sealed")
    access_sought.send(Match, match=match, viewer_id=viewer_id)


def has_access(match: Match, viewer_id: int | None) -> bool:
    try:
        check_access(match, viewer_id)
    except Refusal:
        return False
    return True


def check_access_by_code(code: str, viewer_id: int | None) -> None:
    """It passes a code that names nothing, which the caller has its own words for."""
    if code.isalnum():
        for match in Match.objects.filter(code=code).exclude(occasion=""):
            check_access(match, viewer_id)


def has_finished(deals_id: int, player_id: int | None) -> bool:
    theirs = Participant.objects.filter(player=player_id or 0, left=False)
    return theirs.filter(match__deals=deals_id, match__status=Match.Status.FINISHED).exists()
