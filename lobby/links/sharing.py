"""A table's link as it is passed on: its address, its QR code and its preview."""

from collections.abc import Mapping
from io import BytesIO
from typing import Any

import segno
from django.conf import settings
from django.http import Http404, HttpRequest, HttpResponse
from django.templatetags.static import static
from django.utils.translation import gettext, ngettext
from django.views.decorators.cache import cache_control
from django.views.decorators.http import require_safe

from config.lib.refusal import Refusal
from game.match.options import OPTIONS, may_be_rated
from game.storage.models import Match
from game.wording import rule_words
from lobby.tables.changes import find_table
from lobby.tables.models import Table
from lobby.tables.welcome import members_at


def absolute(request: HttpRequest, path: str) -> str:
    """The site's own address if it has one: its host may be looking at it as `localhost`."""
    return settings.SITE_URL + path if settings.SITE_URL else request.build_absolute_uri(path)


def link_to_share(request: HttpRequest, table: Table) -> str:
    """A member passes on the club's, since the table's own shows nothing to anyone else."""
    if table.club and request.user.pk in members_at(table.match.code):
        return absolute(request, table.club.link)
    return absolute(request, table.get_absolute_url())


@require_safe
@cache_control(private=True, max_age=3600)
def qr_code(request: HttpRequest, code: str) -> HttpResponse:
    try:
        link = link_to_share(request, find_table(code))
    except Refusal:
        raise Http404 from None
    return qr_picture(link)


def qr_picture(link: str) -> HttpResponse:
    """Black on its own white margin, so that it reads on any page."""
    picture = BytesIO()
    segno.make_qr(link, error="m").save(picture, kind="svg", light="#fff", omitsize=True)
    headers = {"X-Robots-Tag": "noindex"}
    return HttpResponse(picture.getvalue(), content_type="image/svg+xml", headers=headers)


def host_of(match: Match) -> str | None:
    """Its maker, else its owner, else the first who played."""
    hosts = Table.objects.filter(pk=match.pk).values_list("maker__username", "owner__username")
    played = match.participants.filter(player__is_deleted=False).order_by("pk")
    name = next(filter(None, hosts.first() or ()), None)
    return name or played.values_list("player__username", flat=True).first()


def title_of(match: Match) -> str:
    if name := host_of(match):
        return gettext("101 Okey at %(name)s's table") % {"name": name}
    return gettext("A table of 101 Okey")


def terms_of(match: Match) -> str:
    return terms_in_words(match.chosen)


def terms_in_words(chosen: Mapping[str, Any], says_rated: bool = False) -> str:
    length = (
        ngettext("%(hands)s hand, partners", "%(hands)s hands, partners", chosen["hands"])
        if chosen["partners"]
        else ngettext("%(hands)s hand, solo", "%(hands)s hands, solo", chosen["hands"])
    )
    labels = rule_words.tags(chosen)
    if not may_be_rated(chosen):
        labels.append(gettext(OPTIONS["friendly"].label))
    elif says_rated:
        labels.append(gettext("Rated"))
    return " · ".join((length % chosen, *labels, gettext("%(turn_seconds)s s a turn") % chosen))


def preview_of(request: HttpRequest, match: Match) -> dict[str, str]:
    return {
        "title": title_of(match),
        "description": terms_of(match),
        "link": absolute(request, f"/tables/{match.code}/"),
        "image": absolute(request, static("lobby/images/preview.jpg")),
    }
