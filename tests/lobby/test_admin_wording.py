"""Every page of the admin is in Turkish."""

import html
import re

import pytest
from django.contrib import admin
from django.contrib.auth.models import Group, Permission
from django.urls import reverse
from django.utils import timezone

from game.models import Match
from lobby.announcements.changes import put_up
from lobby.chat import moderation
from lobby.models import Club, PrivacyAddition, Report, Table, Tournament
from ratings.admission.invitations import invite
from ratings.models import Case, RatingChange
from ratings.staff.record import record
from tests.lobby.chat.test_chat import run_action, say

SAME_IN_BOTH = {"mini101", "Bot", "bot", "Patron", "Ayşe", "Burak", "Cem", "Derya", "Çaycılar"}
POLITE = re.compile(r"(?<!yal)n[ıiuü]z\b|siniz|\b(?:seçin|girin|tutun|başlayın)\b|Lütfen")


@pytest.fixture
def staff(visitor, four, running_table):
    """A superuser, at a site with a row of everything."""
    table, (ayse, burak, *_) = Table.objects.get().pk, four
    moderation.report(table, ayse.player.pk, say(table, burak, "Çaycılar"))
    moderation.silence(burak.player.pk, days=1)
    Match.objects.update(more_options={"friendly": True})
    RatingChange.objects.create(
        player=ayse.player, match=running_table, hands=3, partners=False, private=False, points=3
    )
    Club.objects.create(name="Çaycılar", code="101").memberships.create(player=ayse.player)
    Tournament.objects.create(
        name="Çaycılar", code="101", maker=ayse.player, round_count=1, chosen={}
    )
    put_up(None, "Çaycılar", "Çaycılar", minutes=5)
    invite(None, "Çaycılar")
    PrivacyAddition.objects.create(turkish="Çaycılar")
    conduct = {"seat": 0, "side": 0, "lapse": "threw", "passed_up": [[1, 0]]}
    Case.objects.create(player=ayse.player, ground="thrown").evidence.create(
        match=running_table, ended_at=timezone.now(), player=ayse.player, **conduct
    )
    Group.objects.create(name="Çaycılar")
    record(ayse.player, "add:auth.group", "Çaycılar")
    return visitor("Patron", is_staff=True, is_superuser=True)


def paths():
    yield reverse("admin:index")
    for model in admin.site._registry:
        base = f"/admin/{model._meta.app_label}/{model._meta.model_name}/"
        row = model.objects.earliest("pk").pk
        yield from (base, f"{base}?q=Ay", f"{base}add/")
        yield from (f"{base}{row}/{page}/" for page in ("change", "history", "delete"))


def texts(staff, path, language):
    staff.client.cookies["django_language"] = language
    answer = staff.get(path)
    assert answer.status_code in (200, 403), path
    page = re.sub(r"<(script|style)\b.*?</\1>", "", answer.text, flags=re.DOTALL)
    found = {" ".join(html.unescape(text).split()) for text in re.split(r"<[^>]*>|\|", page)}
    return found if answer.status_code == 200 else set()


def test_no_page_has_english_or_siz_or_a_plural_after_a_number(staff, running_table):
    for path in paths():
        turkish = texts(staff, path, "tr")
        unchanged = " ".join(turkish & texts(staff, path, "en")).replace(running_table, "")
        assert set(re.findall(r"[^\W\d]\w+", unchanged)) <= SAME_IN_BOTH, path
        assert not [text for text in turkish if re.search(r"\d \w+l[ae]r\b", text)], path
        assert not [text for text in turkish if POLITE.search(text)], path


def test_every_field_that_a_page_can_show_has_a_name_of_its_own(staff, rf):
    """A made-up name could hide in a translated sentence, such as a filter's title."""
    request = rf.get("/admin/")
    request.user = staff.player
    for model, shown in admin.site._registry.items():
        filters = [each if isinstance(each, str) else each[0] for each in shown.list_filter]
        names = {*shown.list_display, *filters, *shown.get_fields(request)}
        for field in model._meta.get_fields():
            if field.name in names:
                assert not isinstance(field.verbose_name, str), field


def test_a_group_keeps_a_permission_that_is_no_longer_offered(staff):
    group, idle = Group.objects.get(), Permission.objects.get(codename="view_chatline")
    path, option = f"/admin/auth/group/{group.pk}/change/", f'name="permissions" value="{idle.pk}"'
    assert option not in staff.get(path).text
    group.permissions.add(idle)
    assert re.search(f"{option}[^>]* checked", staff.get(path).text)
    staff.client.cookies["django_language"] = "tr"
    assert "Lobi | şikâyet | değiştirebilir" in staff.get(path).text


def test_the_history_tells_in_turkish_what_staff_did(staff):
    report = Report.objects.get()
    run_action(staff, "suspend", report)
    of_report = texts(staff, f"/admin/lobby/report/{report.pk}/history/", "tr")
    assert "Bu oyuncuları süresiz askıya al" in of_report
    of_player = texts(staff, f"/admin/ratings/player/{report.accused_id}/history/", "tr")
    assert "Askıya alındı." in of_player
