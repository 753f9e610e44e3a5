"""Mutes and reports, and a player's right to their own words."""

from datetime import timedelta
from typing import Any

from django.contrib.admin.models import LogEntry
from django.db import transaction
from django.db.models import Q
from django.utils import timezone
from django.utils.translation import gettext_noop as _

from config.lib import rates, reasons
from config.lib.allowance import Rate
from config.lib.refusal import Refusal
from lobby.chat import admin_log, limits
from lobby.chat.lines import heard_by
from lobby.chat.models import ChatLine, Mute, Report, Silence
from ratings.accounts.locking import lock_players
from ratings.accounts.models import Player
from ratings.staff.record import declare, record

reasons.declare({"staff_not_silenced": reasons.Why(_("Only a superuser can silence staff."), 403)})

EARLIER_LINES = 10
_DOUBLE_TAP = timedelta(minutes=1)

declare(
    {
        "silence": _("Barred from the chat"),
        "lift_silence": _("Let back into the chat"),
        "dismiss_report": _("Report dismissed"),
        "delete_report": _("Report deleted"),
    }
)


def muted_by(player_id: int) -> dict[int, str]:
    return dict(Mute.objects.filter(player=player_id).values_list("muted", "muted__username"))


@transaction.atomic
def set_mute(player_id: int, name: str, *, is_muted: bool) -> None:
    other = Player.objects.named(name).first()
    if other is None:
        raise Refusal("no_such_player")
    if other.pk == player_id:
        raise Refusal("yourself")
    if is_muted:
        _hold_both(player_id, other.pk, "no_such_player")
        Mute.objects.get_or_create(player_id=player_id, muted=other)
    else:
        Mute.objects.filter(player=player_id, muted=other).delete()


@transaction.atomic
def report(table_id: int, reporter_id: int, line_id: int) -> None:
    lines = ChatLine.objects.filter(table=table_id)
    line = heard_by(table_id, reporter_id).filter(pk=line_id).first()
    if line is None:
        raise Refusal("no_such_line")
    if line.author_id == reporter_id:
        raise Refusal("yourself")
    admit_report(reporter_id, line.author_id, "no_such_line")
    earlier = lines.filter(author=line.author_id, pk__lt=line_id).order_by("-pk")[:EARLIER_LINES]
    copy = {"text": str(line), "earlier": "\n".join(map(str, list(earlier)[::-1]))}
    copy["match"] = line.table.match.code
    Report.objects.get_or_create(
        reporter_id=reporter_id, line=line_id, defaults={"accused_id": line.author_id, **copy}
    )


def admit_report(reporter_id: int, accused_id: int, if_accused_is_gone: str) -> None:
    """Locks both players. Reports of all kinds share one limit."""
    _hold_both(reporter_id, accused_id, if_accused_is_gone)
    rate = Rate(limits.REPORTS_A_DAY, 24 * 3600, "too_many_reports")
    rates.spend_after(Report.objects.filter(reporter=reporter_id), "made_at", rate)


def _hold_both(player_id: int, other_id: int, if_other_is_gone: str) -> None:
    """So that no row is written about an account that is being deleted."""
    players = lock_players(player_id, other_id)
    if players[player_id].is_deleted:
        raise Refusal("account_closed")
    if players[other_id].is_deleted:
        raise Refusal(if_other_is_gone)


@transaction.atomic
def silence(player_id: int, days: int, by: Player | None = None, reason: str = "") -> None:
    """One that already lasts as long stands, with its reason."""
    player = lock_players(player_id)[player_id]
    if player.is_deleted:
        raise Refusal("no_such_player")
    if by and player.is_staff and not by.is_superuser:
        raise Refusal("staff_not_silenced")
    until = timezone.now() + timedelta(days=days)
    if not Silence.objects.filter(player=player, until__gt=until - _DOUBLE_TAP).exists():
        Silence.objects.update_or_create(player=player, defaults={"until": until})
        record(by, "silence", reason, player=player, until=until)


def export(player: Player) -> dict[str, Any]:
    lines = ChatLine.objects.filter(author=player).order_by("pk")
    reports = Report.objects.filter(reporter=player).select_related("accused").order_by("pk")
    barred = Silence.objects.filter(player=player).first()
    return {
        "chat": [
            {"table": code, "text": text, "phrase": phrase, "at": at.isoformat()}
            for code, text, phrase, at in lines.values_list(
                "table__match__code", "text", "phrase", "said_at"
            )
        ],
        "muted": sorted(muted_by(player.pk).values()),
        "reports": [
            {
                "text": made.text if _may_read(player, made) else "",
                "at": made.made_at.isoformat(),
                "kind": made.kind,
                "player": made.accused.username,
                "note": made.note,
                "match": made.match,
            }
            for made in reports
        ],
        "silenced_until": barred.until.isoformat() if barred else None,
    }


def _may_read(player: Player, report: Report) -> bool:
    """Earlier releases took reports of lines that the reporter could not hear."""
    if report.line is None:
        return True
    table = ChatLine.objects.filter(pk=report.line).values_list("table", flat=True).first()
    return table is None or heard_by(table, player.pk).filter(pk=report.line).exists()


def forget(player: Player) -> None:
    """Removes their words, and their name from the reports that they made."""
    ChatLine.objects.filter(author=player).delete()
    Mute.objects.filter(Q(player=player) | Q(muted=player)).delete()
    Report.objects.filter(accused=player).delete()
    Report.objects.filter(reporter=player).update(reporter=None, note="")
    Silence.objects.filter(player=player).delete()
    staying = Player.objects.filter(is_deleted=False).exclude(pk=player.pk)
    admin_log.erase_copies(
        LogEntry.objects.all(), Report.objects.all(), Silence.objects.all(), staying
    )
