"""Plays many matches while the parts that serve them are killed and restarted at random."""

import itertools
import random
import threading
import time
from collections import Counter
from concurrent.futures import ThreadPoolExecutor
from dataclasses import dataclass

from tests.support.accounts import new_account
from tests.support.audit import Stored, audit, read_stored
from tests.support.crowd import Party
from tests.support.field import Field, audit_tournament, read_tournament
from tests.support.server import QUICK, wait_for

# Absence counts as fleeing after seconds, not minutes, so that a wrongly running clock shows.
# A log is packed at once, and so while its match is rated, counted and still followed.
SETTINGS = QUICK | {
    "MINI101_STAND_IN_SECONDS": "3",
    "MINI101_ABSENCE_SECONDS": "20",
    "MINI101_PACK_SECONDS": "0",
}
_KINDS = ("fled", "whole", "practice", "abandoned")
_TOURNAMENTS = ({"duplicate": True}, {}, {"partners": True}, {"duplicate": True, "partners": True})
_DOWN_AT_ONCE = 2  # of the parts that play needs
_SETTLING_SECONDS = 90


@dataclass
class Run:
    kills: Counter
    testimonies: list
    stored: Stored
    tournaments: list  # of (what its entrants saw, what is stored)
    packed_early: int  # how many logs were packed by the time that the last victim was back

    @property
    def findings(self):
        of_tournaments = (fault for two in self.tournaments for fault in audit_tournament(*two))
        return [*audit(self.testimonies, self.stored), *of_tournaments]


def fault_run(webs, parts, *, faults, tables, seed, think_seconds=0.05):
    """Matches, and tournaments beside them, begin until the last fault. The seed picks faults."""
    give_up_at = time.monotonic() + 180 + 20 * faults
    urls, is_calm = [web.url for web in webs], threading.Event()
    accounts = [[new_account(webs[0]) for _ in range(5)] for _ in range(tables)]
    parties = [
        Party(five, urls, f"{seed}.{number}", think_seconds, give_up_at)
        for number, five in enumerate(accounts)
    ]

    field = Field([new_account(webs[0]) for _ in range(6)], urls, seed, think_seconds, give_up_at)

    def keep_competing():
        for kind in itertools.cycle(_TOURNAMENTS):
            field.play_tournament(**kind)
            if is_calm.is_set():
                return

    def keep_playing(number):
        for kind in itertools.islice(itertools.cycle(_KINDS), number, None):
            parties[number].play_match(kind)
            if is_calm.is_set():
                return

    with ThreadPoolExecutor(tables + 1) as threads:
        playing = [threads.submit(keep_playing, number) for number in range(tables)]
        playing.append(threads.submit(keep_competing))
        try:
            wait_for(
                lambda: all(one.testimonies for one in (*parties, field)), 90, "the first matches"
            )
            packed_before = webs[0].call(_count_packed)
            kills = _kill_and_restart(parts, faults, random.Random(seed), give_up_at)
            packed_early = webs[0].call(_count_packed) - packed_before
        finally:
            is_calm.set()
        for party in playing:
            party.result()
    testimonies = [testimony for party in parties for testimony in party.testimonies]
    codes = [testimony.code for testimony in testimonies]
    names = [account.name for five in accounts for account in five]
    settled_by = time.monotonic() + _SETTLING_SECONDS
    while not (stored := webs[0].call(read_stored, codes, names)).is_settled:
        if time.monotonic() > settled_by:
            break
        time.sleep(1)
    tournaments = [(seen, webs[0].call(read_tournament, seen.code)) for seen in field.testimonies]
    return Run(kills, testimonies, stored, tournaments, packed_early)


def _count_packed():
    from game.models import PackedLog

    return PackedLog.objects.count()


def _kill_and_restart(parts, faults, chance, give_up_at):
    """Every part gets its share. As under Compose, one that exits while starting is restarted."""
    rounds = (chance.sample(parts, len(parts)) for _ in itertools.count())
    victims = list(itertools.islice(itertools.chain.from_iterable(rounds), faults))
    kills = Counter(victim.name for victim in victims)
    restart_at, kill_at = {}, None
    while victims or restart_at:
        now = time.monotonic()
        assert now < give_up_at, f"{[part.name for part in restart_at]} never came back"
        for part in list(restart_at):
            if not part.is_alive and now >= restart_at[part]:
                part.launch()
            elif part.is_alive and part.is_ready():
                del restart_at[part]
        down = sum(part.name not in ("worker", "beat") for part in restart_at)
        if victims and victims[0] not in restart_at and down < _DOWN_AT_ONCE:
            kill_at = kill_at or now + chance.uniform(0.3, 2)
            if now >= kill_at:
                victim, kill_at = victims.pop(0), None
                assert victim.is_alive, f"{victim.name} exited by itself:\n{victim.log[-3000:]}"
                victim.kill()
                restart_at[victim] = now + chance.uniform(0, 2)
        time.sleep(0.1)
    return kills
