"""The lists, the score sheet, a replay's views and the downloaded record."""

import json
import re
from datetime import UTC, datetime

import pytest

from game import services
from game.commands.verify import verify
from game.engine.record import read_record, replay
from game.engine.scoring import scores
from game.match.options import MatchOptions
from game.models import LogEntry, Match
from game.storage.records import finished_hands
from game.study import matches
from ratings.accounts.lifecycle import delete_account
from ratings.ledger import tasks as ledger
from tests.support.played import PlayedMatch


def replay_data(response):
    return json.loads(re.search(r'<script id="replay"[^>]*>(.*?)</script>', response.text)[1])


def views_of(response):
    view = {}
    return [view := view | frame["changes"] for frame in replay_data(response)["frames"]]


@pytest.fixture
def played(people):
    """Two hands are finished, and the third is in play."""
    return PlayedMatch(people[:4]).finish_hand().finish_hand()


def test_each_view_is_the_table_after_that_many_moves(visitor, played):
    for number, data in enumerate(finished_hands(played.match), start=1):
        views = views_of(visitor.get(f"/matches/{played.code}/hands/{number}/"))
        record = read_record(data)
        assert len(views) == len(record.actions) + 1
        for moves, view in enumerate(views):
            hand, _ = replay(record._replace(actions=record.actions[:moves]))
            assert view["racks"] == [list(rack) for rack in hand.racks]
            assert [m["tiles"] for m in view["melds"]] == [list(m.tiles) for m in hand.board.melds]
            assert (view["turn"], view["phase"]) == hand.board.turn[:2]
            assert len(view["sheet"]) == number - 1 + hand.is_over
        assert views[-1]["sheet"][-1] == data["scores"]


def test_nothing_depends_on_the_hand_in_play(visitor, played):
    def pages():
        paths = ("", "hands/2/", "hands/2/record/", "hands/2/review/0/")
        texts = (visitor.get(f"/matches/{played.code}/{path}").text for path in paths)
        return [re.sub(r'csrfmiddlewaretoken" value="\w+', "", text) for text in texts]

    before, state = pages(), played.state
    assert not any(state.proof["secret"] in text for text in before)
    played.play(f"discard {state.hand.racks[state.starter][0]}; draw")
    assert pages() == before
    for path in ("", "record/", "review/0/"):
        assert visitor.get(f"/matches/{played.code}/hands/3/{path}").status_code == 404


def test_the_download_is_one_line_that_referee_and_verify_read(visitor, played):
    response = visitor.get(f"/matches/{played.code}/hands/2/record/")
    assert response["Content-Disposition"].startswith("attachment;")
    (line,) = response.text.splitlines()
    record = json.loads(line)
    hand, refused = replay(read_record(record))
    assert (refused, scores(hand)) == ([], played.state.sheet[1])
    assert verify(record) == {"fair": True}


def test_a_wrong_link_is_told_what_is_wrong(visitor, played):
    waiting = services.new_match(MatchOptions())
    hands = f"/matches/{played.code}/hands"
    causes = {
        "/matches/nonesuch/": "no such match",
        "/matches/nonesuch/hands/1/": "no such match",
        f"/matches/{waiting.code}/": "has not started",
        **{f"{hands}/{n}/": "Hands finished: 2" for n in ("0", "-1", "x", "²", "9" * 5000)},
        **{f"{hands}/1/?move={n}": "no such move" for n in ("999", "-1", "1.5", "")},
        f"{hands}/1/?seat=4": "no such seat",
        f"{hands}/1/review/me/": "no such seat",
        "/players/nobody/matches/": "no player of that name",
        **{f"/players/cem/matches/?page={n}": "last page is 1" for n in ("2", "0", "x")},
    }
    for path, cause in causes.items():
        response = visitor.get(path)
        assert (response.status_code, cause in response.text) == (404, True), path


def test_a_damaged_log_is_refused(visitor, played):
    LogEntry.objects.filter(match=played.match, kind="deal").update(data={})
    for path in ("", "hands/1/", "hands/1/record/", "hands/1/review/0/"):
        response = visitor.get(f"/matches/{played.code}/{path}")
        assert (response.status_code, "damaged" in response.text) == (409, True), path


