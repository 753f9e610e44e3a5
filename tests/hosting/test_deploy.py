"""The settings of deploy/compose.yaml, with the test in the proxy's place."""

import re
import secrets

import httpx
import pytest
from websockets.sync.client import connect

from tests.support.accounts import CSRF_TOKEN
from tests.support.cluster import COMPOSE, Web
from tests.support.metrics import TOKEN, scrape
from tests.support.server import ROOT

DOMAIN = "okey.example.org"
FROM_PROXY = {"Host": DOMAIN, "X-Forwarded-Proto": "https", "X-Forwarded-For": "192.0.2.7"}


@pytest.fixture(scope="module")
def web(tmp_path_factory):
    chosen = {"MINI101_DOMAIN": DOMAIN, "MINI101_SECRET_KEY": secrets.token_hex(32)}
    settings = {
        name: re.sub(r"\$\{(\w+).*?\}", lambda found: chosen[found[1]], value)
        for name, value in COMPOSE["web1"]["environment"].items()
        if name.startswith("MINI101_")
    }
    with Web(
        tmp_path_factory.mktemp("deploy"), "web1", settings | {"MINI101_METRICS_TOKEN": TOKEN}
    ) as running:
        yield running


def test_the_example_names_every_variable_that_the_compose_file_needs():
    needed = set(re.findall(r"\$\{(\w+)", (ROOT / "deploy/compose.yaml").read_text()))
    assert needed == set(re.findall(r"^(\w+)=", (ROOT / "deploy/example.env").read_text(), re.M))


def test_djangos_deployment_check_is_clean(web):
    checked = web.run("check", "--deploy", "--fail-level", "DEBUG")
    assert (checked.returncode, checked.stderr) == (0, "")


def test_plain_http_is_sent_on_to_https(web):
    response = httpx.get(f"{web.url}/top10/", headers={"Host": DOMAIN})
    assert response.headers["Location"] == f"https://{DOMAIN}/top10/"


def test_prometheus_reaches_a_server_by_its_inner_name_which_opens_nothing_else(web):
    assert scrape(web, Host="web1:8000")["servers"] == 1
    assert httpx.get(f"{web.url}/top10/", headers={"Host": "web1:8000"}).status_code == 400


def test_behind_the_proxy_one_signs_up_and_opens_a_socket(web):
    form = {"username": "ışık", "csrfmiddlewaretoken": CSRF_TOKEN}
    form["password1"] = form["password2"] = "çok gizli bir parola"
    headers = FROM_PROXY | {"Origin": f"https://{DOMAIN}", "Cookie": f"csrftoken={CSRF_TOKEN}"}
    response = httpx.post(f"{web.url}/accounts/signup/", data=form, headers=headers, timeout=30)
    cookies = response.headers.get_list("Set-Cookie")
    assert "; Secure" in next(cookie for cookie in cookies if cookie.startswith("sessionid="))
    assert "max-age=" in response.headers["Strict-Transport-Security"]
    with connect(f"ws{web.url[4:]}/ws/lobby/", origin=f"https://{DOMAIN}", proxy=None) as lobby:
        assert '"type":"lobby"' in lobby.recv(30)
