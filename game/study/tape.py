"""A replay's frames as its page holds them: plain, and beyond an ordinary hand's length packed."""

import threading
from collections.abc import Iterable
from functools import lru_cache
from hashlib import blake2b
from itertools import islice
from typing import NamedTuple

import orjson
from django.db import connection
from django.utils.html import json_script

from game.storage.models import Match
from game.study.frames import Frame, each_frame, span_of

PLAIN_FRAMES = 400

_one_long_hand_at_a_time = threading.Lock()


class Tape(NamedTuple):
    frames: list[Frame]  # the first ones
    packed: str  # the others, as a script element
    moves: int


def tape_of(match: Match, hand: int) -> Tape:
    if len(span_of(match, hand)) <= PLAIN_FRAMES:
        return _tape(match, hand)
    people = match.participants.select_related("player").order_by("pk")
    names = tuple(str(person.player.display_name) for person in people)
    if not connection.in_atomic_block:
        connection.close()  # Those who wait here must not use up the pool.
    with _one_long_hand_at_a_time:
        return _kept_tape(match, hand, (match.code, *names))


@lru_cache(maxsize=8)
def _kept_tape(match: Match, hand: int, _names: tuple[str, ...]) -> Tape:
    """Only the names in a finished hand can change, when an account is deleted."""
    return _tape(match, hand)


def _tape(match: Match, hand: int) -> Tape:
    frames = each_frame(match, hand)
    plain = list(islice(frames, PLAIN_FRAMES))
    parts, later = _packed(frames)
    script = json_script({"parts": parts, "frames": later}, "packed-frames")
    return Tape(plain, script, len(plain) + len(later) - 1)


def _packed(frames: Iterable[Frame]) -> tuple[list[object], list[int]]:
    """Each distinct value once, and each frame's place among those.

    A list or an object holds the places of its own values, which come before it.
    """
    parts: list[object] = []
    places: dict[bytes, int] = {}

    def place_of(value: object) -> int:
        key = blake2b(orjson.dumps(value), digest_size=16).digest()
        if key not in places:
            if isinstance(value, dict):
                value = {name: place_of(item) for name, item in value.items()}
            elif isinstance(value, list | tuple):
                value = list(map(place_of, value))
            places[key] = len(parts)
            parts.append(value)
        return places[key]

    return parts, list(map(place_of, frames))
