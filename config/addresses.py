"""The settings that are addresses: the site's own, PostgreSQL's, Redis's and the mail server's."""

import ipaddress
import re
from email.utils import parseaddr
from email.utils import quote as quote_name
from pathlib import Path
from typing import Any, NamedTuple
from urllib.parse import SplitResult, parse_qsl, quote, unquote, urlencode

import dj_database_url
import idna
from django.core.exceptions import ImproperlyConfigured

from config import environment, identity

# A server that freezes or vanishes in a transaction would hold up all the others.
IDLE_LIMIT = "idle_in_transaction_session_timeout=10s"

_DJANGOS_DATABASE_OPTIONS = {"assume_role", "prepare_threshold", "server_side_binding"}
_DJANGOS_DATABASE_CHOICES = {"pool": (False, True), "isolation_level": (1, 2, 3, 4)}
_SMTP_PORTS = {"smtp": 25, "smtp+tls": 587, "smtp+ssl": 465}


class Site(NamedTuple):
    """As a browser writes them in its Origin and Host headers."""

    origin: str
    host: str


class Redis(NamedTuple):
    url: str
    broker_url: str
    channel_prefix: str


class Mail(NamedTuple):
    scheme: str
    host: str
    port: int
    user: str
    password: str
    sender: str


def site() -> Site | None:
    parts = environment.url("MINI101_URL", "http", "https")
    if not parts:
        return None
    host = _host("MINI101_URL", parts)
    if "_" in host:  # Django answers 400 to such a name.
        raise ImproperlyConfigured("MINI101_URL cannot have _ in its host")
    if parts.path.strip("/") or parts.query or parts.fragment or "@" in parts.netloc:
        raise ImproperlyConfigured(
            "MINI101_URL takes only a scheme, a host and a port: the site cannot be under a path"
        )
    host = f"[{host}]" if ":" in host else host
    is_usual_port = parts.port in (None, {"http": 80, "https": 443}[parts.scheme])
    return Site(f"{parts.scheme}://{host}" + ("" if is_usual_port else f":{parts.port}"), host)


def push_origins() -> list[str]:
    """As a browser writes them at the head of a subscription's address."""
    typed = environment.text("MINI101_PUSH_ORIGINS").lower().replace(",", " ").split()
    origins = [origin.removesuffix("/") for origin in typed]
    if not all(re.fullmatch(r"https?://[a-z0-9.-]+(:[0-9]{1,5})?", one) for one in origins):
        raise ImproperlyConfigured(
            "MINI101_PUSH_ORIGINS takes only schemes, hosts and ports,"
            " as in https://push.example.org,https://push.example.net:8443"
        )
    ports = [one.split(":")[2] for one in origins if one.count(":") == 2]
    if wrong := [port for port in ports if port.startswith("0") or int(port) > 65535]:
        raise ImproperlyConfigured(
            f"in MINI101_PUSH_ORIGINS a port is a number from 1 to 65535, not {wrong[0]}"
        )
    return [re.sub("^(https:.*):443$", r"\1", origin) for origin in origins]


def _host(name: str, parts: SplitResult) -> str:
    """In ASCII, as it is sent."""
    host = (parts.hostname or "").removesuffix(".")
    try:
        if ":" in host:
            return str(ipaddress.IPv6Address(host))
        host = host if host.isascii() else idna.encode(host, uts46=True).decode()
        if re.fullmatch(r"[\w-]{1,63}(\.[\w-]{1,63})*", host):
            return host
    except ValueError:
        pass
    raise ImproperlyConfigured(f"{name} must name one host after its ://")


def database() -> dict[str, Any] | None:
    if not environment.url("DATABASE_URL", "postgres", "postgresql"):
        return None
    from psycopg import pq  # here, since an embedded server never needs it

    found: dict[str, Any] = dict(dj_database_url.parse(environment.text("DATABASE_URL")))
    name, options = found["NAME"].rstrip("/"), found.get("OPTIONS", {})
    if not (name or options.get("service")) or len(name) > 63:
        raise ImproperlyConfigured(
            "DATABASE_URL must end in the database's name, of up to 63 characters,"
            " as in postgres://user:password@host/name"
        )
    known = {option.keyword.decode() for option in pq.Conninfo.get_defaults()}
    for option in options.keys() - known - _DJANGOS_DATABASE_OPTIONS:
        if options[option] not in _DJANGOS_DATABASE_CHOICES.get(option, ()):
            raise ImproperlyConfigured(
                "DATABASE_URL has an option after its ? that is unknown or has a wrong value"
            )
    return found | {
        "ENGINE": "config.postgresql",
        "NAME": name,
        "CONN_HEALTH_CHECKS": True,
        "OPTIONS": {
            "pool": {"min_size": 2, "max_size": 16, "timeout": 3, "reconnect_timeout": 3},
            "connect_timeout": 3,
            "tcp_user_timeout": 10_000,
            "options": f"-c {IDLE_LIMIT}",
            **options,
        },
    }


