"""Holds what is stored after a fault run against what its players were told, and the rules."""

import math
from dataclasses import dataclass
from fractions import Fraction

from game.commands.referee import judge


@dataclass
class Stored:
    matches: dict  # by code: its status, log, records, the names in its seats, and its packing
    ledger: list  # of (code, name, points, fled, is_settled)
    players: dict  # by name: (rating, fled games, matches played)

    @property
    def is_settled(self):
        is_packed = all(match["packed"] for match in self.matches.values())
        return is_packed and all(row[-1] for row in self.ledger)


def read_match(match):
    from game.models import LogEntry, PackedLog
    from game.storage.loading import load
    from game.storage.records import finished_hands

    packed = PackedLog.objects.filter(match=match).values_list("last_seq", flat=True).first()
    return {
        "id": match.code,
        "status": match.status,
        "log": {row.seq: {"kind": row.kind, **row.data} for row in match.log.all()},
        "records": finished_hands(match),
        "seats": [seat.name for seat in load(match).seats],
        "packed": packed or 0,  # so many entries
        "rows": list(LogEntry.stored.filter(match=match).values_list("seq", flat=True)),
    }


def read_stored(codes, names):
    """Runs against the server's database."""
    from game.models import Match
    from ratings.models import Player, RatingChange

    matches = {match.code: read_match(match) for match in Match.objects.filter(code__in=codes)}
    ledger = [
        (row.match, row.player.username, row.points, row.fled, row.rating_after is not None)
        for row in RatingChange.objects.filter(player__username__in=names).select_related("player")
    ]
    players = {
        player.username: (player.rating, player.fled_games, player.matches_played)
        for player in Player.objects.filter(username__in=names)
    }
    return Stored(matches, ledger, players)


def audit(testimonies, stored):
    """Everything that is wrong, in words."""
    faults = list(_audit_ratings(stored))
    for testimony in testimonies:
        match = stored.matches[testimony.code]
        rows = sorted(row[1:4] for row in stored.ledger if row[0] == testimony.code)
        found = [
            *(f"a sound message was refused: {refusal}" for refusal in testimony.complaints),
            *audit_log(testimony, match["log"]),
            *_audit_packing(match),
            *_audit_seats(testimony, match["seats"]),
            *_audit_result(testimony, match, rows),
        ]
        faults += [f"{testimony.code}: {fault}" for fault in found]
    return faults


def audit_log(testimony, log):
    if sorted(log) != list(range(1, len(log) + 1)):
        yield "the log has a gap"
    for event in testimony.events:
        entry = log.get(event["seq"], {})
        is_same = entry.get("kind") == event["kind"]
        if is_same and event["kind"] == "move":
            # An event may also name the tile that was drawn or taken.
            is_same = entry["action"].items() <= event["action"].items() and all(
                entry[name] == event[name] for name in ("seat", "by")
            )
        if not is_same:
            yield f"confirmed {event['kind']} {event['seq']} is missing"


def _audit_packing(match):
    if not match["packed"]:
        yield "the log was never packed"
    if any(seq <= match["packed"] for seq in match["rows"]):
        yield "a packed entry is also a row"


def _audit_seats(testimony, seats):
    for name in testimony.lineup:
        if name and name not in seats and name != testimony.quitter:
            yield f"{name} was counted as fleeing, and did not"
    if testimony.has_left and testimony.quitter in seats:
        yield "a confirmed flight is missing"
    if testimony.substitute and testimony.substitute not in seats:
        yield "the substitute lost the seat"


def _audit_result(testimony, match, rows):
    records, seats = match["records"], match["seats"]
    if match["status"] != "finished" or len(records) != 3:
        yield f"the match is not finished, but {match['status']} after {len(records)} hands"
        return
    if any(judge(r) != {"refused": [], "over": True, "scores": r["scores"]} for r in records):
        yield "the referee disagrees with a hand's record"
    totals = [sum(record["scores"][seat] for record in records) for seat in range(4)]
    due = []
    if all(testimony.lineup):
        points = points_by_the_book(len(records), totals, testimony.partners)
        due += [(name, points[seat], False) for seat, name in enumerate(seats) if name]
        due += [(name, -10, True) for name in testimony.lineup if name not in seats]
    if rows != sorted(due):
        yield f"the ledger has {rows}, where the rules give {sorted(due)}"


def points_by_the_book(hands, totals, partners):
    """Written apart from ratings.points, on purpose."""
    if partners:
        lead = totals[1] + totals[3] - totals[0] - totals[2]
        first = hands * ((lead > 0) - (lead < 0))
        return [first, -first, first, -first]
    prizes = [hands, math.ceil(hands / 2), -math.ceil(hands / 2), -hands]
    points = []
    for total in totals:
        shared = [p for p, other in zip(prizes, sorted(totals), strict=True) if other == total]
        mean = Fraction(sum(shared), len(shared))
        points.append(int(math.copysign(math.floor(abs(mean) + Fraction(1, 2)), mean)))
    return points


def _audit_ratings(stored):
    if not all(is_settled for *_, is_settled in stored.ledger):
        yield "the ledger has a row that was never applied"
    for name, figures in stored.players.items():
        own = [(points, fled) for _, player, points, fled, _ in stored.ledger if player == name]
        flights = sum(fled for _, fled in own)
        due = (1000 + sum(points for points, _ in own), flights, len(own) - flights)
        if figures != due:
            yield f"{name}'s rating, flights and matches are {figures}, but by the ledger {due}"
