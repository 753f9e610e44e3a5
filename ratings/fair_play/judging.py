"""What follows from an examined match: gains withdrawn, a case for staff, or mostly nothing."""

from collections import defaultdict
from collections.abc import Collection, Iterable, Sequence
from dataclasses import dataclass

from django.db import transaction

from ratings.fair_play import cases
from ratings.fair_play.models import Case, Conduct
from ratings.fair_play.throwing import THREW, WINDOW, mark
from ratings.ledger import rulings
from ratings.ledger.models import Ruling

Ground = Case.Ground


@dataclass
class _Gain:
    """One player's gain in a match that has a finding."""

    own: Conduct
    everyone: Sequence[Conduct]
    standing: str

    def others(self, lapse: str = "") -> set[int]:
        """The other accounts that had this lapse, or any."""
        rows = (row for row in self.everyone if row.player_id != self.own.player_id)
        return {row.player_id for row in rows if row.lapse and lapse in ("", row.lapse)}

    @property
    def throwers(self) -> set[int]:
        return self.others(THREW) if self.own.finding == THREW else set()

    @property
    def was_chosen(self) -> bool:
        """Asked of the winner too, or a thrower who came second would cost a stranger the win."""
        winners = (row for row in self.everyone if row.place == 1)
        return self.own.chose_table and any(row.chose_table for row in winners)

    @property
    def is_withdrawn(self) -> bool:
        return self.standing == Ruling.Kind.WITHDRAWAL


@transaction.atomic
def judge(conducts: Sequence[Conduct]) -> None:
    """Stores one match's rows and acts on them. A second call for that match does nothing."""
    cases.lock()  # Or two matches that end together would each miss the other.
    if Conduct.objects.filter(match=conducts[0].match).exists():
        return
    mark(conducts)
    Conduct.objects.bulk_create(conducts)
    if rulings.standing_of(conducts[0].match):
        return  # Staff have been quicker.
    dealt_with: set[str] = set()
    gainers = sorted((row for row in conducts if row.points > 0), key=lambda row: -row.points)
    for gainer in gainers:
        ground, evidence = _weigh(gainer) if gainer.finding else (None, [])
        matches = {row.match for row in evidence}
        if ground == Ground.WITHDRAWN:
            _withdraw(matches)
        if ground and not matches <= dealt_with:
            cases.bring(gainer, ground, evidence)
            dealt_with |= matches
        elif not dealt_with:
            cases.look_for_signs(gainer)


def _weigh(gainer: Conduct) -> tuple[Case.Ground | None, list[Conduct]]:
    """The strongest ground that this match gives together with the player's others, and those."""
    gains = {gain.own.match: gain for gain in _gains_of(gainer.player_id)}
    new = gains.pop(gainer.match)
    near = [old for old in gains.values() if abs(old.own.ended_at - gainer.ended_at) <= WINDOW]
    # After a withdrawal, a later match needs no second one within the window.
    counted = [old for old in gains.values() if old in near or old.is_withdrawn]
    thrown = [old for old in counted if old.throwers & new.throwers]
    candidates = {
        Ground.WITHDRAWN: [old for old in thrown if old.was_chosen and new.was_chosen],
        Ground.THROWN: thrown or [old for old in counted if old.is_withdrawn and new.throwers],
        Ground.ABSENT: [old for old in near if old.others() & new.others()],
    }
    for ground, found in candidates.items():
        if found:
            return ground, [gain.own for gain in (*found, new)]
    return None, []


def _gains_of(player_id: int) -> Iterable[_Gain]:
    """A match that staff have restored is held against nobody."""
    gained = Conduct.objects.filter(player=player_id, points__gt=0).exclude(finding="")
    tables = defaultdict(list)
    for row in Conduct.objects.filter(match__in=gained.values("match")):
        tables[row.match].append(row)
    standings = rulings.standings_of(tables)
    for match, everyone in tables.items():
        if standings.get(match) != Ruling.Kind.RESTORATION:
            own = next(row for row in everyone if row.player_id == player_id)
            yield _Gain(own, everyone, standings.get(match, ""))


def _withdraw(matches: Collection[str]) -> None:
    """The site never overrules staff, nor itself."""
    for match in sorted(matches):
        if rulings.lock_points(match) is None:
            rulings.rule(match, Ruling.Kind.WITHDRAWAL)