def redis() -> Redis | None:
    """Written anew, since Celery and Redis's own client read the same URL differently."""
    parts = environment.url("REDIS_URL", "redis", "rediss")
    if not parts:
        return None
    options = dict(parse_qsl(parts.query))
    number = options.pop("db", parts.path.strip("/") or "0")
    if not number.isdecimal() or "@" in parts.query.partition("=")[0]:
        raise ImproperlyConfigured(
            "REDIS_URL must end in a database's number, as in redis://:password@host:6379/0"
        )
    if parts.hostname:
        _host("REDIS_URL", parts)
    login, at, server = parts.netloc.rpartition("@")
    login = ":".join(quote(unquote(part), safe="") for part in login.split(":", 1))
    address = f"{parts.scheme}://{login}{at}{server}/{int(number)}"
    if parts.scheme == "rediss":
        options = _checking_certificates(options)
    url = _with_options(address, options)
    _try_options(url)
    return Redis(
        url,
        broker_url=_with_options(address, {k: v for k, v in options.items() if k[:4] == "ssl_"}),
        # Pub/sub ignores the database's number. Database 0 has the prefix of earlier releases.
        channel_prefix=f"asgi.{int(number)}." if int(number) else "asgi",
    )


def _checking_certificates(options: dict[str, str]) -> dict[str, str]:
    """Unless it is told to, Celery checks none."""
    check = options.get("ssl_cert_reqs", "required").lower().removeprefix("cert_")
    files = {
        name: str(Path(options[name]).expanduser()) if options[name][:2] == "~/" else options[name]
        for name in options.keys() & {"ssl_ca_certs", "ssl_certfile", "ssl_keyfile"}
    }
    for name, path in files.items():
        if not Path(path).is_file():
            raise ImproperlyConfigured(f"REDIS_URL's {name} names no file")
    checks_name = options.get("ssl_check_hostname", str(check != "none")).lower()
    checks_name = "false" if checks_name in ("0", "f", "false", "n", "no") else "true"
    return options | files | {"ssl_cert_reqs": check, "ssl_check_hostname": checks_name}


def _with_options(address: str, options: dict[str, str]) -> str:
    return f"{address}?{urlencode(options)}" if options else address


def _try_options(url: str) -> None:
    from redis import ConnectionPool, RedisError  # here, since an embedded server never needs it

    try:
        ConnectionPool.from_url(url).make_connection()  # It does not connect yet.
    except (TypeError, ValueError, RedisError):
        raise ImproperlyConfigured(
            "REDIS_URL has an option after its ? that is unknown, has a wrong value,"
            " or needs rediss://"
        ) from None


def mail() -> Mail | None:
    parts = environment.url("MINI101_EMAIL_URL", *_SMTP_PORTS)
    sender = environment.text("MINI101_EMAIL_FROM")
    if not parts:
        return None
    if not (own := site()):
        raise ImproperlyConfigured("MINI101_EMAIL_URL needs MINI101_URL, for the links in mail")
    host, port = _host("MINI101_EMAIL_URL", parts), parts.port or _SMTP_PORTS[parts.scheme]
    user, password = unquote(parts.username or ""), unquote(parts.password or "")
    if parts.path.strip("/") or parts.query:
        # To pass over ?tls=true would send the password in the clear.
        raise ImproperlyConfigured(
            "MINI101_EMAIL_URL takes nothing after its port: for TLS, use smtp+tls:// or smtp+ssl://"
        )
    if port in (465, 587) and (port == 465) != (parts.scheme == "smtp+ssl"):
        raise ImproperlyConfigured(
            "MINI101_EMAIL_URL needs smtp+ssl:// for port 465, and smtp+tls:// for port 587"
        )
    if not (user + password).isascii():
        raise ImproperlyConfigured("MINI101_EMAIL_URL's user and password must be ASCII")
    if sender:
        _check_sender(sender)
    return Mail(parts.scheme, host, port, user, password, sender or _usual_sender(own))


def _usual_sender(own: Site) -> str:
    address, name = f"mini101@{own.host}", identity.name()
    return address if name == identity.USUAL_NAME else f'"{quote_name(name)}" <{address}>'


def _check_sender(sender: str) -> None:
    from django.core.mail.message import sanitize_address

    try:
        sanitize_address(sender, "utf-8")
        if re.fullmatch(r"[!-~]+@[^\s@]+", parseaddr(sender)[1]):
            return
    except ValueError:
        pass
    raise ImproperlyConfigured(
        'MINI101_EMAIL_FROM must be one address, as cay@okey.example or "Çay" <cay@okey.example>'
    )
