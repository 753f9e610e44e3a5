"""Tells players what a ruling did to their points, and why."""

from typing import Any

from django.db import transaction
from django.dispatch import receiver
from django.utils.translation import gettext, ngettext

from game.storage.models import Participant
from lobby.notices.changes import notify
from lobby.notices.kinds import add_kind
from lobby.notices.models import Notice
from lobby.notices.reading import Facts
from ratings.accounts.models import Player
from ratings.accounts.signals import deleting
from ratings.ledger.models import Ruling
from ratings.ledger.rulings import why
from ratings.ledger.signals import ruled

KIND = "ruling"


def _words(notice: Facts) -> str:
    count = notice["matches"]
    what = {
        Ruling.Kind.WITHDRAWAL: ngettext(
            "What you gained in %(count)d match was withdrawn.",
            "What you gained in %(count)d matches was withdrawn.",
            count,
        ),
        Ruling.Kind.RESTORATION: ngettext(
            "%(count)d match of yours counts again as it was played.",
            "%(count)d matches of yours count again as they were played.",
            count,
        ),
        Ruling.Kind.ANNULMENT: ngettext(
            "%(count)d match of yours was annulled.",
            "%(count)d matches of yours were annulled.",
            count,
        ),
    }[notice["ruling"]] % {"count": count}
    change = notice["points"] and gettext("Rating: %(points)s.") % {
        "points": f"{notice['points']:+}"
    }
    return " ".join(filter(None, (what, change, why(notice["ruling"], notice["reason"]))))


add_kind(KIND, _words)


@receiver(ruled)
def tell_players(ruling: Ruling, **_: Any) -> None:
    points = dict(ruling.changes.values_list("player", "points"))
    if Ruling.Kind.ANNULMENT in _latest_kinds(ruling.match):  # That concerns unrated players too.
        people = Participant.objects.filter(match__code=ruling.match)
        points = dict.fromkeys(people.values_list("player", flat=True), 0) | points
    for player in Player.objects.filter(pk__in=points, is_deleted=False).order_by("pk"):
        _tell(player, ruling, points[player.pk])


def _latest_kinds(match: str) -> list[str]:
    return list(
        Ruling.objects.filter(match=match).order_by("-pk").values_list("kind", flat=True)[:2]
    )


def _tell(player: Player, ruling: Ruling, points: int) -> None:
    """One notice for a run of like rulings, or twenty of them would fill a phone's screen."""
    matches, same = 1, {"ruling": ruling.kind, "reason": ruling.reason}
    last = Notice.objects.filter(player=player, kind=KIND).order_by("pk").last()
    if last and same.items() <= last.facts.items() and last.delete()[0]:
        matches, points = matches + last.facts["matches"], points + last.facts["points"]
    path = f"/matches/{ruling.match}/" if matches == 1 else player.get_absolute_url()
    figures = {"matches": matches, "points": points, "cost": max(0, -points)}
    notify(player.pk, KIND, **same, **figures, path=path, latest=ruling.pk)


@receiver(deleting)
def reread_reasons(**_: Any) -> None:
    """Once the record of staff actions has lost the name, so must these copies."""

    def reread() -> None:
        for notice in Notice.objects.filter(kind=KIND).exclude(facts__reason=""):
            reason = Ruling.objects.get(pk=notice.facts["latest"]).reason
            if reason != notice.facts["reason"]:
                Notice.objects.filter(pk=notice.pk).update(facts=notice.facts | {"reason": reason})

    transaction.on_commit(reread, robust=True)
