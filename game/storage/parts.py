"""The parts of a log that its readers ask for, whether it is in rows or packed."""

from collections.abc import Callable, Collection, Mapping, Sequence
from typing import NamedTuple

from django.db import connection

from game.packed_format import codec
from game.packed_format.codec import Row


class Part(NamedTuple):
    """One condition, said twice: to the database, and for unpacked rows."""

    sql: str
    values: Sequence[int]
    holds: Callable[[Row, Mapping[str, int]], bool]  # given the last number of each kind
    after: int = 0  # It has no entry up to this one.


def after(seq: int) -> Part:
    return Part("seq > %s", [seq], lambda row, _: row.seq > seq, seq)


def of_kind(kind: str) -> Part:
    return Part(kind_among([kind]), [], lambda row, _: row.kind == kind)


def without_old_moves(match_id: int) -> Part:
    return Part(
        f"kind <> 'move' OR seq > {_last('deal')}",
        [match_id],
        lambda row, last: row.kind != "move" or row.seq > last.get("deal", 0),
    )


def through(dealt: int, ended: int) -> Part:
    return Part(
        "seq <= %s AND (kind <> 'move' OR seq > %s)",
        [ended, dealt],
        lambda row, _: row.seq <= ended and (row.kind != "move" or row.seq > dealt),
    )


def finished(match_id: int, kinds: Collection[str]) -> Part:
    return Part(
        f"kind = 'start' OR ({kind_among(kinds)} AND seq <= {_last('hand_end')})",
        [match_id],
        lambda row, last: (
            row.kind == "start" or (row.kind in kinds and row.seq <= last.get("hand_end", 0))
        ),
    )


def kind_among(kinds: Collection[str]) -> str:
    return "kind IN ('{}')".format("', '".join(kinds))


def _last(kind: str) -> str:
    return (
        f"(SELECT COALESCE(MAX(seq), 0) FROM game_logentry WHERE match_id = %s AND kind = '{kind}')"
    )


def read(match_id: int, part: Part) -> Sequence[tuple[int, str, str]]:
    """In order. ValueError if the packed log cannot be read."""
    with connection.cursor() as cursor:
        # One statement sees one moment, so it finds either the rows or what they were packed into.
        cursor.execute(
            f"SELECT seq, kind, data, NULL FROM game_logentry WHERE match_id = %s AND ({part.sql})"
            " UNION ALL SELECT 0, NULL, NULL, data FROM game_packedlog"
            " WHERE match_id = %s AND last_seq > %s ORDER BY 1",
            (match_id, *part.values, match_id, part.after),
        )
        found = cursor.fetchall()
    if not found or found[0][3] is None:
        return [row[:3] for row in found]
    rows = codec.unpack(bytes(found[0][3]))
    rows += map(Row._make, read(match_id, after(len(rows))))
    last = {row.kind: row.seq for row in rows}
    return [row for row in rows if part.holds(row, last)]
