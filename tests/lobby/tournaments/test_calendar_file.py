import re
from datetime import UTC, datetime

from lobby.models import Tournament
from tests.lobby.tournaments.running import Running, in_minutes


def lines_of(reader, code):
    answer = reader.get(f"/tournaments/{code}/calendar.ics")
    assert answer["Content-Type"] == "text/calendar; charset=utf-8"
    for row in answer.content.removesuffix(b"\r\n").split(b"\r\n"):
        assert len(row) <= 75
        assert not re.search("[\r\n]", row.decode())
    return answer.text.replace("\r\n ", "").split("\r\n")


def test_a_name_stays_one_text_however_it_is_written(four):
    made = Running(four[0], starts_at=in_minutes(60))
    Tournament.objects.update(
        name="a,b;c\\n\r\nEND:VEVENT\x07" + "ğ🀄" * 20,
        starts_at=datetime(2031, 3, 7, 18, tzinfo=UTC),
    )
    lines = lines_of(four[0], made.code)
    assert r"SUMMARY:a\,b\;c\\n\nEND:VEVENT " + "ğ🀄" * 20 in lines
    assert lines.count("END:VEVENT") == 1
    assert {"DTSTART:20310307T180000Z", f"URL:http://testserver/tournaments/{made.code}/"} < {
        *lines
    }
    assert "RRULE:FREQ=WEEKLY" not in lines


def test_a_weekly_one_keeps_the_sites_wall_clock_through_summer_time(four, settings):
    settings.TIME_ZONE = "Europe/Berlin"
    made = Running(four[0], starts_at=in_minutes(60), weekly=True)
    Tournament.objects.update(starts_at=datetime(2031, 3, 7, 18, tzinfo=UTC))
    text = " ".join(lines_of(four[0], made.code))
    assert "DTSTART;TZID=Europe/Berlin:20310307T190000 RRULE:FREQ=WEEKLY" in text
    assert "DAYLIGHT DTSTART:20310330T020000 TZOFFSETFROM:+0100 TZOFFSETTO:+0200" in text
    assert "STANDARD DTSTART:20311026T030000 TZOFFSETFROM:+0200 TZOFFSETTO:+0100" in text


def test_every_week_is_the_same_event_and_leads_to_the_newest(four):
    first = Running(four[0], four, rounds=1, starts_at=in_minutes(60), weekly=True)
    second = first.start().play_round().state["next"]
    for code in first.code, second:
        assert f"UID:{first.code}@mini101" in lines_of(four[0], code)
        assert four[0].get(f"/tournaments/{code}/latest/").url == f"/tournaments/{second}/"


def test_without_a_set_time_there_is_no_file(four):
    assert four[0].get(f"/tournaments/{Running(four[0]).code}/calendar.ics").status_code == 404
