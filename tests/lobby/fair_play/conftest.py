import pytest
from django.contrib.auth.models import Permission

from tests.support.farms import farm


@pytest.fixture
def visitor(visitor):
    """Reads pages in English."""

    def in_english(name, **fields):
        made = visitor(name, **fields)
        made.client.cookies["django_language"] = "en"
        return made

    return in_english


@pytest.fixture
def ids(four):
    return [one.player.pk for one in four]


@pytest.fixture
def farmed(ids):
    """The codes of two matches that three accounts threw to the first."""
    return farm(ids)


@pytest.fixture
def staff_with(visitor):
    def staff_with(*codenames, name="Nöbetçi"):
        staff = visitor(name, is_staff=True)
        staff.player.user_permissions.set(Permission.objects.filter(codename__in=codenames))
        return staff

    return staff_with
