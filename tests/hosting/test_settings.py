"""A setting as people type it works, or is refused by name."""

import os
import runpy
import subprocess
import sys
from contextlib import chdir
from unittest import mock

import pytest
from django.core.exceptions import ImproperlyConfigured

from tests.support.cluster import PROGRAMS, Web
from tests.support.server import ROOT

SECRET = "gizli"
MAIL = {"MINI101_URL": "https://okey.example", "MINI101_EMAIL_URL": "smtp://mail.example"}


@pytest.fixture
def read(tmp_path):
    """The settings that these variables give, in a scratch folder that is also the home."""

    def read(**variables):
        usual = {"MINI101_DATA": str(tmp_path / "data"), "HOME": str(tmp_path)}
        environment = mock.patch.dict(os.environ, usual | variables)
        with chdir(tmp_path), environment, mock.patch.dict(sys.modules):
            del sys.modules["config.account_settings"], sys.modules["config.api_settings"]
            return runpy.run_path(ROOT / "config/settings.py")

    # Loaded now, since `read` forgets whatever it imports, and not all of these load twice.
    import django.core.mail.message, idna.uts46data, psycopg, redis  # noqa: E401, F401, I001

    return read


@pytest.mark.parametrize(
    ("typed", "rate"),
    [
        *((typed, "1000/h/ip") for typed in ("1000", ' "1000"\r', "“1000”", "1e3", "1_000")),
        *((typed, "25/h/ip") for typed in ("٢٥", "２５", "25.0", "25,0", "+25", "\ufeff25")),
        *((typed, "300/h/ip") for typed in ("", " ", '""')),
        ("0", ""),
    ],
)
def test_a_count(read, typed, rate):
    assert read(MINI101_SIGNUPS_PER_HOUR=typed)["ACCOUNT_RATE_LIMITS"]["signup"] == rate


@pytest.mark.parametrize(
    ("name", "typed", "seconds"),
    [("BOT", "0,5", 0.5), ("BOT", "1.500", 1.5), ("PAUSE", "0.250", 0.25), ("PAUSE", "'2,5'", 2.5)],
)
def test_seconds(read, name, typed, seconds):
    assert read(**{f"MINI101_{name}_SECONDS": typed})[f"{name}_SECONDS"] == seconds


@pytest.mark.parametrize(
    ("typed", "origin", "host"),
    [
        ("https://çayevi.example", "https://xn--ayevi-xra.example", "xn--ayevi-xra.example"),
        ("https://Çayevi.example/", "https://xn--ayevi-xra.example", "xn--ayevi-xra.example"),
        ("'HTTPS://Okey.Example.:443/'", "https://okey.example", "okey.example"),
        ("http://192.168.1.5:8000", "http://192.168.1.5:8000", "192.168.1.5"),
        ("http://[FD00:0::5]:8000", "http://[fd00::5]:8000", "[fd00::5]"),
    ],
)
def test_the_site_answers_at_its_address(read, client, settings, db, typed, origin, host):
    found = read(MINI101_URL=typed)
    assert (found["SITE_URL"], found["CSRF_TRUSTED_ORIGINS"]) == (origin, [origin])
    settings.ALLOWED_HOSTS = found["ALLOWED_HOSTS"]
    assert client.get("/accounts/login/", headers={"Host": host}).status_code == 200


@pytest.mark.parametrize("typed", ['"{}/çay evi"', "'~/çay evi/'", " çay evi\r", "“{}/çay evi”"])
def test_the_data_folder(read, tmp_path, typed):
    assert read(MINI101_DATA=typed.format(tmp_path))["DATA_DIR"] == tmp_path / "çay evi"
    assert [path.name for path in tmp_path.iterdir()] == ["çay evi"]


def test_a_site_that_was_kept_under_the_quotes_is_not_left_behind(read, tmp_path):
    (tmp_path / '"okey"').mkdir()
    (tmp_path / '"okey"/mini101.sqlite3').touch()
    with pytest.raises(ImproperlyConfigured, match=r'MINI101_DATA .* kept a site in .*/"okey"'):
        read(MINI101_DATA='"okey"')


def test_a_secret_key_stays_as_it_was_typed(read):
    assert read(MINI101_SECRET_KEY='"a key"')["SECRET_KEY"] == '"a key"'
    assert len(read(MINI101_SECRET_KEY='""')["SECRET_KEY"]) == 64


