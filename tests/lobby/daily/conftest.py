from datetime import UTC, datetime, timedelta

import pytest

from game.models import Match
from lobby.daily import days
from lobby.models import DailyTry
from tests.support.played import PlayedMatch


class Calendar:
    """The daily deal's own clock. It begins at noon on 10 March 2027, in Istanbul."""

    moment = datetime(2027, 3, 10, 9, tzinfo=UTC)

    def now(self):
        return self.moment.timestamp()

    def skip(self, **span):
        self.moment += timedelta(**span)


@pytest.fixture
def calendar(monkeypatch, settings):
    settings.TIME_ZONE = "Europe/Istanbul"
    settings.LANGUAGE_CODE = "en"
    monkeypatch.setattr(days, "site_time", Calendar())
    monkeypatch.setattr("game.services.new_secret", lambda: f"{days.today():%Y%m%d}" * 8)
    monkeypatch.setattr("game.services.choice", lambda seats: seats[1])
    return days.site_time


@pytest.fixture
def begin(calendar):
    def begin(who):
        answer = who.post("/api/daily/")
        assert answer.status_code == 200, answer.content
        return answer.json()["id"]

    return begin


@pytest.fixture
def play_out():
    def play_out(code):
        played = PlayedMatch.__new__(PlayedMatch)
        played.match = Match.objects.get(code=code)
        return played.finish_hand().state.sheet[0][0]

    return play_out


@pytest.fixture
def score(begin, play_out):
    """`score(who, penalty)` plays today's deal, and then gives the try that penalty."""

    def score(who, penalty):
        code = begin(who)
        play_out(code)
        assert DailyTry.objects.filter(match__code=code, state="finished").update(penalty=penalty)
        return code

    return score
