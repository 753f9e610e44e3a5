"""What a socket's opening request says: where it comes from, and whose it is."""

from collections.abc import Mapping
from typing import Any, NamedTuple
from urllib.parse import urlsplit

from django.conf import settings
from django.contrib.auth import HASH_SESSION_KEY, SESSION_KEY
from django.contrib.sessions.backends.db import SessionStore
from django.contrib.sessions.models import Session
from django.http import parse_cookie
from django.http.request import split_domain_port, validate_host
from django.utils import timezone
from django.utils.crypto import constant_time_compare

from config.lib.language import language_for
from config.lib.realtime import database
from ratings.accounts.models import Player
from ratings.accounts.tokens import player_for_token


class Credentials(NamedTuple):
    token: str
    session_key: str


class Handshake(NamedTuple):
    is_same_site: bool
    address: str
    language: str
    credentials: Credentials


def read_handshake(scope: Mapping[str, Any]) -> Handshake:
    headers = {name.decode("latin1"): value.decode("latin1") for name, value in scope["headers"]}
    cookies = parse_cookie(headers.get("cookie", ""))
    scheme, _, token = headers.get("authorization", "").partition(" ")
    # As for pages, a browser's Accept-Language is passed over. Only browsers send a User-Agent
    # that begins so.
    is_browser = headers.get("user-agent", "").startswith("Mozilla/")
    asked = "" if is_browser else headers.get("accept-language", "")
    return Handshake(
        is_same_site=_is_same_site(headers.get("host", ""), headers.get("origin")),
        address=_address(scope, headers.get("x-forwarded-for", "")),
        language=language_for(cookies.get(settings.LANGUAGE_COOKIE_NAME) or asked),
        credentials=Credentials(
            token.strip() if scheme.lower() == "bearer" else "",
            cookies.get(settings.SESSION_COOKIE_NAME, ""),
        ),
    )


def _is_same_site(host: str, origin: str | None) -> bool:
    """A program may send no Origin. A browser always does, and its port counts."""
    if not validate_host(split_domain_port(host)[0], settings.ALLOWED_HOSTS):
        return False
    if origin is None or origin in settings.CSRF_TRUSTED_ORIGINS:
        return True
    try:
        return urlsplit(origin).netloc.lower() == host.lower()
    except ValueError:
        return False


def _address(scope: Mapping[str, Any], forwarded_for: str) -> str:
    """Each trusted proxy adds one entry at the end. The client can forge any before those."""
    hops = forwarded_for.split(",")
    if 0 < settings.TRUSTED_PROXIES <= len(hops):
        return str(hops[-settings.TRUSTED_PROXIES].strip())
    return str((scope.get("client") or [""])[0])


async def player_for(credentials: Credentials) -> Player | None:
    if credentials.token:
        return await database.run(player_for_token, credentials.token)
    key = credentials.session_key
    return await _sessions.get(key) if key.isalnum() else None


def _logged_in_players(session_keys: list[str]) -> dict[str, Player]:
    """The checks of Django's `get_user`, for many sessions, and never flushing or cycling one."""
    rows = Session.objects.filter(pk__in=session_keys, expire_date__gt=timezone.now())
    sessions = {
        key: SessionStore().decode(data) for key, data in rows.values_list("pk", "session_data")
    }
    ids = {key: int(session.get(SESSION_KEY, 0)) for key, session in sessions.items()}
    players = Player.objects.filter(is_active=True).in_bulk(ids.values())
    return {
        key: player
        for key, session in sessions.items()
        if (player := players.get(ids[key]))
        and constant_time_compare(session.get(HASH_SESSION_KEY, ""), player.get_session_auth_hash())
    }


_sessions = database.SharedLookup(_logged_in_players)