@pytest.mark.parametrize("content", [b"\n", "key".encode("utf-16")])
def test_a_spoilt_key_file_is_named(read, tmp_path, content):
    (tmp_path / "secret_key").write_bytes(content)
    with pytest.raises(ImproperlyConfigured, match="secret_key is empty or"):
        read(MINI101_DATA=str(tmp_path))


@pytest.mark.parametrize(
    ("typed", "expected"),
    [
        ('"POSTGRES://a:p@ss@db_1/okey/"', {"HOST": "db_1", "PASSWORD": "p@ss", "NAME": "okey"}),
        ("postgresql:///okey?host=/run/postgresql", {"HOST": "", "NAME": "okey"}),
        ("postgres://?service=okey", {"NAME": ""}),
    ],
)
def test_the_database(read, typed, expected):
    assert expected.items() <= read(DATABASE_URL=typed)["DATABASES"]["default"].items()


@pytest.mark.parametrize(
    "typed", ["'REDIS://:a;b@my_redis/2/'", "redis://:a%3Bb@my_redis?db=2&socket_timeout=1"]
)
def test_celery_and_the_cache_read_redis_alike(read, typed):
    found = read(REDIS_URL=typed)
    assert found["CELERY_BROKER_URL"] == "redis://:a%3Bb@my_redis/2"
    assert found["REDIS_URL"].partition("?")[0] == found["CELERY_BROKER_URL"]


def test_mail(read):
    found = read(
        MINI101_URL="https://çayevi.example", MINI101_EMAIL_URL='"SMTP+SSL://Çay.example/"'
    )
    assert (found["EMAIL_HOST"], found["EMAIL_PORT"]) == ("xn--ay-3ia.example", 465)
    assert found["DEFAULT_FROM_EMAIL"] == "mini101@xn--ayevi-xra.example"
    sender = '"Çay, Okey" <cay@okey.example>'
    assert read(**MAIL, MINI101_EMAIL_FROM=sender)["DEFAULT_FROM_EMAIL"] == sender


REFUSED = {
    "MINI101_SIGNUPS_PER_HOUR": [
        "1.000",
        "1,000",
        "١.٠٠٠",
        "1.000.000",
        "1 000",
        "0.5",
        "-1",
        "on",
    ],
    "MINI101_API_REQUESTS_PER_MINUTE": ["3.000", "inf"],
    "MINI101_WRONG_PASSWORDS_PER_NAME": ["0,9"],
    "MINI101_PROXIES": ["true", "1.5"],
    "MINI101_ABSENCE_SECONDS": ["1.200", "5m", "nan"],
    "MINI101_URL": [
        *("okey.example", "https:/okey.example", "https://", "https://okey.example/okey"),
        *("https://okey.example?a", "https://https://okey.example", "https://a.example,b.example"),
        *("https://okey .example", "https://*.example", "https://o_key.example", "https://a..b"),
        *("https://okey.example:0", "https://okey.example:99999", f"https://a:{SECRET}@b.example"),
    ],
    "MINI101_DATA": ['"okey', "$HOME/okey", "okey # the data", "~nobody-here/okey", "/dev/null/a"],
    "DATABASE_URL": [
        *(f"postgres://a:{SECRET}@db{end}" for end in ("", "/", ":x/okey", "/okey?pgbouncer=true")),
        *(f"postgres://a:{SECRET}@db/okey?{end}" for end in ("pool=x", "isolation_level=9")),
        *(f"postgres://a:{start}{SECRET}@db/okey" for start in ("1/", "#", "1?", "[")),
        *(f"postgres:/a:{SECRET}@db/okey", f"mysql://a:{SECRET}@db/okey"),
    ],
    "REDIS_URL": [
        *(f"redis://:{SECRET}@cache{end}" for end in ("/okey", "/-1", ":x", "/0?timeot=1", " /0")),
        *(f"rediss://:{SECRET}@cache?{end}" for end in ("ssl_cert_reqs=yes", "ssl_ca_certs=/no")),
        *("cache:6379", "redis://cache?ssl_cert_reqs=required", f"redis://:1?{SECRET}@cache"),
    ],
    "MINI101_EMAIL_URL": [
        *(f"smtp://a:{SECRET}@{end}" for end in ("", "mail:465", "mail?tls=true", "mail:x")),
        *(f"smtp+ssl://a:{SECRET}@mail:587", f"smtp+tls://a:ş{SECRET}@mail", "mail.example"),
    ],
    "MINI101_EMAIL_FROM": ["Çay Evi", "çay@okey.example", "a@b.example, c@d.example"],
}


