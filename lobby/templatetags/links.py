"""What pages show of a table's link."""

from datetime import UTC, datetime
from typing import Any

from django import template
from django.http import HttpRequest
from django.urls import reverse
from django.utils.translation import gettext

from game.storage.models import Match
from lobby.links import keeping, sharing
from lobby.tables import lasting
from lobby.tables.models import Table

register = template.Library()


@register.inclusion_tag("lobby/link_preview.html")
def link_preview(request: HttpRequest, match: Match) -> dict[str, Any]:
    return sharing.preview_of(request, match)


@register.inclusion_tag("lobby/sharing.html")
def share_link(request: HttpRequest, table: Table) -> dict[str, Any]:
    ends_at = table.lasts_until if lasting.lasts(table) else None
    return {
        "qr_url": reverse("qr_code", args=[table.match.code]),
        "qr_alt": gettext("The link to this table, as a QR code"),
        "qr_title": gettext("Scan it, and take a seat"),
        "title": sharing.title_of(table.match),
        "link": sharing.link_to_share(request, table),
        "ends_at": ends_at and datetime.fromtimestamp(ends_at, UTC),
    }


register.simple_tag(sharing.host_of)
register.simple_tag(sharing.terms_of)


@register.simple_tag
def match_before(table: Table) -> Match | None:
    """The match of which this table is the rematch."""
    return Match.objects.filter(table__rematch=table).first()


@register.simple_tag
def lasting_tables(request: HttpRequest) -> list[dict[str, Any]]:
    return keeping.kept_by(request.user.pk or 0)
