"""A day's results as one visitor may see them. The page and the API both read them here."""

from bisect import bisect_right
from functools import cached_property
from typing import Any, NamedTuple

from django.db.models import Count, OuterRef, Q, QuerySet, Subquery

from lobby.daily import days, streaks
from lobby.daily.models import DailyDeal, DailyTry

# The lowest penalty of each band but the first. 202 is the price of never opening.
_EDGES = (0, 25, 50, 100, 202, 203)
_MAY_RANK = Q(player__is_guest=False, player__is_bot=False)


class Band(NamedTuple):
    least: int | None
    most: int | None
    players: int


def band_of(penalty: int) -> int:
    return bisect_right(_EDGES, penalty)


def _finished() -> QuerySet[DailyTry]:
    return DailyTry.objects.filter(penalty__isnull=False, player__is_active=True)


def _ranked() -> QuerySet[DailyTry]:
    return _finished().filter(_MAY_RANK).order_by("penalty", "finished_at", "player")


class Results:
    def __init__(self, deal: DailyDeal, viewer_id: int | None) -> None:
        self.deal, self._viewer_id = deal, viewer_id
        self.own = deal.tries.select_related("match").filter(player=viewer_id or 0).first()
        self.penalty = self.own.penalty if self.own else None
        self.standings = _ranked().filter(day=deal)
        # Only these are public all day: names, penalties, and what follows from them.
        self.is_revealed = not deal.deals.is_sealed or self.penalty is not None
        self.commitment = deal.deals.commitments[0]
        self.secret = deal.deals.secrets[0] if self.is_revealed else None
        self.expert_penalty = deal.expert_penalty if self.is_revealed else None
        self.ends_at = days.end_of(deal.date)

    @cached_property
    def _tally(self) -> list[tuple[int, int, int]]:
        """For each penalty, how many have it, and how many of them are ranked."""
        rows: Any = _finished().filter(day=self.deal).values_list("penalty")
        return list(rows.annotate(all=Count("*"), ranked=Count("player", filter=_MAY_RANK)))

    @property
    def count(self) -> int:
        return sum(ranked for _penalty, _all, ranked in self._tally)

    def place_of(self, penalty: int) -> int:
        """Equal penalties share a place."""
        return 1 + sum(ranked for other, _all, ranked in self._tally if other < penalty)

    @cached_property
    def place(self) -> int | None:
        if self.penalty is None or not self.standings.filter(player=self._viewer_id).exists():
            return None
        return self.place_of(self.penalty)

    @property
    def spread(self) -> list[Band]:
        """Guests are in it too."""
        counts = [0] * (len(_EDGES) + 1)
        for penalty, players, _ranked_players in self._tally:
            counts[band_of(penalty)] += players
        bounds = zip((None, *_EDGES), (*(edge - 1 for edge in _EDGES), None), counts, strict=True)
        return [Band(*band) for band in bounds]

    @cached_property
    def leader(self) -> str | None:
        """The code of the best match, for those who may open it."""
        codes = self.standings.values_list("match__code", flat=True)
        return codes.first() if self.is_revealed else None

    @cached_property
    def streak(self) -> streaks.Streak:
        return streaks.streak_of(streaks.states_of(self._viewer_id), days.today())

    def earlier_days(self, most: int) -> QuerySet[DailyDeal]:
        """Each with its `leader` and their penalty as `best`, and the visitor's as `own`."""
        first = _ranked().filter(day=OuterRef("pk"))[:1]
        own = DailyTry.objects.filter(day=OuterRef("pk"), player=self._viewer_id or 0)
        earlier = DailyDeal.objects.filter(date__lt=self.deal.date).order_by("-date")
        return earlier.annotate(
            leader=Subquery(first.values("player__username")),
            best=Subquery(first.values("penalty")),
            own=Subquery(own.values("penalty")),
        )[:most]
