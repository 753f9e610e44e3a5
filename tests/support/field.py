"""Entrants who play tournaments through any outage, and the audit of what is stored of those."""

import time
from collections import defaultdict
from concurrent.futures import ThreadPoolExecutor
from dataclasses import dataclass, field
from fractions import Fraction

from game.engine.proof import unfairness
from tests.support.audit import audit_log, points_by_the_book, read_match
from tests.support.crowd import Party, Testimony

ROUNDS = 2


@dataclass
class Seen:
    """One tournament as its entrants saw it."""

    code: str
    names: list
    tables: dict = field(default_factory=dict)  # a `Testimony` for each that someone was led to
    commitments: dict = field(default_factory=lambda: defaultdict(set))  # by round


class Field(Party):
    """Its `testimonies` are of tournaments."""

    def play_tournament(self, **kind):
        maker = self._random.choice(self._accounts)
        wanted = {"name": "Arıza", "rounds": ROUNDS, "hands": 1, "break_seconds": 5, **kind}
        code = self._ask(maker, "post", "/api/tournaments/", **wanted).json()["id"]
        seen, path = Seen(code, [one.name for one in self._accounts]), f"/api/tournaments/{code}/"
        for account in self._accounts:
            assert self._ask(account, "post", f"{path}join/").is_success
        self.testimonies.append(seen)
        started = self._ask(maker, "post", f"{path}start/")
        assert started.is_success or started.json()["code"] == "tournament_started", started.text
        with ThreadPoolExecutor(len(self._accounts)) as threads:
            list(threads.map(lambda account: self._compete(account, path, seen), self._accounts))

    def _compete(self, account, path, seen):
        while (state := self._ask(account, "get", path).json())["status"] != "finished":
            for round in state["schedule"]:
                seen.commitments[round["number"]].add(tuple(round["commitments"]))
            if state["you"]["state"] == "absent":
                self._ask(account, "post", f"{path}join/")
            if code := self._ask(account, "get", "/api/seat/").json()["id"]:
                self._play(account, seen.tables.setdefault(code, Testimony(code, [], False)))
            else:
                time.sleep(1)


def read_tournament(code):
    """Runs against the server's database. Who sat where is read from the matches' own logs."""
    from lobby.models import Table, Tournament
    from lobby.tournaments.reading import state_of

    state = state_of(Tournament.objects.get(code=code), None)
    tables = Table.objects.filter(source__startswith=f"tournament:{code}:")
    matches = {table.match.code: read_match(table.match) for table in tables}
    rounds = [[matches[table] for table in codes] for codes in state["tables"]]
    return state | {"rounds": rounds, "sources": list(matches)}


def audit_tournament(seen, stored):
    """Everything that is wrong, in words."""
    found = [*_audit_rounds(seen, stored), *_audit_deals(seen, stored), *_audit_standings(stored)]
    return [f"tournament {seen.code}: {fault}" for fault in found]


def _audit_rounds(seen, stored):
    tables = {table["id"]: table for round in stored["rounds"] for table in round}
    if len(stored["rounds"]) != ROUNDS and stored["ending"] != "deserted":
        yield f"{len(stored['rounds'])} rounds were played"
    if not {*seen.tables, *stored["sources"]} <= tables.keys():
        yield "tables were made that no round has"
    due = set(seen.names)
    for round in stored["rounds"]:
        names = [name for table in round for name in table["seats"] if name]
        if len(names) != len(set(names)):
            yield "someone sat twice in a round"
        if missing := due - set(names):
            yield f"{missing} had no seat"
        if any(table["status"] != "finished" for table in round):
            yield "a match is not finished"
        moves = ((table, entry) for table in round for entry in table["log"].values())
        due = {table["seats"][one["seat"]] for table, one in moves if one.get("by") == "player"}
    for code in seen.tables.keys() & tables.keys():
        yield from audit_log(seen.tables[code], tables[code]["log"])
        yield from (f"a sound message was refused: {one}" for one in seen.tables[code].complaints)


def _audit_deals(seen, stored):
    for number, round in enumerate(stored["rounds"], start=1):
        if any(unfairness(hand) for table in round for hand in table["records"]):
            yield "a deal is not the one that its proof gives"
        dealt = {tuple(hand["proof"]["commitment"] for hand in t["records"]) for t in round}
        if stored["duplicate"] and len(dealt | seen.commitments[number]) != 1:
            yield "a table played other deals than were promised"


def _audit_standings(stored):
    """Written apart from lobby.tournaments.scoring, on purpose. Each match has one hand."""
    partners, due = stored["partners"], defaultdict(lambda: [0, 0])
    sides = {
        row[who]: row["username"] for row in stored["standings"] for who in ("username", "partner")
    }
    for round in stored["rounds"]:
        sheets = [table["records"][0]["scores"] for table in round if table["records"]]
        costs = [[own[s] + own[(s + 2) % 4] * partners for s in range(4)] for own in sheets]
        for table, sheet, cost in zip(round, sheets, costs, strict=False):
            points = points_by_the_book(1, sheet, partners)
            for side, seat in {sides[n]: s for s, n in enumerate(table["seats"]) if n}.items():
                others = [other[seat] for other in costs if other is not cost]
                if stored["duplicate"]:
                    points[seat] = Fraction(sum(others), max(1, len(others))) - cost[seat]
                due[side][0] += points[seat]
                due[side][1] += cost[seat]
    shown = {row["username"]: [row["points"], row["penalty"]] for row in stored["standings"]}
    if shown != {side: [float(points), penalty] for side, (points, penalty) in due.items()}:
        yield f"the standings have {shown}, where the rules give {dict(due)}"
