import pytest
from django.core.cache import cache

from ratings.models import Player


@pytest.fixture
def people(db):
    cache.clear()
    return [Player.objects.create_user(name) for name in ("ayşe", "bora", "cem", "deniz", "efe")]
