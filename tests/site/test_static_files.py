"""Static files: hashed, compressed, cached for good, and never of two versions on one page."""

import gzip
import re

import pytest
from django.templatetags.static import static
from django.test import Client
from playwright.sync_api import expect

from config.lib import static_files
from tests.support.accounts import new_account
from tests.support.browser import weigh_load
from tests.support.matches import stage_match
from tests.support.server import ROOT

MODULE = "site/js/api.js"
SOURCE = (ROOT / "config/static" / MODULE).read_bytes()


@pytest.fixture
def restart(settings, tmp_path):
    """Reads the files anew, with those of `tmp_path` among them. Returns a client."""
    settings.STATICFILES_DIRS = [tmp_path]

    def restart():
        static_files.files.cache_clear()
        static_files.tree_hash.cache_clear()
        return Client()

    yield restart
    restart()


@pytest.mark.parametrize("name", [MODULE, "site/css/site.css", "admin/css/base.css"])
def test_a_hashed_file_is_compressed_and_cached_for_good(client, name):
    assert re.fullmatch(rf"/static/[0-9a-f]{{12}}/{name}", static(name))
    response = client.get(static(name), headers={"Accept-Encoding": "gzip, deflate, br"})
    assert response["Cache-Control"] == "max-age=31536000, public, immutable"
    assert (response["Content-Encoding"], response["Vary"]) == ("gzip", "Accept-Encoding")
    assert gzip.decompress(response.content) == client.get(static(name)).content


@pytest.mark.parametrize("accepted", ["", "identity", "br", "gzip;q=0", "gzip; q=0.0, br"])
def test_a_client_that_takes_no_gzip_gets_the_plain_file(client, accepted):
    response = client.get(static(MODULE), headers={"Accept-Encoding": accepted})
    assert response.content == SOURCE
    assert response["Content-Type"] == "text/javascript; charset=utf-8"


@pytest.mark.parametrize("accepted", ["gzip", "identity"])
@pytest.mark.parametrize("is_hashed", [True, False])
def test_an_unchanged_file_is_answered_304(client, is_hashed, accepted):
    def get(**headers):
        url = static(MODULE) if is_hashed else f"/static/{MODULE}"
        return client.get(url, headers={"Accept-Encoding": accepted, **headers})

    first = get()
    again = get(if_none_match=first["ETag"])
    assert (again.status_code, again.content) == (304, b"")
    assert again["Cache-Control"] == first["Cache-Control"]
    assert ("immutable" in first["Cache-Control"]) == is_hashed
    assert get(if_modified_since=first["Last-Modified"]).status_code == 304
    assert get(if_none_match='"another"').status_code == 200


@pytest.mark.parametrize(
    "path", ["", "site/", "nothing.js", "../settings.py", "site/%0A", "0" * 12]
)
def test_what_is_no_file_is_not_found_and_not_remembered(client, path):
    response = client.get(f"/static/{path}")
    assert (response.status_code, response["Cache-Control"]) == (404, "no-store")


def test_a_file_is_only_read(client):
    assert client.post(static(MODULE)).status_code == 405
    assert client.head(static(MODULE))["Content-Length"] == str(len(SOURCE))


def test_an_upgrade_cannot_mix_old_modules_with_new(restart, tmp_path):
    edited = tmp_path / "edited.js"
    edited.write_text("old")
    before = restart()
    old = {name: static(name) for name in ("edited.js", MODULE, "site/images/tea.svg")}
    edited.write_text("new")
    assert before.get(old["edited.js"]).content == b"old"

    after = restart()
    assert after.get(static("edited.js")).content == b"new"
    assert static(MODULE) != old[MODULE]
    assert [after.get(url).status_code for url in old.values()] == [404, 404, 200]
    assert "immutable" not in after.get(old["site/images/tea.svg"])["Cache-Control"]


def test_servers_of_one_version_agree_whatever_the_files_dates(restart, tmp_path):
    (tmp_path / "same.js").write_text("same")
    restart()
    first = static(MODULE)
    (tmp_path / "same.js").write_text("same")
    (tmp_path / ".#same.js").symlink_to("an editor's lock")
    restart()
    assert static(MODULE) == first


def test_a_table_loads_under_one_hash_and_mends_on_a_reload(server, open_page):
    account = new_account(server)
    code = stage_match(server, [account, "regular", "regular", "regular"], turn_seconds=120)
    page = open_page("about:blank", account)
    asked = []
    page.on("request", lambda request: asked.append(request.url.removeprefix(server.url)))
    page.route("**/rack/reading.js", lambda route: route.abort())
    page.goto(f"{server.url}/tables/{code}/")
    expect(page.locator("[data-slot]")).to_have_count(0)
    page.complaints.clear()

    page.unroute_all()
    page.reload()
    expect(page.locator("[data-holds]").first).to_be_visible()
    prefixes = {path.split("/")[2] for path in asked if path.startswith("/static/")}
    assert prefixes == {static(MODULE).split("/")[2]}
    # WebKit would never ask again for one of these that had failed.
    expect(page.locator("link[rel=modulepreload]")).to_have_count(0)


def test_comments_and_indents_go_and_lines_keep_their_numbers():
    source = b'/**\n * A `b\n */\nif (a) {\n  // c\n  /** @type {D} */ (d).go("//e /* f */");\n}\n'
    assert static_files.lean(source) == b'\n\n\nif (a) {\n\n (d).go("//e /* f */");\n}\n'


def test_casts_go():
    source = b"a(/** @type {{b: C}} */ (d), /** @type {E} */ f);"
    assert static_files.lean(source) == b"a( (d),  f);"


@pytest.mark.parametrize("source", [b"a = `\n  // b\n`;", b'a = "\\\n  b";'])
def test_a_file_with_a_string_of_several_lines_is_sent_whole(source):
    assert static_files.lean(source) == source


def test_a_match_s_page_weighs_under_150_kb(server, open_page):
    account = new_account(server)
    code = stage_match(server, [account, "regular", "regular", "regular"], turn_seconds=120)
    page = open_page("about:blank", account, size=(844, 390))
    assert 50_000 < weigh_load(page, f"{server.url}/tables/{code}/").total() < 150_000


@pytest.mark.parametrize(
    ("name", "is_page"),
    [(MODULE, False), ("site/css/site.css", False), ("site/images/icon.svg", True)],
)
def test_only_what_can_be_opened_as_a_page_has_a_page_s_headers(client, name, is_page):
    headers = client.get(static(name)).headers
    assert headers["X-Content-Type-Options"] == "nosniff"
    assert ("Cross-Origin-Opener-Policy" in headers, "Referrer-Policy" in headers) == (is_page,) * 2


def test_the_tables_styles_are_sent_as_one_file_that_lacks_none():
    files = static_files.files()
    whole = files["game/css/all.css"].content
    sheets = [file for name, file in files.items() if name.startswith("game/css/")]
    assert len(sheets) > 10
    assert b"@import" not in whole
    assert [file.name for file in sheets if file.content not in whole] == []
