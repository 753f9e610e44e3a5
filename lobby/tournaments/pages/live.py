"""The parts of a page that change, each with a stamp by which an open page is spared it."""

import hashlib
from typing import Any

from django.db.models import Q
from django.template.loader import render_to_string

from lobby.tables.changes import table_of
from lobby.tournaments import reading
from lobby.tournaments.models import Entrant, Tournament
from lobby.tournaments.pages.snapshots import Snapshot
from lobby.tournaments.reading import Facts
from ratings.accounts.models import Player

Parts = dict[str, dict[str, str]]


def shared_parts(snapshot: Snapshot, is_screen: bool) -> Parts:
    names = ("status", "board") if is_screen else ("status", "podium", "standings", "rounds")
    return {name: _stamped(name, snapshot.draw(name)) for name in names}


def own_parts(tournament: Tournament, snapshot: Snapshot, viewer: Player | None) -> Parts:
    context = {"t": snapshot.state, "you": viewer and _own_facts(tournament, snapshot, viewer)}
    return {
        name: _stamped(name, render_to_string(f"lobby/tournaments/{name}.html", context))
        for name in ("own", "maker")
    }


def pace_of(snapshot: Snapshot) -> dict[str, Any]:
    """After an early end, its last round may still be scored."""
    state = snapshot.state
    is_winding_up = any(one["status"] == "running" for one in state["schedule"])
    return {"break_left": snapshot.break_left, "is_over": state["is_over"] and not is_winding_up}


def _stamped(name: str, html: str) -> dict[str, str]:
    """A page sends its stamps without their names, so two empty parts must not share one."""
    stamp = hashlib.blake2s(f"{name}:{html}".encode(), digest_size=6).hexdigest()
    return {"html": html, "stamp": stamp}


def _own_facts(tournament: Tournament, snapshot: Snapshot, viewer: Player) -> Facts:
    mine = tournament.entrants.filter(player=viewer)
    near = Q(player=viewer) | Q(wish=viewer) | Q(side__in=mine.values("side"))
    entrants = list(tournament.entrants.filter(near).select_related("player").order_by("pk"))
    you = reading.own_part(tournament, viewer, entrants)
    state, name = snapshot.state, viewer.username
    rows = (row for row in state["standings"] if name in (row["username"], row["partner"]))

    def sat_in(one: Facts | None) -> bool:
        return one is not None and any(name in table["seats"] for table in one["tables"])

    seat = you["table"] and table_of(viewer.pk)
    others = [one for one in entrants if one.player.display_name == you["partner"]]
    return you | {
        "other_table": seat and seat.match.code != you["table"] and seat.match.code,
        "is_partner_out": any(one.state != Entrant.State.ENTERED for one in others),
        "is_in": you["state"] == Entrant.State.ENTERED,
        "has_played": any(one.player_id == viewer.pk and one.side for one in entrants),
        "row": next(rows, None),
        "is_in_round": sat_in(state["running"]),
        "last_round": next(filter(sat_in, reversed(state["scored"])), None),
    }
