"""Storing and dropping a notice, and having players' sockets brought up to date."""

from collections.abc import Iterable
from typing import Any

from config.lib.realtime import bus
from lobby.notices.models import Notice

TOPIC = "notices"  # One for all, so that a socket costs no subscription in Redis.


def refresh(players: Iterable[int | None]) -> None:
    """For a change to anything that `reading` looks at. Waits for the commit."""
    if known := [player for player in players if player]:
        bus.announce(TOPIC, {"players": known})


def notify(player: int, kind: str, **facts: Any) -> None:
    Notice.objects.create(player_id=player, kind=kind, facts=facts)
    refresh([player])


def drop(*players: int, **which: Any) -> None:
    notices = Notice.objects.filter(player__in=players, **which)
    # Looking first spares SQLite's one writer.
    if notices.exists():
        notices.delete()
        refresh(players)
