"""Making a report about a player."""

from django.db import transaction
from django.db.models import Q, QuerySet
from django.utils.translation import gettext_noop as _

from config.lib.locks import retry_deadlocks
from config.lib.plain_text import plain
from config.lib.reasons import Reasons, declare
from config.lib.refusal import Refusal
from game.storage.models import Match
from lobby.chat.models import Report
from lobby.chat.moderation import admit_report
from ratings.accounts.models import Player

KINDS = [(kind.value, kind.label) for kind in Report.Kind if kind != Report.Kind.CHAT]
_OFFERED_MATCHES = 10

REASONS: Reasons = {
    "already_reported": _("You have already reported this. Staff will look at it."),
    "not_their_match": _("This player has not played in that match."),
}
declare(REASONS)


def find_accused(reporter: Player, name: str) -> Player:
    accused = Player.objects.named(name).first()
    if accused is None:
        raise Refusal("no_such_player")
    if accused.pk == reporter.pk:
        raise Refusal("yourself")
    return accused


@retry_deadlocks
@transaction.atomic
def report_player(
    reporter: Player, accused: Player, kind: str, note: str = "", match: str = ""
) -> None:
    """`match` is a code. The accused is not told."""
    if match and not (match.isalnum() and _matches_of(accused).filter(code=match).exists()):
        raise Refusal("not_their_match")
    admit_report(reporter.pk, accused.pk, "no_such_player")
    same = {"reporter": reporter, "accused": accused, "kind": kind}
    if Report.objects.filter(handled=False, **same).exists():
        raise Refusal("already_reported")
    Report.objects.create(note=plain(note), match=match, **same)


def matches_to_offer(reporter: Player, accused: Player) -> list[Match]:
    """Newest first. A private match's code admits anyone, so only its own players see it."""
    shown = Q(private=False) | Q(pk__in=reporter.participations.values("match"))
    return list(_matches_of(accused).filter(shown).order_by("-started_at")[:_OFFERED_MATCHES])


def _matches_of(player: Player) -> QuerySet[Match]:
    return Match.objects.filter(participants__player=player, warm_up_of=None)
