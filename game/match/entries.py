"""The log's entries, as docs/log.md describes them. Times are seconds since 1970.

What is stored outlives this code: a field is never given a new meaning. To change an entry's shape,
raise its `version` and add a step to `upgrades.py`.
"""

from collections.abc import Iterator
from typing import Any, ClassVar, Literal, NotRequired, TypedDict

import msgspec
from msgspec import Struct

from game.engine.tiles import Tile, Tiles

Mover = Literal["player", "bot", "clock"]

KINDS: dict[str, type["Entry"]] = {}


class Entry(Struct):
    """It unpacks into its row, as `kind, data = entry`."""

    kind: ClassVar[str]
    version: ClassVar[int] = 1

    def __init_subclass__(cls) -> None:
        KINDS[cls.kind] = cls

    @property
    def data(self) -> dict[str, Any]:
        return _Data(self)

    def __iter__(self) -> Iterator[Any]:
        return iter((self.kind, self.data))


class _Data(dict[str, Any]):
    """An entry's fields as they are stored. Setting one sets it on the entry too."""

    def __init__(self, entry: Entry) -> None:
        fields = msgspec.structs.asdict(entry)
        super().__init__({name: value for name, value in fields.items() if value is not None})
        if entry.version > 1:
            self.update(v=entry.version)
        self._entry = entry

    def __setitem__(self, name: str, value: Any) -> None:
        setattr(self._entry, name, value)
        super().__setitem__(name, value)


class Holder(TypedDict, total=False):
    """A bot's `level`, or else a person. Reading adds today's `name`, `is_guest` and `is_staff`."""

    level: str
    player: int
    rating: int
    is_bot: bool
    name: str
    is_guest: bool
    is_staff: bool


class Commitment(TypedDict):
    secret: str
    starter: int


class Proof(TypedDict):
    commitment: str
    secret: str
    nonces: list[str]


class Finish(TypedDict):
    seat: int
    from_hand: bool
    with_pairs: bool
    with_okey: bool
    multiplier: int


class Charge(TypedDict):
    seat: int
    rule: str
    amount: int
    by: int
    tile: Tile | None


class Penalty(TypedDict):
    role: str
    base: int
    factor: int
    fouls: tuple[str, ...]
    total: int
    charges: NotRequired[list[Charge]]


class Result(TypedDict):
    finish: Finish | None
    penalties: list[Penalty]
    okey: Tile
    racks: tuple[Tiles, ...]
    proof: Proof
    void: NotRequired[bool]


class Outcome(TypedDict):
    void: bool
    places: list[int] | None
    changes: list[int | None] | None


class Missed(TypedDict):
    """A move that was made for a person, or a charge or an end that came without them."""

    seq: int
    hand: int
    kind: str  # of the entry, or "charge" for what another's move cost them
    by: NotRequired[Mover]
    action: NotRequired[dict[str, Any]]
    foul: NotRequired[str]
    cost: NotRequired[int]
    opening: NotRequired[dict[str, Any]]
    score: NotRequired[int]
    charges: NotRequired[list[Charge]]


class Open(Entry):
    kind = "open"
    secret: str
    starter: int


class Nonce(Entry):
    kind = "nonce"
    player: int
    value: str


class Start(Entry):
    kind = "start"
    at: float
    rated: bool
    seats: list[Holder]
    # Logged, since it may be chosen with the start, long after a room has read the options.
    open_bots: bool | None = None


class Deal(Entry):
    kind = "deal"
    version = 2
    at: float
    rules_version: int
    numbers: dict[str, int]  # the rest of its `Edition`
    indicator: Tile
    starter: int
    racks: list[list[Tile]]
    stock: list[Tile]
    proof: Proof
    next: Commitment
    # With these, loading a match can pass over the moves of its finished hands.
    timeouts: list[int]
    excused: list[int] | None = None
    missed: list[list[Missed]] | None = None


class Move(Entry):
    kind = "move"
    at: float
    seat: int
    by: Mover
    action: dict[str, Any]  # as in a hand record


class HandEnd(Entry):
    kind = "hand_end"
    scores: list[int]
    result: Result


class MatchEnd(Entry):
    kind = "match_end"
    at: float
    outcome: Outcome
    totals: list[int] | None = None  # A void match has neither of these.
    rated_players: list[int | None] | None = None


class Ready(Entry):
    kind = "ready"
    seat: int


class Presence(Entry):
    """A seat's person has gained their first socket on a server, or lost their last."""

    kind = "presence"
    at: float
    seat: int
    server: int
    online: bool


class Away(Entry):
    kind = "away"
    seat: int
    since: float
    to_the_end: bool | None = None


class Back(Entry):
    kind = "back"
    seat: int


class Dismiss(Entry):
    kind = "dismiss"
    seat: int
    through: int


class Leave(Entry):
    kind = "leave"
    at: float
    seat: int
    player: int
    is_excused: bool | None = None


class Join(Entry):
    kind = "join"
    at: float
    seat: int
    player: int
    rating: int
    is_bot: bool
    name: str | None = None  # as a holder's
    is_guest: bool | None = None
    is_staff: bool | None = None


class Resume(Entry):
    kind = "resume"
    at: float
    servers: list[int]
    excused: list[int] | None = None
