"""Accounts and running matches, written straight into a server's database."""

import random
import time
from datetime import timedelta
from functools import cache

import orjson
from django.conf import settings
from django.contrib.auth import BACKEND_SESSION_KEY, HASH_SESSION_KEY, SESSION_KEY
from django.contrib.sessions.backends.db import SessionStore
from django.contrib.sessions.models import Session
from django.db import transaction
from django.utils import timezone
from django.utils.crypto import get_random_string

from game.match import seating
from game.match.dealing import deal_entry, first_entry
from game.match.entries import Entry, Holder, Start
from game.match.messages import snapshot
from game.match.playing import play_message
from game.match.transitions import apply
from game.models import Match
from game.storage import log as store
from game.storage.loading import empty_state
from lobby.models import Seat, Table
from ratings.models import Player
from tests.support.matches import simple_action

HANDS = 11
_DIFFERENT_MATCHES = 40


@cache
def _played_log(last_hand: int, _variant: int) -> tuple[list[Entry], int]:
    """A log through `last_hand`, and where that hand's moves begin."""
    state, log, now = empty_state(Match(hands=HANDS)), [], time.time()

    def extend(entries: list[Entry]) -> None:
        log.extend(entries)
        for entry in entries:
            apply(state, entry)

    extend([first_entry()])
    extend(seating.start(state, [seating.Person(n, 1000, False) for n in (1, 2, 3, 4)], now))
    dealt_at = len(log)
    while len(state.sheet) < last_hand:
        hand = state.running_hand()
        if hand.is_over:
            extend([deal_entry(state, [None] * 4, now)])
            dealt_at = len(log)
        else:
            seat = hand.board.turn.seat
            view = orjson.loads(orjson.dumps(snapshot(state, None, seat, now)["view"]))
            message = orjson.loads(orjson.dumps(simple_action(view)))
            extend(play_message(state, seat + 1, message | {"seq": state.seq}, now))
    return log, dealt_at


def logged_in_players(count: int) -> list[tuple[Player, str]]:
    """Each with a session key."""
    names = [f"oyuncu{get_random_string(10, '0123456789')}" for _ in range(count)]
    players = Player.objects.bulk_create(Player(username=name, name_key=name) for name in names)
    expiry, sessions = timezone.now() + timedelta(days=1), []
    for player in players:
        data = {
            SESSION_KEY: str(player.pk),
            BACKEND_SESSION_KEY: settings.AUTHENTICATION_BACKENDS[0],
            HASH_SESSION_KEY: player.get_session_auth_hash(),
        }
        sessions.append(Session(get_random_string(32).lower(), SessionStore().encode(data), expiry))
    Session.objects.bulk_create(sessions)
    return [(player, session.pk) for player, session in zip(players, sessions, strict=True)]


def prepare_tables(count: int, hand: int, moves_left: int = 0) -> list[tuple[str, list[str]]]:
    """Rated matches, each stopped at a random move of `hand`, or `moves_left` before its end.

    Returns each one's id and its four session keys.
    """
    tables = []
    for number in range(count):
        (opening, _, *log), dealt_at = _played_log(hand, number % _DIFFERENT_MATCHES)
        last_move = max(index for index, entry in enumerate(log) if entry.kind == "move")
        cut = last_move + 1 - moves_left if moves_left else random.randint(dealt_at - 2, last_move)
        tables.append(_running_table(opening, log[:cut]))
    return tables


@transaction.atomic
def _running_table(opening: Entry, log: list[Entry]) -> tuple[str, list[str]]:
    people = logged_in_players(4)
    match = Match.objects.create(hands=HANDS)
    table = Table.objects.create(match=match, owner=people[0][0])
    Seat.objects.bulk_create(
        Seat(table=table, number=number, player=player) for number, (player, _) in enumerate(people)
    )
    seats = [Holder(player=player.pk, rating=1000, is_bot=False) for player, _ in people]
    start = Start(time.time(), rated=True, seats=seats)
    store.append(store.Append(match.pk, 0, [opening, start, *log]))
    return match.code, [session for _, session in people]
