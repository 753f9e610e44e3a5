"""Matches on a running server, with a deal of the test's choosing, and playing them by socket."""

import time
from contextlib import nullcontext
from unittest import mock

from game.engine.solver import best_melds
from tests.support import positions


def open_table(seats, **options):
    """`seats` are Accounts and bot levels, the owner first. Returns the table's id."""
    owner = seats[0]
    created = owner.post("/api/tables/", **{"hands": 3} | options)
    assert created.is_success, created.text
    code = created.json()["id"]
    for seat, holder in enumerate(seats[1:], start=1):
        if isinstance(holder, str):
            seated = owner.post(f"/api/tables/{code}/bots/", seat=seat, level=holder)
        else:
            seated = holder.post(f"/api/tables/{code}/sit/", seat=seat)
        assert seated.is_success, seated.text
    return code


def stage_match(server, seats, deal=None, script="", **options):
    """Starts a match whose first hand is `deal`, with `script` played. Returns its id."""
    code = open_table(seats, **options)
    if deal is None and not script:
        started = seats[0].post(f"/api/tables/{code}/start/")
        assert started.is_success, started.text
    else:
        server.call(start_with, code, seats[0].session, deal, script)
    return code


def start_with(code, owner_session, deal, script):
    """Runs against the server's database, whose sweep then takes the match up."""
    from django.db import transaction
    from django.test import Client

    from game.match.playing import play_action
    from game.match.transitions import apply
    from game.models import Match
    from game.storage import log
    from game.storage.loading import load

    client = Client(headers={"host": "localhost"})
    client.cookies["sessionid"] = owner_session
    rigged = mock.patch("game.match.dealing.deal_from", return_value=deal)
    with transaction.atomic():
        with rigged if deal else nullcontext():
            started = client.post(f"/api/tables/{code}/start/")
        assert started.status_code < 300, started.content
        match = Match.objects.get(code=code)
        state = load(match)
        for text in filter(str.strip, script.split(";")):
            board = state.hand.board
            action = positions.action(text, board.okey)
            _, entries = play_action(
                state, state.hand, action, board.turn.seat, "player", time.time()
            )
            log.append(log.Append(match.pk, state.seq, entries))
            for entry in entries:
                apply(state, entry)


def simple_action(view):
    """A sound enough next action from a socket's view: open if possible, lay off, discard."""
    rack, seat = view["rack"], view["turn"]
    if view["phase"] == "draw":
        return {"do": "draw"}
    if "discard" not in view["legal"]:  # A stand-in left the turn half played.
        return {"do": "collect" if "collect" in view["legal"] else "give_back"}
    opening = view["openings"][seat]
    best = best_melds(tuple(rack), view["indicator"])
    keeps_a_discard = 0 < sum(map(len, best.melds)) < len(rack)
    is_enough = opening or best.value >= view["needs"][seat]["melds"]
    if "lay" in view["legal"] and keeps_a_discard and is_enough:
        return {"do": "lay", "melds": best.melds}
    for index, meld in enumerate(view["melds"] if opening and len(rack) > 1 else ()):
        for tile in set(rack) & set(meld["lay_offs"]):
            return {"do": "lay_off", "tile": tile, "meld": index}
    kept = {tile for meld in best.melds for tile in meld}
    fouls = {view["okey"], *view["playable"]}
    return {"do": "discard", "tile": min(rack, key=lambda tile: (tile in fouls, tile in kept))}


def play_until(clients, is_done=lambda view: view["phase"] == "match_over"):
    """Plays the clients' seats, and is `ready` between hands, until the first's view is done."""
    first, readied = clients[0], 0
    while not is_done(view := first.view):
        mover = next((client for client in clients if client.seat == view["turn"]), None)
        if view["phase"] == "hand_over" and readied < view["hand"] < view["hands"]:
            readied = view["hand"]
            for client in clients:
                while client.seq < first.seq:  # Its own server may not have heard yet.
                    client.receive()
                client.send(do="ready")
        elif mover and view["legal"]:
            while mover.seq < first.seq:
                mover.receive()
            answer = mover.act(**simple_action(mover.view))
            assert answer["type"] == "event", answer
            while first.seq < mover.seq:
                first.receive()
            continue
        first.receive()
    for client in clients:
        while client.seq < first.seq:
            client.receive()
