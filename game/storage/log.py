"""Reading and appending a match's log, in SQL: the ORM costs more than the database here."""

from collections.abc import Sequence
from typing import NamedTuple

import orjson
from django.db import connection, connections, transaction
from django.db.backends.base.base import BaseDatabaseWrapper

from config.lib.refusal import Refusal
from game.match.entries import Entry, Join, MatchEnd, Start
from game.match.upgrades import entry_from
from game.storage import effects, parts
from game.storage.models import Match
from game.storage.pacing import paced
from game.storage.unreadable import Reading, why_stopped
from ratings.accounts.models import Player


class Append(NamedTuple):
    """Entries that must directly follow `after`. If something else does, IntegrityError."""

    match_id: int
    after: int
    entries: Sequence[Entry]

    @property
    def has_effects(self) -> bool:
        return any(type(entry) in effects.EFFECTS for entry in self.entries)


def lock(match_id: int) -> Match:
    """Every transaction that changes a match or its table takes this lock first."""
    # `no_key` leaves plain appends free: their foreign key takes only a key-share lock.
    match = Match.objects.select_for_update(no_key=True).filter(pk=match_id).first()
    if match is None:
        raise Refusal("no_such_table")
    return match


def exists(match_id: int) -> bool:
    return Match.objects.filter(pk=match_id).exists()


def insert(appends: Sequence[Append], database: BaseDatabaseWrapper | None = None) -> None:
    """One statement, so all or nothing."""
    values: list[int | str] = []
    # In the same order everywhere, so that two servers' batches cannot deadlock.
    for match_id, after, entries in sorted(appends, key=lambda append: append.match_id):
        for seq, (kind, data) in enumerate(entries, start=after + 1):
            values += (match_id, seq, kind, orjson.dumps(data).decode())
    database = database or connections["default"]
    row = "(?, ?, ?, ?)" if database.vendor == "sqlite" else "(%s, %s, %s, %s)"
    rows = ", ".join([row] * (len(values) // 4))
    # Django's cursor would be a third of what a commit costs.
    if database.connection is None:
        database.ensure_connection()
    with database.wrap_database_errors:
        database.connection.execute(
            f"INSERT INTO game_logentry (match_id, seq, kind, data) VALUES {rows}", values
        )


def append(new: Append) -> None:
    """Appends entries together with their effects."""
    with transaction.atomic():
        match = lock(new.match_id)
        if match.parked_at:
            raise why_stopped(match)
        insert([new])
        for entry in new.entries:
            if effect := effects.EFFECTS.get(type(entry)):
                effect(match, entry)


def _read(match_id: int, part: parts.Part) -> list[tuple[int, Entry]]:
    """Entries with their numbers, and with their people's names of today."""
    entries = []
    with Reading(match_id) as reading:
        for seq, kind, data in paced(parts.read(match_id, part)):
            reading.seq = seq
            entries.append((seq, entry_from(kind, orjson.loads(data))))
        reading.seq = None
        _add_names([entry for _, entry in entries])
    return entries


class _Shown(NamedTuple):
    name: str
    is_guest: bool
    is_staff: bool


def _shown(players: list[int]) -> dict[int, _Shown]:
    if not players:
        return {}
    with connection.cursor() as cursor:
        cursor.execute(
            "SELECT id, username, is_deleted, is_guest, is_staff FROM ratings_player"
            f" WHERE id IN ({', '.join(['%s'] * len(players))})",
            players,
        )
        rows = cursor.fetchall()
    return {
        pk: _Shown(Player(is_deleted=True).display_name if is_deleted else name, *map(bool, marks))
        for pk, name, is_deleted, *marks in rows
    }


def _add_names(entries: list[Entry]) -> None:
    holders = [h for e in entries if isinstance(e, Start) for h in e.seats if "player" in h]
    joins = [entry for entry in entries if isinstance(entry, Join)]
    players = _shown([h["player"] for h in holders] + [j.player for j in joins])
    for holder in holders:
        holder["name"] = players[holder["player"]].name
        if players[holder["player"]].is_guest:
            holder["is_guest"] = True
        if players[holder["player"]].is_staff:
            holder["is_staff"] = True
    for join in joins:
        join.name = players[join.player].name
        join.is_guest = players[join.player].is_guest or None
        join.is_staff = players[join.player].is_staff or None


def read_after(match_id: int, seq: int) -> list[Entry]:
    return [entry for _, entry in _read(match_id, parts.after(seq))]


def read_without_old_moves(match_id: int) -> list[tuple[int, Entry]]:
    return _read(match_id, parts.without_old_moves(match_id))


def read_through(match_id: int, dealt: int, ended: int) -> list[tuple[int, Entry]]:
    """The log up to `ended`, without the moves before `dealt`."""
    return _read(match_id, parts.through(dealt, ended))


def read_finished(match_id: int, with_moves: bool) -> list[Entry]:
    """The start and the finished hands, with their moves or else with who left and came.

    What came later, readable or not, is not looked at.
    """
    kinds = ("deal", "hand_end", *(("move",) if with_moves else ("leave", "join")))
    return [entry for _, entry in _read(match_id, parts.finished(match_id, kinds))]


def read_end(match_id: int) -> MatchEnd | None:
    found = _read(match_id, parts.of_kind("match_end"))
    return next((entry for _, entry in found if isinstance(entry, MatchEnd)), None)
