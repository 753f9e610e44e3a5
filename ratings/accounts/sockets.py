"""Whose a socket is, by its token or its session."""

from django.contrib.auth import HASH_SESSION_KEY, SESSION_KEY
from django.contrib.sessions.backends.db import SessionStore
from django.contrib.sessions.models import Session
from django.utils import timezone
from django.utils.crypto import constant_time_compare

from config.lib.realtime import database
from config.lib.realtime.handshake import Credentials
from config.lib.refusal import Refusal
from ratings.accounts.guests.activity import note_activity
from ratings.accounts.models import Player
from ratings.accounts.suspended import Suspended, terms_for_session, terms_for_token
from ratings.accounts.tokens import player_for_token


async def player_for(credentials: Credentials) -> Player | None:
    if credentials.token:
        return await database.run(player_for_token, credentials.token)
    key = credentials.session_key
    return await _sessions.get(key) if key.isalnum() else None


async def refusal_for(credentials: Credentials, code: str) -> Refusal:
    if credentials.token:
        terms = await database.run(terms_for_token, credentials.token)
    else:
        terms = await database.run(terms_for_session, SessionStore(credentials.session_key))
    return Suspended(code, terms) if terms else Refusal(code)


def _logged_in_players(session_keys: list[str]) -> dict[str, Player]:
    """The checks of Django's `get_user`, for many sessions, and never flushing or cycling one."""
    rows = Session.objects.filter(pk__in=session_keys, expire_date__gt=timezone.now())
    decode = SessionStore().decode
    sessions = {key: decode(data) for key, data in rows.values_list("pk", "session_data")}
    ids = {key: int(session.get(SESSION_KEY, 0)) for key, session in sessions.items()}
    players = Player.objects.filter(is_active=True).in_bulk(ids.values())
    found = {
        key: player
        for key, session in sessions.items()
        if (player := players.get(ids[key]))
        and constant_time_compare(session.get(HASH_SESSION_KEY, ""), player.get_session_auth_hash())
    }
    note_activity(found.values())  # Open sockets come by here again and again.
    return found


_sessions = database.SharedLookup(_logged_in_players)
