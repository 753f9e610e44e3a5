"""The time of the staff's status page and of `/metrics` on a large site, and of timing a move."""

import argparse
import random
import statistics
import tempfile
import time
import timeit
from collections.abc import Callable
from datetime import timedelta

import httpx

from tests.support.accounts import new_account
from tests.support.metrics import BEARER, TOKEN
from tests.support.server import Server

ONLINE_SHARE = 20
WAITS_A_PLAYER = 3  # in a week


def fill(players: int) -> None:
    """Runs against the server's database."""
    from game.models import Match
    from game.storage.models import Server as Process
    from lobby.models import LastVisit, Presence, Seat, SiteDay, Table, Wait
    from lobby.monitoring.days import today
    from ratings.models import Player

    now, chance = time.time(), random.Random(101)
    people = Player.objects.bulk_create(
        Player(username=f"p{n}", name_key=f"p{n}", is_guest=n % 5 == 0) for n in range(players)
    )
    LastVisit.objects.bulk_create(LastVisit(player=one, day=today()) for one in people)
    for ago in range(30):
        joined = round(players / 200 * chance.uniform(0.5, 1.5))
        shares = {"active": 20, "accounts": 1, "guests": 0.6, "guests_signed_up": 0.1}
        shares |= {"back_next_day": 0.5 * bool(ago), "back_in_week": 0.8 * bool(ago)}
        totals = {name: round(joined * share) for name, share in shares.items()}
        SiteDay.objects.update_or_create(totals, day=today() - timedelta(ago))
    Wait.objects.bulk_create(
        Wait(
            private=chance.random() < 0.3,
            outcome=chance.choice(Wait.Outcome.values),
            ended_at=now - chance.uniform(0, 7 * 86400),
            seconds=round(chance.expovariate(1 / 90)),
        )
        for _ in range(players * WAITS_A_PLAYER)
    )
    Match.objects.bulk_create(Match(hands=3, status=Match.Status.FINISHED) for _ in people)
    online = people[: players // ONLINE_SHARE]
    matches = Match.objects.bulk_create(Match(hands=3) for _ in online[:200:2])
    tables = Table.objects.bulk_create(Table(match=match) for match in matches)
    Seat.objects.bulk_create(
        Seat(table=tables[n // 2], number=n % 2, player=one) for n, one in enumerate(online[:200])
    )
    here = Process.objects.get()
    Presence.objects.bulk_create(Presence(player=one, server=here) for one in online)


def microseconds_a_move() -> float:
    """All that a move gains while `/metrics` is on. Runs with the server's settings."""
    from game.live.latency import histogram

    assert histogram

    def step() -> None:
        received_at = time.perf_counter()
        histogram.observe(time.perf_counter() - received_at + 0.004)

    return min(timeit.repeat(step, number=100_000, repeat=5)) * 10


def median_ms(get: Callable[[], httpx.Response]) -> float:
    times = [get().raise_for_status().elapsed.total_seconds() for _ in range(30)]
    return statistics.median(times) * 1000


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("--players", type=int, default=100_000)
    players = parser.parse_args().players
    with (
        tempfile.TemporaryDirectory() as folder,
        Server(folder, MINI101_METRICS_TOKEN=TOKEN) as server,
    ):
        boss = new_account(server, is_staff=True, is_superuser=True)
        server.call(fill, players)
        print(f"/staff/   {median_ms(lambda: boss.get('/staff/')):.0f} ms")
        scrape = median_ms(lambda: httpx.get(f"{server.url}/metrics", headers=BEARER))
        print(f"/metrics  {scrape:.0f} ms")
        print(f"a move    {server.call(microseconds_a_move):.1f} microseconds")


if __name__ == "__main__":
    main()
