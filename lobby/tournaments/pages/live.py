"""The parts of a page that change. An open page asks for those that it does not have."""

import hashlib
from typing import Any

from django.db.models import Q
from django.http import HttpRequest
from django.template.loader import render_to_string

from lobby.tournaments import reading
from lobby.tournaments.models import Entrant, Tournament
from lobby.tournaments.pages.snapshots import Snapshot, snapshot_of
from lobby.tournaments.reading import Facts
from ratings.accounts.models import Player

SHORTEST_WAIT = 2
# If every entrant has the page open, they ask about this often between them.
ASKS_A_SECOND = 30


def live_parts(request: HttpRequest, tournament: Tournament, is_screen: bool) -> dict[str, Any]:
    snapshot = snapshot_of(tournament)
    state = snapshot.state
    parts: dict[str, str] = {
        "status": render_to_string("lobby/tournaments/status.html", {"t": state})
    }
    if is_screen:
        parts["board"] = snapshot.draw("board")
    else:
        context = {"t": state, "you": _own_part(request, tournament, snapshot)}
        parts |= {
            name: render_to_string(f"lobby/tournaments/{name}.html", context)
            for name in ("own", "maker")
        }
        parts |= {name: snapshot.draw(name) for name in ("podium", "standings", "rounds")}
    # A television is alone, and the whole room watches it.
    crowd = 0 if is_screen else len(state["standings"])
    return {
        "state": state,
        "parts": {name: {"html": html, "stamp": _stamp(html)} for name, html in parts.items()},
        "pace": {
            "break_left": snapshot.break_left,
            "wait": max(SHORTEST_WAIT, crowd / ASKS_A_SECOND),
            "is_over": state["is_over"] and not _is_winding_up(state),
        },
    }


def _is_winding_up(state: Facts) -> bool:
    return any(one["status"] == "running" for one in state["schedule"])


def _stamp(html: str) -> str:
    return hashlib.blake2s(html.encode(), digest_size=6).hexdigest()


def _own_part(request: HttpRequest, tournament: Tournament, snapshot: Snapshot) -> Facts | None:
    if not isinstance(viewer := request.user, Player):
        return None
    mine = tournament.entrants.filter(player=viewer)
    near = Q(player=viewer) | Q(wish=viewer) | Q(side__in=mine.values("side"))
    entrants = list(tournament.entrants.filter(near).select_related("player").order_by("pk"))
    you = reading.own_part(tournament, viewer, entrants)
    state, name = snapshot.state, viewer.username
    rows = (row for row in state["standings"] if name in (row["username"], row["partner"]))

    def sat_in(one: Facts | None) -> bool:
        return one is not None and any(name in table["seats"] for table in one["tables"])

    return you | {
        "is_in": you["state"] == Entrant.State.ENTERED,
        "has_played": any(one.player_id == viewer.pk and one.side for one in entrants),
        "row": next(rows, None),
        "is_in_round": sat_in(state["running"]),
        "last_round": next(filter(sat_in, reversed(state["scored"])), None),
    }
