"""What can be told of logs without their tiles, secrets and times, and so without unpacking."""

from collections.abc import Callable, Sequence
from contextlib import suppress
from functools import partial
from typing import NamedTuple

import orjson
from django.db import connection

from game.engine.board import SEATS
from game.match.entries import HandEnd, MatchEnd, Outcome
from game.match.upgrades import entry_from
from game.packed_format import codec
from game.packed_format.codec import Row
from game.storage.parts import kind_among
from game.storage.unreadable import Reading, Unreadable


class Sheet(NamedTuple):
    scores: list[list[int]]  # of each finished hand
    outcome: Outcome | None


def sheets(match_ids: Sequence[int]) -> dict[int, Sheet]:
    """Each up to the first end that cannot be read. One query, however many."""
    found = {}
    for match_id, rows in _outlines(match_ids, "hand_end", "match_end").items():
        scores, outcome = [], None
        with suppress(Unreadable), Reading(match_id) as reading:
            for reading.seq, kind, data in rows():
                entry = entry_from(kind, orjson.loads(data))
                if isinstance(entry, HandEnd):
                    scores.append(entry.scores)
                elif isinstance(entry, MatchEnd):
                    outcome = outcome or entry.outcome
        found[match_id] = Sheet(scores, outcome)
    return found


def numbers(match_id: int, *kinds: str) -> list[int]:
    """Of the entries of these kinds, in order."""
    with Reading(match_id):
        return [row.seq for row in _outlines([match_id], *kinds)[match_id]()]


def hands_finished(match_id: int) -> int:
    return len(numbers(match_id, "hand_end"))


def idle_seats(match_ids: Sequence[int]) -> dict[int, list[int]]:
    """Those for which moves were made, and none by a person. A log that is unreadable has none."""
    found: dict[int, list[int]] = {match_id: [] for match_id in match_ids}
    for match_id, rows in _outlines(match_ids, "move").items():
        with suppress(Unreadable), Reading(match_id):
            moves = (orjson.loads(row.data) for row in rows())
            movers = {(move.get("seat"), move.get("by") == "player") for move in moves}
            found[match_id] = [s for s in SEATS if (s, False) in movers and (s, True) not in movers]
    return found


def _outlines(match_ids: Sequence[int], *kinds: str) -> dict[int, Callable[[], list[Row]]]:
    """Each is read when it is called, so that one which is damaged spoils no other."""
    rows: dict[int, list[Row]] = {match_id: [] for match_id in match_ids}
    packed: dict[int, bytes] = {}
    if rows:
        among = f"match_id IN ({', '.join(['%s'] * len(rows))})"
        with connection.cursor() as cursor:
            cursor.execute(  # as one statement, like `parts.read`
                "SELECT match_id, seq, kind, data, NULL FROM game_logentry"
                f" WHERE {among} AND {kind_among(kinds)} UNION ALL"
                f" SELECT match_id, 0, NULL, NULL, data FROM game_packedlog WHERE {among}"
                " ORDER BY 1, 2",
                [*rows, *rows],
            )
            for match_id, seq, kind, data, blob in cursor.fetchall():
                if blob is None:
                    rows[match_id].append(Row(seq, kind, data))
                else:
                    packed[match_id] = bytes(blob)

    def outline(match_id: int) -> list[Row]:
        first = codec.outline(packed[match_id], kinds) if match_id in packed else []
        return first + rows[match_id]

    return {match_id: partial(outline, match_id) for match_id in rows}
