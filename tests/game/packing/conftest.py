import pytest
from django.core.cache import cache

from ratings.models import Player
from tests.support.quick_hands import from_hand, play_hands


@pytest.fixture
def people(db, settings):
    settings.PACK_SECONDS = 0
    cache.clear()
    return [Player.objects.create(username=name) for name in ("ayşe", "bora", "cem", "deniz")]


@pytest.fixture
def finished(people):
    """Makes a rated match of three short hands."""
    return lambda: play_hands(people, [from_hand(0), from_hand(1), from_hand(2)]).match
