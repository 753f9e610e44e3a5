"""Times that the server writes are in the reader's zone, or say which zone they are in."""

import re
from datetime import UTC, datetime

import pytest
from django.utils import timezone, translation

from config.lib.times import ZONE_COOKIE, labelled, zone_for
from ratings.models import Player
from tests.support.server import ROOT

MOMENT = datetime(2026, 1, 5, 1, 0, tzinfo=UTC)


@pytest.mark.parametrize(
    ("cookie", "text"),
    [
        ("America/St_Johns", "4 Oca 2026, 21:30 (UTC-3:30)"),
        ("UTC", "5 Oca 2026, 01:00 (UTC+0)"),
        *[(bad, "5 Oca 2026, 04:00 (UTC+3)") for bad in ("", "undefined", "Europe", "../x")],
    ],
)
def test_a_time_names_its_zone(cookie, text):
    with translation.override("tr"), timezone.override(zone_for({ZONE_COOKIE: cookie})):
        assert labelled(MOMENT) == text


def test_the_admin_follows_the_cookie(client, db):
    staff = Player.objects.create_superuser("patron", date_joined=MOMENT)
    client.force_login(staff)
    client.cookies[ZONE_COOKIE] = "Asia/Tokyo"
    assert "10:00" in client.get(f"/admin/ratings/player/{staff.pk}/change/").text


def test_no_template_writes_a_time_by_itself():
    pages = (ROOT / "templates").rglob("*.html")
    assert not [page for page in pages if re.search(r"\|(date|time)\b", page.read_text())]