@pytest.mark.parametrize(("name", "typed"), [(n, t) for n, texts in REFUSED.items() for t in texts])
def test_what_cannot_work_is_refused_by_name(read, name, typed):
    with pytest.raises(ImproperlyConfigured, match=name) as refusal:
        read(**MAIL | {name: typed})
    assert SECRET not in str(refusal.value)


@pytest.mark.parametrize(
    ("typed", "meant"),
    [
        ("MINI101_SIGNUP_PER_HOUR", "MINI101_SIGNUPS_PER_HOUR"),
        ("MINI101_DATABASE_URL", "DATABASE_URL"),
        ("MINI101_DATA_DIR", "MINI101_DATA"),
        ("MİNİ101_PROXİES", "MINI101_PROXIES"),
        ("mini101_secret_key", "MINI101_SECRET_KEY"),
        ("MINI_101_URL", "MINI101_URL"),
    ],
)
def test_a_misspelt_name_is_refused(read, typed, meant):
    with pytest.raises(ImproperlyConfigured, match=f"{typed} is no setting: did you mean {meant}"):
        read(**{typed: "1", meant: ""})


def test_other_programs_variables_are_let_be(read):
    others = ("DOMAIN", "TOKEN", "PORT", "SERVICE_HOST", "PORT_8000_TCP_ADDR", "DATA_BACKUPS")
    others += ("BOT_TOKEN", "ADMIN", "REDIS_PORT")
    assert read(**{f"MINI101_{name}": "1" for name in others})["IS_EMBEDDED"]


@pytest.mark.parametrize(
    "command",
    [
        "mini101 serve --port 0",
        "daphne -p 0 config.asgi:application",
        "celery -A config.celery beat",
    ],
)
def test_every_way_to_start_refuses_in_one_line(command):
    program, *arguments = command.split()
    variables = {"DJANGO_SETTINGS_MODULE": "config.settings", "DATABASE_URL": "postgres://a@db"}
    done = subprocess.run(
        [PROGRAMS / program, *arguments],
        env=os.environ | variables,
        capture_output=True,
        text=True,
        timeout=120,
    )
    [line] = done.stderr.splitlines()
    assert (done.returncode, line[:40]) == (1, "mini101: DATABASE_URL must end in the da")


def test_a_command_names_the_database_that_it_cannot_use(tmp_path):
    (tmp_path / "mini101.sqlite3").mkdir()
    done = Web(tmp_path, "web1", {"MINI101_DATA": str(tmp_path)}).run("migrate")
    [line] = done.stderr.splitlines()
    assert line.startswith("mini101: cannot use the database of MINI101_DATA")


def test_the_name_the_contact_and_the_zone(read):
    def identity(**variables):
        found = read(**variables)
        return found["SITE_NAME"], found["SITE_CONTACT"], found["TIME_ZONE"]

    assert identity() == ("mini101", "", "Europe/Istanbul")
    assert identity(
        MINI101_SITE_NAME='"Çınaraltı\n  Kahvesi"',
        MINI101_CONTACT="mailto:cay@okey.example",
        MINI101_TIME_ZONE="america/new york",
    ) == ("Çınaraltı Kahvesi", "cay@okey.example", "America/New_York")
    assert identity(
        MINI101_CONTACT="https://çayevi.example/yaz?konu=okey", MINI101_TIME_ZONE="Europe/İstanbul"
    )[1:] == ("https://çayevi.example/yaz?konu=okey", "Europe/Istanbul")


@pytest.mark.parametrize(
    ("name", "typed", "told"),
    [
        ("MINI101_SITE_NAME", "k" * 41, "up to 40"),
        ("MINI101_SITE_NAME", "kahve\x1b[0m", "no control"),
        ("MINI101_SITE_NAME", "\udce7ay", "UTF-8"),
        ("MINI101_CONTACT", "javascript:alert(1)", "one mail address or one link"),
        ("MINI101_CONTACT", "cay@okey.example, su@okey.example", "one mail address"),
        ("MINI101_CONTACT", "okey.example", "one link"),
        ("MINI101_TIME_ZONE", "Berlin", r"did you mean Europe/Berlin\?"),
        ("MINI101_TIME_ZONE", "GMT+3", r"not 'GMT\+3'$"),
        ("MINI101_TIME_ZONE", "../zone.tab", "must name a zone"),
    ],
)
def test_a_wrong_name_contact_or_zone(read, name, typed, told):
    with pytest.raises(ImproperlyConfigured, match=f"^{name} .*{told}"):
        read(**{name: typed})
