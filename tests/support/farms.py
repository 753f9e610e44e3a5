"""Rated matches played by simulated people, straight into a database, on repeatable deals."""

import time
from random import Random
from unittest import mock

from benchmarks import styles

REGULAR = styles.bot("regular")
HONEST = [REGULAR] * 4
FARM = [REGULAR, *[styles.never_opens] * 3]
# With these deals seat 0 wins, and the other three of `FARM` throw the match.
FARM_SEED = 2


def rigged(seed):
    """While it is entered, the secrets of deals and the first starter follow from `seed`."""
    luck = Random(seed)
    return mock.patch.multiple(
        "game.match.dealing",
        new_secret=lambda: luck.randbytes(32).hex(),
        secrets=mock.Mock(choice=luck.choice),
    )


def play_out(match, table, seed, by=("player",) * 4):
    """Plays a running match to its end. `by` says who makes each seat's moves."""
    from game.match.dealing import deal_entry
    from game.match.playing import play_action
    from game.match.transitions import apply
    from game.storage import log
    from game.storage.loading import load

    match.refresh_from_db()
    state, luck, entries = load(match), Random(seed), []
    after = state.seq
    while not state.outcome:
        if state.hand.is_over:
            new = [deal_entry(state, [seat.player for seat in state.seats], time.time())]
        else:
            seat = state.hand.board.turn.seat
            action, mover = (
                table[seat](state.hand, luck),
                by[seat] if state.seats[seat].player else "bot",
            )
            _, new = play_action(state, state.hand, action, seat, mover, time.time())
        for entry in new:
            apply(state, entry)
        entries += new
    log.append(log.Append(match.pk, after, entries))
    return match.code


def play_rated(player_ids, table=FARM, seed=FARM_SEED, by=("player",) * 4, **options):
    """At a table that the first opens and the others choose. Returns the match's code."""
    from django.db import transaction

    from game.match.options import MatchOptions
    from lobby.tables import owner, seating
    from ratings.models import Player

    first, *others = (Player.objects.get(pk=pk) for pk in player_ids)
    with rigged(seed), transaction.atomic():  # Or a server's sweep would play along.
        opened = seating.open_table(first, MatchOptions.of({"hands": 3, **options}))
        for other in others:
            seating.sit(opened, other)
        owner.start(opened, first)
        return play_out(opened.match, table, seed, by)


def farm(player_ids):
    """Two thrown matches, examined. For `server.call`, whose process would die with its tasks."""
    with mock.patch("game.fair_play.receivers.dispatch"):
        codes = [play_rated(player_ids, private=True) for _ in range(2)]
    work()
    return codes


def work():
    """What the workers would do."""
    from game.fair_play import tasks as examinations
    from ratings.ledger import tasks as ledger

    examinations.sweep()
    ledger.sweep()
