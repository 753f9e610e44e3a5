import pytest
from django.contrib.auth.models import Group, Permission

from config.lib import site_time
from game.storage.models import Server
from lobby.directory.presence import store


@pytest.fixture
def staff(visitor):
    """`staff(*codenames)` is one of the staff, in a group with those permissions."""

    def staff(*codenames, name="Patron", is_staff=True):
        member, group = visitor(name, is_staff=is_staff), Group.objects.create(name=name)
        group.permissions.set(Permission.objects.filter(codename__in=codenames))
        member.player.groups.add(group)
        member.client.cookies["django_language"] = "en"
        return member

    return staff


@pytest.fixture
def come_online(db):
    server = Server.objects.create(seen_at=site_time.now() + 3600, up_since=0)
    return lambda *visitors: store(server.pk, [one.player.pk for one in visitors], [])
