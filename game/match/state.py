"""The state of a match, which is its log replayed."""

from dataclasses import dataclass, field
from typing import NamedTuple

from config.lib.refusal import Refusal
from game.engine.actions import Action
from game.engine.board import SEATS
from game.engine.hand import Hand
from game.engine.rules import Rules
from game.engine.tiles import Tile
from game.match.entries import Missed, Outcome, Proof
from game.match.occasions import CONTESTS, DAILY, TOURNAMENT, Shared
from ratings.points import FLIGHT_PENALTY

STAND_IN_LEVEL = "regular"


class Pace(NamedTuple):
    """In seconds."""

    bot: float
    pause: float
    stand_in: float
    absence: float


class Options(NamedTuple):
    """What play needs of a match's `MatchOptions`, with its code and the site's pace."""

    code: str
    hands: int
    rules: Rules
    turn_seconds: int
    pace: Pace
    warm_up_of: int | None = None  # a player
    friendly: bool = False  # or of one hand: its options let no rating move
    unaided: bool = False
    occasion: str = ""
    shared: Shared | None = None

    @property
    def has_clock(self) -> bool:
        """Without one, nobody times out, and no stand-in plays."""
        return self.occasion != DAILY

    @property
    def goes_on_regardless(self) -> bool:
        """It never waits and is never void: stand-ins play for as long as it takes."""
        return self.occasion == TOURNAMENT


@dataclass(slots=True)
class Seat:
    player: int | None = None
    name: str | None = None
    rating: int | None = None
    is_bot_account: bool = False
    level: str | None = None  # of a bot that has had the seat since the start
    servers: tuple[int, ...] = ()  # the processes on which its person has a socket
    offline_since: float | None = None
    away_since: float | None = None  # set while a stand-in plays
    is_awaited: bool = False  # lost with all the others, and not back since
    timeouts: int = 0  # turns in a row
    ready: bool = False
    is_excused: bool = False  # has not moved since the match was parked, so cannot flee
    is_played_out: bool = False  # its stand-in goes on to the end, so it cannot flee
    drops_rest_at: float = 0  # when its allowance of logged disconnections is whole again
    missed: tuple[Missed, ...] = ()  # by its person, who has not dismissed it yet
    is_guest: bool = False
    is_staff: bool = False

    @property
    def is_free(self) -> bool:
        """Its person has left, so a substitute may take it."""
        return self.player is None and self.level is None

    @property
    def bot(self) -> str | None:
        """The level of the bot that plays this seat now."""
        if self.player is None or self.away_since is not None:
            return self.level or STAND_IN_LEVEL
        return None


class Departure(NamedTuple):
    seat: int
    cost: int  # in rating points
    by_absence: bool


class Foreseen(NamedTuple):
    """What the engine made of a move when it was judged, kept while its entry is being stored."""

    entry: object  # known again by its identity
    action: Action
    before: Hand
    after: Hand


@dataclass(slots=True)
class NextDeal:
    secret: str = ""
    starter: int = 0
    nonces: dict[int, str] = field(default_factory=dict)  # by player, who may yet change seats
    nonces_sent: dict[int, int] = field(default_factory=dict)


@dataclass(slots=True)
class MatchState:
    options: Options
    seq: int = 0
    moved_seq: int = 0  # of the last deal or move: a move sent from before it is stale
    next_deal: NextDeal = field(default_factory=NextDeal)
    rated: bool = False
    seats: list[Seat] = field(default_factory=list)  # empty before the start
    departed: tuple[int, ...] = ()

    hand: Hand | None = None
    hand_number: int = 0
    starter: int = 0
    proof: Proof = field(default_factory=lambda: Proof(commitment="", secret="", nonces=[]))
    drawn: Tile | None = None  # from the stock, in this turn
    sheet: list[list[int]] = field(default_factory=list)
    results: list[bytes] = field(default_factory=list)  # as JSON, a tenth of the memory
    outcome: Outcome | None = None

    clock_since: float = 0  # when the turn, or the pause between hands, began
    moved_at: float = 0
    paused_since: float | None = None
    resumed_at: float = 0  # when the clocks last started anew
    plays_out: bool = False  # whether this wait ends with stand-ins playing, and not void
    turn_actions: int = 0
    departures: dict[int, Departure] = field(default_factory=dict)  # of each of `departed`
    sheet_names: list[list[str | None]] = field(default_factory=list)  # as each hand ended
    open_bots: bool = False
    friendly: bool = False  # unrated by choice alone: with a bot at the start, it is practice
    void_hands: int = 0
    foreseen: Foreseen | None = field(default=None, compare=False)

    @property
    def hands(self) -> int:
        """How many are to be dealt. The match's points go by `options.hands`."""
        return self.options.hands + self.void_hands

    @property
    def is_running(self) -> bool:
        return self.hand is not None and self.outcome is None

    @property
    def deadline(self) -> float | None:
        if self.hand is None or self.outcome or self.paused_since is not None:
            return None
        options = self.options
        if not options.has_clock:
            return None
        return self.clock_since + (
            options.pace.pause if self.hand.is_over else options.turn_seconds
        )

    @property
    def people(self) -> list[Seat]:
        return [seat for seat in self.seats if seat.player is not None]

    def seat_of(self, player: int | None) -> int | None:
        if player is not None:
            for number, seat in enumerate(self.seats):
                if seat.player == player:
                    return number
        return None

    def may_be_taken(self, number: int, by_bot_account: bool) -> bool:
        seat = self.seats[number]
        if self.options.occasion in CONTESTS:
            return False
        return seat.is_free or (self.open_bots and seat.player is None and not by_bot_account)

    def leaving_cost(self, is_excused: bool | None) -> int:
        return FLIGHT_PENALTY if self.rated and not is_excused else 0

    def leaves_at(self, seat: Seat) -> float | None:
        """When the absence of a seat's person counts as leaving."""
        if seat.away_since is None or seat.is_played_out or self.options.goes_on_regardless:
            return None
        return seat.away_since + self.options.pace.absence

    def running_hand(self) -> Hand:
        """The latest hand, or a Refusal if the match is not running."""
        if self.hand is None:
            raise Refusal("not_started")
        if self.outcome:
            raise Refusal("match_over")
        return self.hand

    def held_seat(self, player: int | None) -> int:
        """The player's seat in a running match, or a Refusal."""
        self.running_hand()
        seat = self.seat_of(player)
        if seat is None:
            raise Refusal("not_seated")
        return seat


def totals_of(sheet: list[list[int]]) -> list[int]:
    return [sum(scores[seat] for scores in sheet) for seat in SEATS]