def test_a_private_match_is_listed_only_to_its_own_players(visitor, people):
    code = PlayedMatch([*people[:2], "regular", "regular"], private=True).finish_hand().code
    assert code not in visitor.get("/players/ayşe/matches/").text
    assert "noindex" in visitor.get(f"/matches/{code}/hands/1/").text
    for viewer, is_listed in ((people[0], True), (people[1], True), (people[2], False)):
        visitor.force_login(viewer)
        assert (code in visitor.get("/players/ayşe/matches/").text) == is_listed


def test_matches_are_listed_newest_first_in_pages(
    visitor, people, monkeypatch, django_assert_max_num_queries
):
    monkeypatch.setattr(matches, "PAGE_SIZE", 3)
    seats = [people[0], "regular", "regular", "regular"]
    games = [PlayedMatch(seats).cut_short().finish_hand() for _ in range(4)][::-1]
    with django_assert_max_num_queries(5):
        first = visitor.get("/players/AYŞE/matches/").text
    pages = first + visitor.get("/players/ayşe/matches/?page=2").text
    assert 'href="?page=2"' in first
    assert re.findall(r'href="/matches/(\w+)/"', pages) == [game.code for game in games]
    assert re.findall(r"Place (\d)", pages) == [str(g.state.outcome["places"][0]) for g in games]


def test_a_substitute_and_a_deleted_account_show_as_they_were(visitor, people):
    played = PlayedMatch(people[:4]).cut_short()
    state = played.state
    played.play(f"discard {state.hand.racks[state.starter][0]}")
    services.leave_match(played.match, people[1])
    played.play("draw")
    services.join_match(played.match, people[4], 1)
    played.finish_hand()
    delete_account(people[2])

    path = f"/matches/{played.code}/"
    views = views_of(visitor.get(f"{path}hands/1/"))
    assert [view["seats"][1]["name"] for view in views[:4]] == ["bora", "bora", None, "efe"]
    assert views[0]["seats"][2]["name"] == "Deleted player"
    assert "bora → Bot 2 → efe" in visitor.get(f"{path}hands/1/review/1/").text
    page = visitor.get(path).text
    assert re.search(r"efe</a>.*?In place of:.*?bora</a>", page, re.DOTALL)
    assert "Deleted player" in page
    assert not re.search(r"\bcem\b|deleted:", page)
    assert "Left the match" in visitor.get("/players/bora/matches/").text


def test_a_match_that_was_given_up_names_its_last_people_and_no_bot(visitor, people):
    played = PlayedMatch(people[:4]).cut_short()
    for person in people[:4]:
        services.leave_match(played.match, person)
    page = visitor.get(f"/matches/{played.code}/").text
    assert (page.count("Left the match"), "Bot 1" in page) == (4, False)


def test_a_replay_starts_from_the_viewers_own_seat(visitor, played, people):
    visitor.force_login(people[2])
    assert replay_data(visitor.get(f"/matches/{played.code}/hands/1/"))["seat"] == 2


def test_each_hand_is_credited_to_whoever_held_the_seat(visitor, people):
    played = PlayedMatch(people[:4]).finish_hand()
    services.leave_match(played.match, people[1])
    services.join_match(played.match, people[4], 1)
    played.finish_hand().finish_hand()
    page = visitor.get(f"/matches/{played.code}/").text
    credits = re.findall(r"(-?\d+) <small>(.*?)</small></td>", page)
    names = ["bora", "bora → Bot 2 → efe", "efe"]
    assert credits == [(str(s[1]), name) for s, name in zip(played.state.sheet, names, strict=True)]
    assert not re.search(r"\befe\b", visitor.get(f"/matches/{played.code}/hands/1/review/1/").text)
    assert [names[1] for names in played.state.sheet_names] == ["bora", "efe", "efe"]


def test_a_match_has_one_date_and_a_result_one_wording(visitor, people):
    played = PlayedMatch(people[:4], partners=True).cut_short()
    Match.objects.update(started_at=datetime(2020, 3, 1, 21, 30, tzinfo=UTC))
    services.leave_match(Match.objects.get(), people[3])
    places = played.finish_hand().state.outcome["places"]
    ledger.sweep()
    results = [*(f"Place {place}" for place in places[:3]), "Left the match"]
    for person, result in zip(people, results, strict=False):
        profile = person.get_absolute_url()
        for path in (profile, f"{profile}matches/", f"/matches/{played.code}/"):
            page = visitor.get(path).text
            assert re.findall('"moment">(.*?)<', page) == ["2 Mar 2020, 00:30 (UTC+3)"], path
            assert result in page, path
