"""Reading and appending a match's log, in SQL: the ORM costs more than the database here."""

import logging
from collections.abc import Iterator, Sequence
from contextlib import contextmanager
from typing import NamedTuple

import orjson
from django.conf import settings
from django.db import Error, connection, transaction

from config.lib.refusal import Refusal
from game.match.duties import next_duty
from game.match.messages import snapshot
from game.match.seating import resume
from game.match.state import Entry, MatchState, Options, Pace
from game.match.transitions import apply
from game.storage import effects
from game.storage.models import Match
from ratings.accounts.models import Player

logger = logging.getLogger(__name__)

_WITHOUT_OLD_MOVES = """
    match_id = %s AND (kind <> 'move' OR seq > (
        SELECT COALESCE(MAX(seq), 0) FROM game_logentry WHERE match_id = %s AND kind = 'deal'
    ))
"""


class Append(NamedTuple):
    """Entries that must directly follow `after`. If something else does, IntegrityError."""

    match_id: int
    after: int
    entries: Sequence[Entry]

    @property
    def has_effects(self) -> bool:
        return any(entry.kind in effects.EFFECTS for entry in self.entries)


class Damaged(Refusal):
    def __init__(self) -> None:
        super().__init__("damaged")


def lock(match_id: int) -> Match:
    """Every transaction that changes a match or its table takes this lock first."""
    # `no_key` leaves plain appends free: their foreign key takes only a key-share lock.
    match = Match.objects.select_for_update(no_key=True).filter(pk=match_id).first()
    if match is None:
        raise Refusal("no_such_table")
    return match


def insert(appends: Sequence[Append]) -> None:
    """One statement, so all or nothing."""
    values: list[int | str] = []
    # In the same order everywhere, so that two servers' batches cannot deadlock.
    for match_id, after, entries in sorted(appends, key=lambda append: append.match_id):
        for seq, (kind, data) in enumerate(entries, start=after + 1):
            values += (match_id, seq, kind, orjson.dumps(data).decode())
    rows = ", ".join(["(%s, %s, %s, %s)"] * (len(values) // 4))
    with connection.cursor() as cursor:
        cursor.execute(
            f"INSERT INTO game_logentry (match_id, seq, kind, data) VALUES {rows}", values
        )


def append(new: Append) -> None:
    """Appends entries together with their effects."""
    with transaction.atomic():
        match = lock(new.match_id)
        insert([new])
        for kind, data in new.entries:
            if effect := effects.EFFECTS.get(kind):
                effect(match, data)


def _read(condition: str, *values: int) -> list[tuple[int, Entry]]:
    """Entries with their numbers, and with their people's names of today."""
    with connection.cursor() as cursor:
        cursor.execute(
            f"SELECT seq, kind, data FROM game_logentry WHERE {condition} ORDER BY seq", values
        )
        entries = [(seq, Entry(kind, orjson.loads(data))) for seq, kind, data in cursor.fetchall()]
    holders = [
        holder
        for _, (kind, data) in entries
        if kind in ("start", "join")
        for holder in data.get("seats", [data])
        if "player" in holder
    ]
    players = Player.objects.in_bulk([holder["player"] for holder in holders])
    for holder in holders:
        holder["name"] = str(players[holder["player"]].display_name)
    return entries


def read_after(match_id: int, seq: int) -> list[Entry]:
    return [entry for _, entry in _read("match_id = %s AND seq > %s", match_id, seq)]


def read_through(match_id: int, dealt: int, ended: int) -> list[tuple[int, Entry]]:
    """The log up to `ended`, without the moves before `dealt`."""
    condition = "match_id = %s AND seq <= %s AND (kind <> 'move' OR seq > %s)"
    return _read(condition, match_id, ended, dealt)


def empty_state(match: Match) -> MatchState:
    pace = Pace(
        settings.BOT_SECONDS,
        settings.PAUSE_SECONDS,
        settings.STAND_IN_SECONDS,
        settings.ABSENCE_SECONDS,
    )
    chosen = match.options
    return MatchState(Options(match.code, chosen.hands, chosen.rules, chosen.turn_seconds, pace))


def load(match: Match) -> MatchState:
    """Replays the log. Finished hands' moves are passed over: their scores are logged."""
    state = empty_state(match)
    with reading(match):
        entries = _read(_WITHOUT_OLD_MOVES, match.pk, match.pk)
        last_deal = max((seq for seq, entry in entries if entry.kind == "deal"), default=0)
        for seq, entry in entries:
            if seq > last_deal and seq != state.seq + 1:
                raise ValueError(f"entry {state.seq + 1} is missing")
            state.seq = seq - 1
            apply(state, entry)
        _rehearse(state)
    return state


def _rehearse(state: MatchState) -> None:
    """A bad time or secret replays without complaint, and fails only when it is used."""
    next_duty(state)
    resume(state, [0], up_since=0, now=0)
    snapshot(state, None, None, now=0)


@contextmanager
def reading(match: Match) -> Iterator[None]:
    """Turns any failure to make sense of a log into `Damaged`."""
    try:
        yield
    except Error:
        raise
    except Exception as error:
        # The error's own text could quote a hidden tile.
        logger.error("The log of match %s is damaged: %s", match.pk, type(error).__name__)
        raise Damaged from None


def load_or_give_up(match_id: int) -> MatchState:
    """A damaged match is made void, which frees its players. Its log is kept."""
    match = Match.objects.filter(pk=match_id).first()
    if match is None:
        raise Refusal("no_such_table")
    try:
        return load(match)
    except Damaged:
        with transaction.atomic():
            match = lock(match_id)
            if match.ended_at is None:
                effects.close(match, Match.Status.VOID)
        raise
