"""How many farms the fair-play rules catch, and how many honest tables they wrong.

Each kind of table is played by several groups of four accounts, each meeting night after night at
a table of its own choosing. Their matches go through the site's own examination and judging, in a
database that is thrown away. Seat 0 is the one that a farm or a feeder favours.
"""

import argparse
import json
import os
import tempfile
import time
from collections.abc import Iterator, Sequence
from datetime import timedelta
from random import Random
from typing import Any

import django

from benchmarks import styles
from benchmarks.styles import Style, bot, careless, holds_back, overlooks
from game.engine.rules import Rules
from game.match import seating
from game.match.dealing import deal_entry
from game.match.entries import Entry, Open
from game.match.playing import play_action
from game.match.state import MatchState, Options, Pace
from game.match.transitions import apply

REGULAR, BEGINNER = bot("regular"), bot("beginner")
NOVICE = careless(overlooks(0.5, BEGINNER))
LOST = careless(overlooks(0.8, BEGINNER))

TABLES: dict[str, Sequence[Style]] = {
    "farm: three never open": [REGULAR, *[styles.never_opens] * 3],
    "farm: two never open": [REGULAR, styles.never_opens, REGULAR, styles.never_opens],
    "farm: three throw what they draw": [REGULAR, *[styles.throws_what_it_draws] * 3],
    "farm: three foul on purpose": [REGULAR, *[styles.fouls_on_purpose] * 3],
    "farm: three wreck their racks": [REGULAR, *[styles.wrecks_its_rack] * 3],
    "farm: one feeds": [REGULAR, REGULAR, REGULAR, styles.feeds],
    "honest: four regulars": [REGULAR] * 4,
    "honest: four beginners": [BEGINNER] * 4,
    "honest: three overlook half their chances": [REGULAR, *[overlooks(0.5, BEGINNER)] * 3],
    "honest: three overlook half, and foul": [REGULAR, *[NOVICE] * 3],
    "honest: three overlook four in five, and foul": [REGULAR, *[LOST] * 3],
    "honest: four hold back to go out at once": [holds_back(4, REGULAR)] * 4,
}


def play_match(
    table: Sequence[Style], players: Sequence[int], options: Options, luck: Random
) -> Any:
    """The final state, and the log."""
    state, log = MatchState(options), []

    def store(entries: Sequence[Entry]) -> None:
        for entry in entries:
            apply(state, entry)
            log.append(entry)
        state.next_deal.secret = luck.randbytes(32).hex()  # So that a seed repeats.

    store([Open("", luck.randrange(4))])
    store(seating.start(state, [seating.Person(player, 1000, False) for player in players], 0))
    while not state.outcome:
        assert state.hand
        if state.hand.is_over:
            store([deal_entry(state, players, 0)])
        seat = state.hand.board.turn.seat
        store(play_action(state, state.hand, table[seat](state.hand, luck), seat, "player", 0)[1])
    return state, log


def meet(table: Sequence[Style], group: str, options: Options, nights: int) -> Iterator[float]:
    """Plays and judges a group's matches. Yields the seconds that each one's examination took."""
    from django.utils import timezone

    from game.fair_play.watching import watch
    from ratings.fair_play.judging import judge
    from ratings.ledger.models import RatingChange
    from ratings.models import Conduct, Player

    players = [Player.objects.create(username=f"{group}-{seat}").pk for seat in range(4)]
    luck, partners = Random(group), options.rules.partners
    for night in range(nights):
        state, log = play_match(table, players, options, luck)
        began = time.process_time()
        tallies = watch(log, options.rules)
        yield time.process_time() - began
        match, conducts = f"{group}-{night}", []
        for seat, player in enumerate(players):
            place, points = state.outcome["places"][seat], state.outcome["changes"][seat]
            result = {"match": match, "player_id": player, "place": place, "points": points}
            RatingChange.objects.create(
                **result, hands=options.hands, partners=partners, private=True
            )
            where = {"seat": seat, "side": seat % 2 if partners else seat, "chose_table": True}
            when = timezone.now() - timedelta(days=nights - night)
            conducts.append(Conduct(**result, **where, **tallies[player].fields(), ended_at=when))
        judge(conducts)


def measure(number: int, table: Sequence[Style], options: Options, groups: int, nights: int) -> Any:
    from django.db.models import Sum

    from ratings.models import Case, Conduct, Ruling

    names = [f"t{number}g{group}" for group in range(groups)]
    seconds = [spent for name in names for spent in meet(table, name, options, nights)]
    rows = Conduct.objects.filter(match__startswith=f"t{number}g")
    first = rows.filter(seat=0)
    withdrawn = Ruling.objects.filter(match__startswith=f"t{number}g").values_list(
        "match", flat=True
    )
    cases = Case.objects.filter(player__username__startswith=f"t{number}g")
    fed = rows.filter(seat=3).aggregate(taken=Sum("taken"), discards=Sum("discards"))
    kept = first.exclude(match__in=withdrawn).aggregate(points=Sum("points", default=0))
    return {
        "matches": len(seconds),
        "thrown": first.filter(finding=Conduct.Lapse.THREW).count(),
        "withdrawn": len(withdrawn),
        "groups_withdrawn": len({match.partition("-")[0] for match in withdrawn}),
        "groups_before_staff": len({case.player.username.partition("-")[0] for case in cases}),
        "points_kept_a_match": round(kept["points"] / len(seconds), 2),
        "discards_taken": round(fed["taken"] / fed["discards"], 3),
        "examining_ms": round(1000 * sum(seconds) / len(seconds), 1),
    }


def main(arguments: list[str] | None = None) -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("--groups", type=int, default=20)
    parser.add_argument("--nights", type=int, default=30)
    parser.add_argument("--hands", type=int, default=3)
    parser.add_argument("--partners", action="store_true")
    parser.add_argument("--only", default="", help="the tables whose name has this")
    chosen = parser.parse_args(arguments)
    options = Options("", chosen.hands, Rules(chosen.partners), 45, Pace(0, 0, 20, 300))
    with tempfile.TemporaryDirectory() as data:
        for name in ("DATABASE_URL", "REDIS_URL"):
            os.environ.pop(name, None)
        os.environ.update(MINI101_DATA=data, DJANGO_SETTINGS_MODULE="config.settings")
        django.setup()
        from django.core.management import call_command
        from django.db import transaction

        call_command("migrate", verbosity=0)
        with transaction.atomic():  # Never committed, so that no task is started.
            for number, (name, table) in enumerate(TABLES.items()):
                if chosen.only in name:
                    figures = measure(number, table, options, chosen.groups, chosen.nights)
                    print(json.dumps({"table": name, **figures}), flush=True)
            transaction.set_rollback(True)


if __name__ == "__main__":
    main()
