"""Reading and appending a match's log."""

import logging
from collections.abc import Iterator, Sequence
from contextlib import contextmanager
from typing import NamedTuple

import orjson
from django.conf import settings
from django.db import Error, connection, transaction
from django.db.models import Q

from game import effects
from game.engine.board import Rules
from game.engine.refusal import Refusal
from game.match.replay import apply
from game.match.state import Entry, MatchState, Options, Pace
from game.models import LogEntry, Match
from ratings.models import Player

logger = logging.getLogger(__name__)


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
    """One statement, so all or nothing. The ORM's `bulk_create` costs more than the write."""
    values: list[object] = []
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


def read(match_id: int, wanted: Q) -> list[tuple[int, Entry]]:
    """The wanted entries with their numbers, and with their people's names of today."""
    log = LogEntry.objects.filter(wanted, match_id=match_id).order_by("seq")
    entries = [
        (seq, Entry(kind, data)) for seq, kind, data in log.values_list("seq", "kind", "data")
    ]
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
    return [entry for _, entry in read(match_id, Q(seq__gt=seq))]


def empty_state(match: Match) -> MatchState:
    pace = Pace(
        settings.BOT_SECONDS,
        settings.PAUSE_SECONDS,
        settings.STAND_IN_SECONDS,
        settings.ABSENCE_SECONDS,
    )
    rules = Rules(match.partners, match.raising)
    return MatchState(Options(match.code, match.hands, rules, match.turn_seconds, pace))


def load(match: Match) -> MatchState:
    """Replays the log. Finished hands' moves are passed over: their scores are logged."""
    state = empty_state(match)
    deals = match.log.filter(kind="deal").order_by("-seq").values_list("seq", flat=True)
    last_deal = deals.first() or 0
    with reading(match):
        for seq, entry in read(match.pk, ~Q(kind="move") | Q(seq__gt=last_deal)):
            if seq > last_deal and seq != state.seq + 1:
                raise ValueError(f"entry {state.seq + 1} is missing")
            state.seq = seq - 1
            apply(state, entry)
    return state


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
