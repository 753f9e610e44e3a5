"""Withdrawing, restoring and annulling a match's points, each by further rows in the ledger."""

from collections.abc import Iterable

from django.db import transaction
from django.utils.translation import gettext
from django.utils.translation import gettext_noop as _

from config.lib.locks import lock_until_commit
from config.lib.reasons import declare
from config.lib.refusal import Refusal
from config.lib.tasks import dispatch
from ratings.accounts.models import Player
from ratings.ledger import tasks
from ratings.ledger.models import RatingChange, Ruling
from ratings.ledger.signals import ruled
from ratings.staff import record
from ratings.staff.telling import readable

declare(
    {
        "already_withdrawn": _("This match's gains have already been withdrawn."),
        "already_annulled": _("This match has already been annulled."),
        "own_match": _("Only a superuser can rule on a match that they played."),
        "nothing_gained": _("Nobody has gained points in this match."),
        "nothing_to_restore": _("This match's points stand as they were played."),
    }
)
record.declare(
    {
        Ruling.Kind.WITHDRAWAL: _("Gains withdrawn"),
        Ruling.Kind.RESTORATION: _("Points restored"),
        Ruling.Kind.ANNULMENT: _("Match annulled"),
    }
)


def standing_of(match: str) -> str:
    """The kind of the match's latest ruling. Empty if it has had none."""
    ruling = latest_ruling(match)
    return ruling.kind if ruling else ""


def standings_of(matches: Iterable[str]) -> dict[str, str]:
    """`standing_of` each that has had a ruling."""
    rulings = Ruling.objects.filter(match__in=list(matches)).order_by("pk")
    return dict(rulings.values_list("match", "kind"))


def latest_ruling(match: str) -> Ruling | None:
    return Ruling.objects.filter(match=match).order_by("pk").last()


def lock_points(match: str) -> Ruling | None:
    """The latest ruling. No other is made, and no result recorded, until the transaction ends."""
    lock_until_commit(f"points of {match}")
    return latest_ruling(match)


@transaction.atomic
def rule(match: str, kind: Ruling.Kind, reason: str = "", by: Player | None = None) -> Ruling:
    """`by` is None for the site itself. Refused if it would change nothing, as a repeat would."""
    latest = lock_points(match)
    _check(match, kind, latest.kind if latest else Ruling.Kind.RESTORATION)
    if by and not by.is_superuser and by.changes.filter(match=match).exists():
        raise Refusal("own_match")
    action = record.record(by, kind, reason, match=match)
    ruling = Ruling.objects.create(match=match, kind=kind, action=action)
    _correct(ruling)
    ruled.send(Ruling, ruling=ruling)
    return ruling


def why(kind: str, reason: str) -> str:
    """For its players, in the active language. The site's own withdrawals have no `reason`."""
    if reason:
        return gettext("Staff's reason: %(reason)s") % {"reason": readable(reason)}
    if kind != Ruling.Kind.WITHDRAWAL:
        return ""
    return gettext(
        "Why: opponents seem to have lost on purpose, and the same account did so more than once. "
        "Staff can undo a mistake."
    )


def follow(match: str) -> None:
    """Holds results and flights that were recorded just now to an earlier ruling."""
    if ruling := lock_points(match):
        _correct(ruling)


def _check(match: str, kind: str, standing: str) -> None:
    if kind == Ruling.Kind.RESTORATION:
        if standing == kind:
            raise Refusal("nothing_to_restore")
    elif standing == Ruling.Kind.ANNULMENT:
        raise Refusal("already_annulled")
    elif kind == Ruling.Kind.WITHDRAWAL:
        if standing == kind:
            raise Refusal("already_withdrawn")
        if not RatingChange.objects.filter(match=match, ruling=None, points__gt=0).exists():
            raise Refusal("nothing_gained")


def _correct(ruling: Ruling) -> None:
    """Adds for each player the difference between what their rows come to and should come to."""
    rows = list(RatingChange.objects.filter(match=ruling.match).order_by("pk"))
    standings = {row.player_id: row.kind for row in rows}
    corrections = []
    for original in (row for row in rows if not row.ruling_id):
        before, after = original.worth(standings[original.player_id]), original.worth(ruling.kind)
        if before != after:
            terms = ("player_id", "match", "hands", "partners", "private")
            copied = {name: getattr(original, name) for name in terms}
            points = after[0] - before[0]
            corrections.append(
                RatingChange(**copied, ruling=ruling, kind=ruling.kind, points=points)
            )
    RatingChange.objects.bulk_create(corrections)
    dispatch(tasks.settle, [correction.player_id for correction in corrections])
