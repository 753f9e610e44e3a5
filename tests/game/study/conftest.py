import pytest
from django.conf import settings
from django.core.cache import cache

from ratings.models import Player


@pytest.fixture
def people(db):
    return [Player.objects.create_user(name) for name in ("ayşe", "bora", "cem", "deniz", "efe")]


@pytest.fixture
def visitor(client):
    """A stranger who reads English, with no request counted against them."""
    cache.clear()
    client.cookies[settings.LANGUAGE_COOKIE_NAME] = "en"
    return client
