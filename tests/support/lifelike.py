"""Matches played by the rules and stored as people's are: with nonces, thinking times and drops."""

import time

from game import bots
from game.engine.hand import view_of
from game.match import dealing, seating
from game.match.options import MatchOptions
from game.match.playing import play_action, time_out
from game.match.transitions import apply

SERVER = 1234
_TIMEOUTS, _DROPS = 0.01, 0.005  # of all moves


def play_lifelike(seats, hands, chance, **options):
    """Returns the match. `seats` are players and bots' levels, and the first opens the table."""
    from game.storage.loading import load
    from lobby.tables import owner
    from lobby.tables import seating as tables

    table = tables.open_table(seats[0], MatchOptions.of({"hands": hands, **options}))
    for number, seat in enumerate(seats[1:], start=1):
        if isinstance(seat, str):
            owner.seat_bot(table, seats[0], number, seat)
        else:
            tables.sit(table, seat, number)
    people = [seat.pk for seat in seats if not isinstance(seat, str)]
    _store(table.match, load(table.match), lambda state: _nonces(state, people, chance))
    owner.start(table, seats[0])
    _store(table.match, load(table.match), lambda state: _play(state, people, chance))
    table.match.refresh_from_db()
    return table.match


def _store(match, state, steps):
    from game.storage import log

    after, entries = state.seq, []
    for step in steps(state):
        for entry in step:
            apply(state, entry)
            entries.append(entry)
    log.append(log.Append(match.pk, after, entries))


def _nonces(state, people, chance):
    for player in chance.sample(people, len(people)):
        yield dealing.give_nonce(state, player, {"value": chance.randbytes(16).hex()})


def _play(state, people, chance):
    now = time.time()
    for count in range(len(people)):
        now += chance.uniform(0, 0.2)
        yield seating.presence(state, SERVER, people[: count + 1], now)
    while True:
        if state.hand_number < state.hands:
            yield from _nonces(state, people, chance)
        while not state.hand.is_over:
            seat = state.hand.board.turn.seat
            is_bot = bool(state.seats[seat].bot)
            now += chance.uniform(0.9, 0.95) if is_bot else chance.lognormvariate(1, 0.8)
            if chance.random() < _DROPS:
                yield seating.presence(state, SERVER, chance.sample(people, len(people) - 1), now)
                now += chance.uniform(1, 10)
                yield seating.presence(state, SERVER, people, now)
            if not is_bot and chance.random() < _TIMEOUTS:
                now += state.options.turn_seconds
                yield time_out(state, now)
            else:
                action = bots.choose("regular", view_of(state.hand, seat), 0)
                mover = "bot" if is_bot else "player"
                yield play_action(state, state.hand, action, seat, mover, now)[1]
        if state.outcome:
            return
        for player in chance.sample(people, len(people)):
            yield dealing.mark_ready(state, player)
        now += chance.uniform(3, 15)
        yield [dealing.deal_entry(state, [seat.player for seat in state.seats], now)]
