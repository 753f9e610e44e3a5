"""Bringing a case before staff, and closing it."""

from collections.abc import Iterable

from django.db import transaction
from django.utils import timezone
from django.utils.translation import gettext_noop as _

from config.lib.locks import lock_until_commit
from config.lib.reasons import declare
from config.lib.refusal import Refusal
from ratings.accounts.models import Player
from ratings.fair_play.models import Case, Conduct
from ratings.fair_play.signs import Sign, signs_of
from ratings.fair_play.throwing import WINDOW
from ratings.staff import record

declare(
    {
        "case_closed": _("This case has already been closed."),
        "case_grown": _("A new match has come into this case. Look at it first."),
        "own_case": _("Only a superuser can close a case about themselves."),
    }
)
record.declare({"close_case": _("Fair-play case closed")})


def lock() -> None:
    lock_until_commit("fair play")


def bring(latest: Conduct, ground: Case.Ground, evidence: Iterable[Conduct]) -> None:
    """About `latest`'s player, with whatever signs there are as well."""
    _add(latest, ground, evidence, signs_of(latest))


def look_for_signs(latest: Conduct) -> None:
    """Staff are not asked about the same 30 days twice."""
    theirs = Case.objects.filter(player=latest.player_id)
    is_open = theirs.filter(ground=Case.Ground.SIGNS, status=Case.Status.OPEN).exists()
    is_due = is_open or not theirs.filter(changed_at__gt=timezone.now() - WINDOW).exists()
    if is_due and (signs := signs_of(latest)):
        _add(latest, Case.Ground.SIGNS, [row for sign in signs for row in sign.evidence], signs)


def _add(latest: Conduct, ground: str, evidence: Iterable[Conduct], signs: list[Sign]) -> None:
    case, _is_new = Case.objects.update_or_create(
        player_id=latest.player_id,
        ground=ground,
        status=Case.Status.OPEN,
        defaults={"signs": [sign.facts for sign in signs], "changed_at": timezone.now()},
    )
    case.evidence.add(*evidence)


@transaction.atomic
def close(case: Case, by: Player, reason: str, matches_seen: int | None = None) -> None:
    """Leaves the points as they stand. With `matches_seen`, refuses if the case has more by now."""
    lock()
    case.refresh_from_db()
    if case.status != Case.Status.OPEN:
        raise Refusal("case_closed")
    if case.player_id == by.pk and not by.is_superuser:
        raise Refusal("own_case")
    if matches_seen is not None and case.evidence.count() > matches_seen:
        raise Refusal("case_grown")
    case.status, case.changed_at = Case.Status.CLOSED, timezone.now()
    case.save()
    record.record(by, "close_case", reason, player=case.player, detail=str(case))
