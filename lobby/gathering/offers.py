"""Which other table each waiting person is told of. Five queries at most, for any number."""

from collections import defaultdict
from collections.abc import Collection
from dataclasses import dataclass, field
from typing import Any

from config.lib import site_time
from game.match.options import ONE_HAND
from game.match.presets import differences
from game.storage.models import Match
from lobby.friends.relations import kept_apart_among
from lobby.gathering.limits import TABLES_COMPARED
from lobby.tables.cards import cards_of
from lobby.tables.finding import listed_tables
from lobby.tables.limits import SEATS, SHOWN_IDLE_SECONDS
from lobby.tables.models import Seat, Table
from lobby.tables.welcome import Door, Newcomer, doors_of

Offer = dict[str, Any]


@dataclass
class _Group:
    """Those at one public waiting table."""

    pk: int
    code: str
    game: tuple[bool, tuple[str, ...]]  # whether it is of one hand, and its house rules
    present: list[Newcomer] = field(default_factory=list)
    players: set[int] = field(default_factory=set)  # also the idle and the invited
    seats: int = 0
    has_hold: bool = False
    has_bot_account: bool = False
    door: Door = field(default_factory=lambda: Door(None, False))
    kept_apart: set[int] = field(default_factory=set)

    def admits(self, person: Newcomer) -> bool:
        is_barred = self.has_bot_account or person.pk in self.kept_apart
        return not is_barred and not self.door.refusal(person)

    def draws(self, other: "_Group") -> bool:
        """Of any two, it holds for one alone, so that they never swap."""
        if len(self.present) != len(other.present):
            return len(self.present) > len(other.present)
        return self._pull(other) > other._pull(self)

    def _pull(self, other: "_Group") -> tuple[int, ...]:
        takes_all = not other.has_hold and all(map(self.admits, other.present))
        return takes_all, self.door.needs_account, -self.pk


def offers_for(players: Collection[int]) -> dict[int, Offer]:
    groups = _groups_with_room()
    if len(groups) < 2:
        return {}
    _read_who_is_barred(groups)
    groups.sort(key=lambda group: (-len(group.present), not group.door.needs_account, group.pk))
    best: dict[object, list[_Group]] = defaultdict(list)
    for group in groups:
        if len(best[group.game]) < TABLES_COMPARED:
            best[group.game].append(group)
    chosen = {
        person: other
        for own in groups
        if not own.has_hold  # They wait for someone in particular.
        for person in own.present
        if person.pk in players
        and not person.is_bot
        and (other := _choose(person, own, best[own.game]))
    }
    cards = cards_of(Table.objects.filter(pk__in={other.pk for other in chosen.values()}))
    return {
        person.pk: {
            "table": cards[other.pk],
            "people": len(other.present),
            "needs_account": not other.admits(person),
        }
        for person, other in chosen.items()
        if other.pk in cards
    }


def _choose(person: Newcomer, own: _Group, groups: list[_Group]) -> _Group | None:
    """One that they can move to, or else one that a guest could if they signed up."""
    others = [g for g in groups if g is not own and len(g.present) >= len(own.present)]
    for other in others:
        if other.admits(person) and other.draws(own):
            return other
    signed_up = person._replace(is_guest=False)
    return next((g for g in others if g.admits(signed_up) and not g.admits(person)), None)


def _groups_with_room() -> list[_Group]:
    waiting = listed_tables().filter(match__status=Match.Status.WAITING)
    person = [f"player__{name}" for name in Newcomer._fields]
    match = [f"table__match__{name}" for name in ("code", "hands", "more_options")]
    rows = Seat.objects.filter(table__in=waiting).values_list(
        "table", *match, "seen_at", "held_for", *person
    )
    idle_before = site_time.now() - SHOWN_IDLE_SECONDS
    groups: dict[int, _Group] = {}
    for pk, code, hands, options, seen_at, held_for, *facts in rows:
        if pk not in groups:
            groups[pk] = _Group(pk, code, (hands == ONE_HAND, differences(options)))
        group, sitter = groups[pk], Newcomer(*facts)
        group.seats += 1
        group.players.update(filter(None, (sitter.pk, held_for)))
        group.has_hold |= bool(held_for)
        group.has_bot_account |= bool(sitter.is_bot)
        if sitter.pk and seen_at >= idle_before:
            group.present.append(sitter)
    return [group for group in groups.values() if group.present and group.seats < len(SEATS)]


def _read_who_is_barred(groups: list[_Group]) -> None:
    doors = doors_of(Table.objects.filter(pk__in=[group.pk for group in groups]))
    apart = kept_apart_among({player for group in groups for player in group.players})
    for group in groups:
        group.door = doors.get(group.code, group.door)  # It may have closed meanwhile.
        group.kept_apart = {other for player in group.players for other in apart.get(player, ())}
