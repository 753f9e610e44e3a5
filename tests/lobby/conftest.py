import pytest
from django.core.cache import cache
from rest_framework.test import APIClient

from ratings.models import Player


class Visitor:
    """A player who calls the API inside the test's own process."""

    def __init__(self, player):
        self.player, self.name = player, player.username
        self.client = APIClient(headers={"Accept-Language": "en"})
        self.client.force_login(player)

    def get(self, path):
        return self.client.get(path)

    def post(self, path, **body):
        return self.client.post(path, body, format="json")

    def open(self, **options):
        answer = self.post("/api/tables/", **{"hands": 3, **options})
        assert answer.status_code == 201, answer.content
        return answer.json()["id"]

    def attempt(self, action, code, **body):
        return self.post(f"/api/tables/{code}/{action}/", **body)

    def do(self, action, code, **body):
        answer = self.attempt(action, code, **body)
        assert answer.status_code == 200, answer.content
        return answer.json()

    def refusal(self, action, code, **body):
        answer = self.attempt(action, code, **body)
        assert 400 <= answer.status_code < 500, answer.content
        assert answer.json()["message"]
        return answer.json()["code"]

    def card(self, code):
        return self.get(f"/api/tables/{code}/").json()

    def names(self, code):
        return [seat["name"] or seat["bot"] for seat in self.card(code)["seats"]]

    def listed(self, query=""):
        return [card["id"] for card in self.get(f"/api/tables/?{query}").json()["results"]]

    @property
    def table(self):
        return self.get("/api/seat/").json()["id"]


@pytest.fixture
def visitor(db):
    yield lambda name, **fields: Visitor(Player.objects.create_user(name, **fields))
    cache.clear()  # The next test's players get the same ids.


@pytest.fixture
def new_guest(visitor):
    """On a running server, `new_account(server, is_guest=True)` does the same."""
    return lambda name="Gül": visitor(name, is_guest=True)


@pytest.fixture
def four(visitor):
    return [visitor(name) for name in ("Ayşe", "Burak", "Cem", "Derya")]


@pytest.fixture
def full_table(four):
    code = four[0].open()
    for guest in four[1:]:
        guest.do("sit", code)
    return code


@pytest.fixture
def running_table(four, full_table):
    four[0].do("start", full_table)
    return full_table
