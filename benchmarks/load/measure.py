"""Offering one move a second at each table, and measuring what the server makes of it."""

import asyncio
import contextlib
import gc
import statistics
import time
from abc import ABC, abstractmethod
from collections import Counter
from collections.abc import Sequence
from dataclasses import dataclass, field
from typing import Any

import psutil

SEATS = 4
WARM_UP_SECONDS = 4


@dataclass
class Tally:
    latencies: list[float] = field(default_factory=list)
    moves: Counter[str] = field(default_factory=Counter)
    failures: Counter[str] = field(default_factory=Counter)


class Table(ABC):
    """A move can be chosen only once the one before it is known, so a late one misses its slot."""

    def __init__(self) -> None:
        self.tally = Tally()
        self._sent_at = 0.0
        self._unaware_seats = 0

    @abstractmethod
    def send_move(self) -> str | None:
        """Sends a legal move and returns its kind, or None if the match is over."""

    @property
    def is_waiting(self) -> bool:
        return self._unaware_seats > 0

    def offer_move(self, tally: Tally) -> None:
        if self.is_waiting:
            tally.failures["missed"] += 1
            return
        self.tally, self._sent_at = tally, time.perf_counter()
        if kind := self.send_move():
            tally.moves[kind] += 1
            self._unaware_seats = SEATS

    def seat_has_move(self) -> None:
        self._unaware_seats -= 1
        if self._unaware_seats == 0:
            self.tally.latencies.append(time.perf_counter() - self._sent_at)


async def _offer(tables: Sequence[Table], seconds: int) -> Tally:
    """The tables' moves are spread evenly over each second, whatever the server does."""
    tally, start = Tally(), time.perf_counter()
    for slot in range(seconds * len(tables)):
        await asyncio.sleep(max(0, start + slot / len(tables) - time.perf_counter()))
        tables[slot % len(tables)].offer_move(tally)
    await asyncio.sleep(max(0, start + seconds - time.perf_counter()))
    return tally


def family_of(pids: Sequence[int]) -> list[psutil.Process]:
    roots = [psutil.Process(pid) for pid in pids]
    return roots + [child for root in roots for child in root.children(recursive=True)]


def cpu_seconds(pids: Sequence[int]) -> float:
    total = 0.0
    for process in family_of(pids):
        with contextlib.suppress(psutil.NoSuchProcess):
            total += sum(process.cpu_times()[:4])  # its own, and that of its finished children
    return total


def resident_mb(pids: Sequence[int]) -> float:
    total = 0
    for process in family_of(pids):
        with contextlib.suppress(psutil.NoSuchProcess):
            total += process.memory_info().rss
    return round(total / 2**20, 1)


async def measure(tables: Sequence[Table], pids: Sequence[int], seconds: int) -> dict[str, Any]:
    gc.collect()
    gc.disable()  # A pause of the generator would count as the server's.
    warm_up = await _offer(tables, WARM_UP_SECONDS)
    server_cpu, own_cpu, start = cpu_seconds(pids), time.process_time(), time.perf_counter()
    tally = await _offer(tables, seconds)
    elapsed = time.perf_counter() - start
    server_cpu, own_cpu = cpu_seconds(pids) - server_cpu, time.process_time() - own_cpu
    await asyncio.sleep(1)
    gc.enable()
    tally.failures["missed"] += sum(table.is_waiting for table in tables)
    done = len(tally.latencies)
    if done < 2:
        raise SystemExit(f"Hardly a move was played: {dict(tally.failures + warm_up.failures)}")
    percentiles = statistics.quantiles(tally.latencies, n=100, method="inclusive")
    return {
        "moves_per_s": round(done / elapsed, 1),
        "cpu_ms_per_move": round(1000 * server_cpu / done, 3),
        "p50_ms": round(1000 * percentiles[49], 2),
        "p99_ms": round(1000 * percentiles[98], 2),
        "rss_mb": resident_mb(pids),
        "generator_cpu_ms_per_move": round(1000 * own_cpu / done, 3),
        "moves": dict(tally.moves),
        "failures": dict(tally.failures + warm_up.failures),
    }
