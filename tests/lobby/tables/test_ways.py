"""A wish for a seat is carried through a log-in, is used once, and is never made by a link."""

from urllib.parse import urlsplit

import pytest
from django.test import Client

from lobby.models import Seat
from ratings.models import Player

PASSWORD = "demli-bir-cay-101"


@pytest.fixture
def newcomer(db, settings):
    settings.PASSWORD_HASHERS = ["django.contrib.auth.hashers.MD5PasswordHasher"]
    Player.objects.create_user("Ece", password=PASSWORD)
    client = Client()
    client.cookies["django_language"] = "en"
    return client


def log_in_for(client, path, meanwhile=lambda: None):
    login = f"/accounts/login/?{urlsplit(client.get(path).url).query}"
    meanwhile()
    return client.post(login, {"login": "Ece", "password": PASSWORD}, follow=True)


def seat():
    return (
        Seat.objects.filter(player__username="Ece")
        .values_list("table__match__code", "number")
        .first()
    )


@pytest.mark.parametrize("way", ["/tables/{}/sit/?seat=2", "/quick-play/?hands=5", "/practice/"])
def test_a_wish_is_granted_once(four, newcomer, way):
    four[1].open(hands=7)
    code = four[0].open(hands=5)
    path = way.format(code)
    log_in_for(newcomer, path)
    table, number = seat()
    assert (table == code, number) == {"t": (True, 2), "q": (True, 1), "p": (False, 0)}[way[1]]

    newcomer.post(f"/api/tables/{table}/leave/")
    for again in path, f"/accounts/login/?next={path}":
        assert '<form class="panel lone-panel"' in newcomer.get(again, follow=True).text
        assert seat() is None
    newcomer.post(path)
    assert seat()


@pytest.mark.parametrize(
    ("way", "deed"), [("/practice/", "startsItself"), ("/quick-play/", "warmsUp")]
)
def test_a_table_goes_on_by_itself_only_on_its_first_showing(newcomer, way, deed):
    assert log_in_for(newcomer, way).context["table_data"][deed]
    assert not newcomer.get(f"/tables/{seat()[0]}/").context["table_data"][deed]


@pytest.mark.parametrize(
    ("who", "action", "body", "words"),
    [
        (1, "sit", {"seat": 2}, "Someone else has that seat"),
        (0, "leave", {}, "That table has closed"),
        (0, "min-rating", {"min_rating": 1200}, "at least 1200"),
    ],
)
def test_a_seat_that_has_gone_is_explained(four, newcomer, who, action, body, words):
    code = four[0].open()
    path = f"/tables/{code}/sit/?seat=2"
    page = log_in_for(newcomer, path, lambda: four[who].do(action, code, **body))
    assert words in str(*page.context["messages"])
    assert seat() is None


def test_only_the_form_that_warns_makes_a_substitute(four, running_table, newcomer):
    four[2].do("leave", running_table)
    path = f"/tables/{running_table}/sit/?seat=2"
    for page in log_in_for(newcomer, path), newcomer.post(path, follow=True):
        assert "its result is yours" in page.text
        assert seat() is None
    for _ in range(2):
        assert newcomer.post(path, {"substitute": ""}).url == f"/tables/{running_table}/"
    assert seat() == (running_table, 2)
    assert four[2].get(path).url == "/"


@pytest.mark.parametrize("path", ["/tables/{}/sit/?seat=9", "/quick-play/?hands=4"])
def test_a_wish_that_makes_no_sense_is_refused(four, newcomer, path):
    assert "not valid" in log_in_for(newcomer, path.format(four[0].open())).text
    assert seat() is None
