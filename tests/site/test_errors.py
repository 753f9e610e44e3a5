"""Every way in which a request can go wrong has one shape in the API, and a page elsewhere."""

import re
from unittest import mock

import pytest
from django.core.cache import cache
from django.db import OperationalError, connection
from django.test import Client

from config.lib.throttling import RequestThrottle
from ratings.models import Player

JSON, FORM = "application/json", "application/x-www-form-urlencoded"
TABLES = "/api/tables/"


@pytest.fixture
def client(db):
    cache.clear()
    client = Client(raise_request_exception=False)
    client.force_login(Player.objects.create_user("Ayşe"))
    return client


def assert_error(client, status, code, method="GET", path=TABLES, body="", kind=JSON, **headers):
    """Returns the English answer, having seen that the Turkish one is translated."""
    answers = {}
    for language in ("tr", "en"):
        sent = {"Accept-Language": language, **headers}
        answer = client.generic(method, path, body, kind, headers=sent)
        assert (answer.status_code, answer.json()["code"]) == (status, code)
        answers[language] = answer.json()
    english = re.findall(r"[A-Za-z]+ [a-z]+", answers["en"]["message"])
    assert english
    assert not [words for words in english if words in answers["tr"]["message"]]
    return answers["en"]


@pytest.mark.parametrize(
    ("body", "field", "cause"),
    [
        ("{}", "hands", "required"),
        ("", "hands", "required"),
        ('{"hands": 4}', "hands", "3, 5, 7, 9, 11"),
        ('{"hands": null}', "hands", "null"),
        ('{"hands": "3\\u0000"}', "hands", "one of"),
        ('{"hands": 3, "turn_seconds": 5}', "turn_seconds", "15"),
        ('{"hands": 3, "turn_seconds": 500}', "turn_seconds", "120"),
        ('{"hands": 3, "turn_seconds": [1]}', "turn_seconds", "integer"),
        ('{"hands": 3, "turn_seconds": "%s"}' % ("9" * 2000), "turn_seconds", "too large"),
        ('{"hands": 3, "partners": "maybe"}', "partners", "boolean"),
    ],
    ids=lambda value: value[:40],
)
def test_a_bad_field_is_named(client, body, field, cause):
    error = assert_error(client, 400, "invalid", "POST", body=body)
    assert error["field"] == field
    assert field in error["message"]
    assert cause in error["message"]


@pytest.mark.parametrize(
    ("body", "kind", "status", "code"),
    [
        ('{"hands": ', JSON, 400, "bad_json"),
        (b"\xff\xfe", JSON, 400, "bad_json"),
        ('{"hands": NaN}', JSON, 400, "bad_json"),
        ('{"hands": "\\ud800"}', JSON, 400, "bad_json"),
        ("[3]", JSON, 400, "bad_json"),
        ("null", JSON, 400, "bad_json"),
        ('{"a":' * 9 + "1" + "}" * 9, JSON, 400, "too_deep"),
        ("[" * 20_000 + "]" * 20_000, JSON, 400, "too_deep"),
        ('{"a": "%s"}' % ("x" * 70_000), JSON, 413, "too_large"),
        ("a=" + "x" * 70_000, FORM, 413, "too_large"),
        ("a=1&" * 2000, FORM, 413, "too_large"),
        ("hands=3", "multipart/form-data", 400, "parse_error"),
        ("hands: 3", "text/yaml", 415, "unsupported_media_type"),
    ],
    ids=lambda value: repr(value)[:24],
)
def test_a_body_that_cannot_be_read(client, body, kind, status, code):
    assert_error(client, status, code, "POST", body=body, kind=kind)


@pytest.mark.parametrize(
    ("body", "kind"),
    [('{"hands": 5}', JSON), ('\ufeff{"hands": 5}', JSON), ("hands=5", FORM)],
)
def test_json_and_forms_both_work(client, body, kind):
    table = client.generic("POST", TABLES, body, kind).json()["id"]
    assert client.get(f"{TABLES}{table}/").json()["hands"] == 5


def test_wrong_routes_methods_and_formats(client):
    assert_error(client, 404, "not_found", path="/api/nothing/")
    assert_error(client, 404, "not_found", "POST", path="/api/tables")
    assert_error(client, 405, "method_not_allowed", "DELETE")
    assert_error(client, 405, "method_not_allowed", "POST", path="/api/schema/")
    assert_error(client, 406, "not_acceptable", Accept="text/csv")
    assert_error(client, 400, "nul_character", path="/api/players/a%00b/")
    assert_error(client, 400, "nul_character", path="/api/tables/?hands=%00")
    assert_error(client, 400, "nul_character", Cookie='sessionid="abcdefgh\\000"')
    assert_error(client, 400, "unknown_host", Host="elsewhere.example.org")


def test_who_is_calling(client):
    assert_error(Client(), 401, "not_authenticated", "POST")
    assert_error(client, 401, "bad_token", Authorization="Bearer ş")
    client.handler.enforce_csrf_checks = True
    assert_error(client, 403, "csrf_failed", "POST", body='{"hands": 3}')


def test_too_many_requests(client):
    with mock.patch.object(RequestThrottle, "THROTTLE_RATES", {"user": "1/minute"}):
        assert client.get(TABLES).status_code == 200
        assert_error(client, 429, "throttled")
        assert int(client.get(TABLES)["Retry-After"]) <= 60
        statuses = [
            Client().get(TABLES, headers={"X-Forwarded-For": f"192.0.2.{number}"}).status_code
            for number in (1, 2)
        ]
    assert statuses == [200, 429]


@pytest.mark.parametrize(
    ("fault", "status", "code"),
    [(OperationalError("down"), 503, "unavailable"), (RuntimeError("a bug"), 500, "server_error")],
)
def test_a_fault_of_our_own(client, fault, status, code):
    with connection.execute_wrapper(mock.Mock(side_effect=fault)):
        assert_error(client, status, code)
        page = client.get("/top10/")
    assert page.status_code == status
    assert "Lobiye dön" in page.text


def test_pages_name_the_cause_too(client):
    client.handler.enforce_csrf_checks = True
    client.get("/top10/")
    for answer, status, cause in [
        (client.get("/nothing/"), 404, "Bu adreste bir şey yok"),
        (client.get("/admin/login/"), 403, "yetkisi yok"),
        (client.post("/accounts/logout/"), 403, "Formun süresi dolmuş"),
        (client.post("/accounts/logout/", {"a": "x" * 70_000}), 413, "64 KB"),
        (client.get("/top10/", headers={"Host": "elsewhere.example.org"}), 400, "MINI101_URL"),
    ]:
        assert answer.status_code == status
        assert cause in answer.text
