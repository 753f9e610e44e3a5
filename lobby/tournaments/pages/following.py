"""What an open page lacks of its tournament. These run in a thread, for many pages at a time."""

from collections import defaultdict
from collections.abc import Iterator, Sequence
from dataclasses import dataclass, field
from functools import cache

from django.utils import translation

from config.lib.realtime.bus import Message
from game.storage.models import Match, Participant
from lobby.tournaments.access import may_see
from lobby.tournaments.models import Chair, Entrant, Tournament
from lobby.tournaments.pages import live
from lobby.tournaments.pages.snapshots import Snapshot, snapshot_of
from ratings.accounts.models import Player

# Each takes a few queries, and a round's start or end changes everyone's.
OWN_PARTS_AT_A_TIME = 40


@dataclass(eq=False)
class Page:
    tournament_id: int
    player_id: int | None
    language: str
    is_screen: bool
    has: Sequence[str]  # the stamps that it came with
    stamps: dict[str, str] = field(default_factory=dict)  # of what it has now, by part
    grounds: object = None  # what its own parts were last drawn from
    was_over: bool | None = None
    is_behind: bool = False

    def forget(self) -> None:
        """For when what it was to be told may not have been sent."""
        self.has, self.stamps, self.grounds, self.was_over = (), {}, None, None


def news_for(pages: Sequence[Page]) -> list[tuple[Page, Message | None]]:
    """A frame for each page that needs one, and None for those that may no longer look."""
    by_tournament = defaultdict(list)
    for page in pages:
        by_tournament[page.tournament_id].append(page)
    found = Tournament.objects.select_related("maker", "club").filter(pk__in=by_tournament)
    return [news for one in found for news in _news_of(one, by_tournament[one.pk])]


def _news_of(tournament: Tournament, pages: list[Page]) -> Iterator[tuple[Page, Message | None]]:
    snapshot = snapshot_of(tournament)
    everyones, theirs = _grounds(tournament, snapshot)
    left = OWN_PARTS_AT_A_TIME

    @cache
    def shared(is_screen: bool, _language: str) -> live.Parts:
        return live.shared_parts(snapshot, is_screen)

    # Whoever has just come, or has just done something, goes first.
    for page in sorted(pages, key=lambda page: page.grounds is not None):
        grounds = everyones, theirs.get(page.player_id or 0)
        page.is_behind = not page.is_screen and page.grounds != grounds
        with translation.override(page.language):
            parts = shared(page.is_screen, page.language)
            if page.is_behind and left:
                viewer = Player.objects.filter(pk=page.player_id or 0).first()
                parts = parts | live.own_parts(tournament, snapshot, viewer)
                page.grounds, page.is_behind, left = grounds, False, left - 1
        if frame := _frame(page, parts, snapshot):
            yield page, frame if may_see(tournament, page.player_id) else None


def _frame(page: Page, parts: live.Parts, snapshot: Snapshot) -> Message | None:
    new = {
        name: part
        for name, part in parts.items()
        if part["stamp"] not in ([page.stamps[name]] if name in page.stamps else page.has)
    }
    page.stamps |= {name: part["stamp"] for name, part in parts.items()}
    pace = live.pace_of(snapshot)
    pace["is_over"] &= not page.is_behind
    was_over, page.was_over = page.was_over, pace["is_over"]
    is_news = new or was_over != page.was_over
    return {"type": "tournament", "parts": new, "pace": pace} if is_news else None


def _grounds(tournament: Tournament, snapshot: Snapshot) -> tuple[object, dict[int, list[object]]]:
    """What readers' own parts follow from: that which is alike for all, and the rest by player."""
    state = snapshot.state
    theirs: dict[int, list[object]] = defaultdict(list)
    entrants = tournament.entrants.order_by("pk").values_list("player", "state", "wish", "side")
    of_side: dict[int, list[str]] = defaultdict(list)
    for player, standing, wish, side in entrants:
        theirs[player].append((standing, wish))
        if side:
            of_side[side].append(standing)
            theirs[player].append(of_side[side])  # Their partner's joins it.
        if wish and standing == Entrant.State.ENTERED:
            theirs[wish].append(player)
    playing = Participant.objects.filter(
        match__board__round__tournament=tournament, match__status=Match.Status.RUNNING, left=False
    )
    for player, code in playing.values_list("player", "match__code"):
        theirs[player].append(code)
    kept = Chair.objects.filter(entrant__tournament=tournament, is_kept=True)
    for player in kept.values_list("entrant__player", flat=True):
        theirs[player].append("kept")
    names = [(row["username"], row["partner"]) for row in state["standings"]]
    theirs[tournament.maker_id].append((names, state["missing"]))
    stages = [(one["status"], len(one["tables"])) for one in state["schedule"]]
    return (state["status"], stages, state["scored"] and len(names)), theirs
