"""A tournament in the test's own database, whose sweep and players the test moves."""

import time
from datetime import timedelta

from django.db.models import F
from django.utils import timezone

from game.engine.actions import parse_action
from game.match.dealing import deal_entry
from game.match.playing import play_action
from game.models import Match
from lobby.models import Round, Tournament
from lobby.notices.reading import standings_of
from lobby.notices.wording import worded_notice
from lobby.tournaments.tasks import sweep_tournaments as sweep
from tests.support.played import PlayedMatch


def in_minutes(minutes):
    return (timezone.now() + timedelta(minutes=minutes)).isoformat()


def notices(visitor, kind):
    found = standings_of([visitor.player.pk])[visitor.player.pk].notices
    return [worded_notice(notice) for notice in found if notice["kind"] == kind]


def play_out(code, absent=(), hands=99):
    """Everyone draws, and throws any okey, so that fouls part their scores."""
    played = PlayedMatch.__new__(PlayedMatch)
    played.match = Match.objects.get(code=code)
    away = {None, *(one.player.pk for one in absent)}
    for _ in range(hands):
        if (state := played.state).outcome:
            return
        if state.hand.is_over:
            players = [seat.player for seat in state.seats]
            played._append(state, [deal_entry(state, players, time.time())])
            state = played.state
        hand, entries = state.hand, []
        while not hand.is_over:
            seat = hand.board.turn.seat
            by = "bot" if state.seats[seat].player in away else "player"
            rack = hand.racks[seat]
            tile = hand.board.okey if hand.board.okey in rack else rack[0]
            action = parse_action({"do": "discard" if len(rack) > 21 else "draw", "tile": tile})
            hand, made = play_action(state, hand, action, seat, by, time.time())
            entries += made
        played._append(state, entries)


class Running:
    def __init__(self, maker, entrants=(), **wanted):
        made = maker.post("/api/tournaments/", **{"name": "Cuma", "rounds": 2, "hands": 1} | wanted)
        assert made.status_code == 201, made.content
        self.maker, self.code = maker, made.json()["id"]
        self.path = f"/api/tournaments/{self.code}/"
        for entrant in entrants:
            self.do(entrant, "join")

    def do(self, who, action, **body):
        answer = who.post(f"{self.path}{action}/", **body)
        assert answer.status_code == 200, answer.content
        return answer.json()

    def refusal(self, who, action, **body):
        answer = who.post(f"{self.path}{action}/", **body)
        assert 400 <= answer.status_code < 500, answer.content
        assert answer.json()["message"]
        return answer.json()["code"]

    def start(self):
        self.do(self.maker, "start")
        return self

    @property
    def state(self):
        return self.maker.get(self.path).json()

    @property
    def tables(self):
        """Of the latest round."""
        return self.state["tables"][-1]

    @property
    def seated(self):
        """The names in the latest round."""
        state = self.state
        tables = state["schedule"][state["round"] - 1]["tables"]
        return {name for table in tables for name in table["seats"] if name}

    def row(self, visitor):
        rows = self.state["standings"]
        return next((r for r in rows if visitor.name in (r["username"], r["partner"])), None)

    def play_round(self, absent=()):
        for code in self.tables:
            play_out(code, absent)
        sweep()
        return self

    def end_break(self):
        Round.objects.filter(tournament__code=self.code, status="coming").update(due_at=1)
        sweep()
        return self

    def let_pass(self, **span):
        """As if it had been made that much earlier."""
        moved = ("created_at", "starts_at", "weekly_from")
        earlier = {name: F(name) - timedelta(**span) for name in moved}
        Tournament.objects.filter(code=self.code).update(**earlier)
        sweep()
        return self
