"""A club and its matches, made through the API by visitors or by a server's accounts."""

import time

from game.match.entries import MatchEnd, Outcome
from ratings.points import places, rating_changes


class Circle:
    def __init__(self, owner, *members, name="Salı Kahvesi"):
        answer = owner.post("/api/clubs/", name=name)
        assert answer.status_code == 201, answer.content
        self.owner, self.id, self.key = owner, answer.json()["id"], answer.json()["key"]
        self.api, self.page = f"/api/clubs/{self.id}/", f"/clubs/{self.id}/"
        self.link = f"{self.page}join/{self.key}/"
        for member in members:
            assert self.join(member) == "member"

    def do(self, who, action, **body):
        answer = who.post(f"{self.api}{action}/", **body)
        assert answer.status_code == 200, answer.content
        return answer.json()

    def refusal(self, who, action, **body):
        answer = who.post(f"{self.api}{action}/", **body)
        assert 400 <= answer.status_code < 500, answer.content
        assert answer.json()["message"]
        return answer.json()["code"]

    def join(self, who):
        return self.do(who, "join", key=self.key)["role"]

    def seen_by(self, who=None):
        return (who or self.owner).get(self.api).json()

    def roles(self, who=None):
        return {one["username"]: one["role"] for one in self.seen_by(who)["members"]}

    def points(self, who=None):
        return {row["username"]: row["points"] for row in self.seen_by(who)["standings"]}

    def start(self, *seats, **options):
        """`seats` are members and bot levels. Returns the table's id."""
        options = {"hands": 3, "friendly": True, "club": self.id, **options}
        table = f"/api/tables/{(code := seats[0].post('/api/tables/', **options).json()['id'])}/"
        for number, who in enumerate(seats[1:], 1):
            if isinstance(who, str):
                seats[0].post(f"{table}bots/", seat=number, level=who)
            else:
                who.post(f"{table}sit/", seat=number)
        assert seats[0].post(f"{table}start/").status_code == 200
        return code


def end_with(code, totals, began_at=None):
    """Stores the match's end without its hands. On a running server, use `server.call`."""
    from django.db import transaction

    from game.models import Match
    from game.services import lock_match
    from game.storage import log
    from game.storage.loading import load
    from lobby.clubs.calendar import season_of
    from lobby.models import SeasonMatch

    with transaction.atomic():
        match = lock_match(Match.objects.get(code=code))
        state = load(match)
        rated = [seat.player if match.rated else None for seat in state.seats]
        points = rating_changes(match.hands, totals, match.partners)
        changes = [change if player else None for player, change in zip(rated, points, strict=True)]
        outcome = Outcome(void=False, places=places(totals, match.partners), changes=changes)
        log.append(log.Append(match.pk, state.seq, [MatchEnd(time.time(), outcome, totals, rated)]))
        if began_at:
            Match.objects.filter(pk=match.pk).update(started_at=began_at)
            SeasonMatch.objects.filter(match=match).update(season=season_of(began_at))
    return code


def club_step(step, player, code):
    """For `account_races.race`. The owner removes `player`, who does the other steps."""
    from lobby.clubs import joining, leaving, tables
    from lobby.models import Club

    club = Club.objects.get(code=code)
    if step == "join":
        joining.join(code, player, club.key)
    elif step == "remove":
        leaving.remove(club, club.memberships.get(role="owner").player, player)
    else:
        {"sit": tables.sit, "leave": leaving.leave, "close": leaving.close}[step](club, player)
