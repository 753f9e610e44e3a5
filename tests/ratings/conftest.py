import pytest
from django.core.cache import cache

from config.released.ratings import record_match
from ratings.accounts.signals import access_changed
from ratings.ledger import tasks
from ratings.models import Player, RatingChange

PASSWORD = "demlik-101-çay"


@pytest.fixture(autouse=True)
def _fresh_limits():
    cache.clear()


@pytest.fixture
def ayse(db):
    return Player.objects.create_user("Ayşe", "ayse@example.org", PASSWORD)


@pytest.fixture
def four(ayse):
    return [ayse, *map(Player.objects.create_user, ("İbrahim", "ışık", "Can"))]


@pytest.fixture
def play(db):
    """Records a match and settles it, as the game and a worker would."""

    def play(players, totals=(1, 2, 3, 4), match=None, **options):
        match = match or f"match{RatingChange.objects.count()}"
        table = {"hands": 5, "partners": False, "private": False} | options
        ids = [player and player.pk for player in players]
        record_match(match=match, totals=totals, players=ids, **table)
        tasks.sweep()
        for player in filter(None, players):
            player.refresh_from_db()

    return play


@pytest.fixture
def rechecked(django_capture_on_commit_callbacks):
    """`rechecked(action)` gives the ids of the players whose sockets must be checked again."""

    def rechecked(action):
        heard = set()

        def listen(player_id, **_):
            heard.add(player_id)

        access_changed.connect(listen)
        with django_capture_on_commit_callbacks(execute=True):
            action()
        access_changed.disconnect(listen)
        return heard

    return rechecked
