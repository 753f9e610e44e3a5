"""From a table to the ledger: whole matches, played by simulated people."""

from datetime import timedelta
from importlib import import_module
from pathlib import Path
from unittest import mock

import pytest
from django.apps import apps
from django.db import connection
from django.utils import timezone, translation

from game.fair_play import tasks
from game.models import Examination, LogEntry, Match, Participant
from lobby.notices.reading import standings_of
from lobby.notices.wording import worded_notice
from ratings.accounts.lifecycle import delete_account, export
from ratings.models import Case, Conduct, Player, Ruling
from tests.support.farms import FARM, FARM_SEED, HONEST, play_out, play_rated, rigged, work


def figures(one):
    shown = one.get(f"/api/players/{one.name}/").json()
    return shown["rating"], shown["matches_played"], shown["matches_won"]


def test_a_farm_is_left_with_its_losses_and_is_told_why(four, ids):
    first = play_rated(ids, private=True)
    work()
    assert figures(four[0]) == (1003, 1, 1)
    play_rated(ids, private=True)
    work()
    assert figures(four[0]) == (1000, 2, 0)
    assert [figures(one)[0] for one in four] == [1000, 998, 998, 998]
    assert not Examination.objects.exists()

    (notice,) = standings_of(ids)[ids[0]].notices
    assert (notice["matches"], notice["points"], notice["path"]) == (2, -6, "/players/Ay%C5%9Fe/")
    with translation.override("en"):
        assert "withdrawn. Rating: -6. Why: opponents" in worded_notice(notice)["message"]
    assert "lost on purpose" in four[0].get(f"/matches/{first}/").text
    assert four[0].get("/players/Ayşe/").text.count("Gains withdrawn") == 2
    exported = export(four[0].player)
    assert (len(exported["examined_matches"]), len(exported["fair_play_cases"])) == (2, 1)


def test_four_friends_keep_the_books_points_to_the_last(four, ids):
    for night in range(4):
        play_rated(ids, HONEST, seed=night, private=True)
    work()
    for one in four:
        book = Participant.objects.filter(player=one.player).values_list("change", flat=True)
        assert figures(one)[0] == 1000 + sum(book)
    assert (Conduct.objects.count(), Ruling.objects.count(), Case.objects.count()) == (16, 0, 0)


@pytest.mark.parametrize(("opener", "ground"), [(0, "withdrawn"), (1, "thrown")])
def test_quick_play_shields_a_winner_only_at_someone_elses_table(four, opener, ground):
    for _ in range(2):
        with rigged(FARM_SEED):
            code = four[opener].post("/api/quick-play/", hands=3, partners=False).json()["id"]
            if opener:
                four[opener].do("sit", code, seat=1)
                assert four[0].post("/api/quick-play/").json()["id"] == code
                four[0].do("sit", code, seat=2)  # Choosing a seat is not choosing the table.
                four[0].do("sit", code, seat=0)
            for one in four[1 + opener :]:
                one.do("sit", code)
            four[opener].do("start", code)
            play_out(Match.objects.get(code=code), FARM, FARM_SEED)
    work()
    assert Case.objects.get().ground == ground
    assert figures(four[0])[0] == (1006 if opener else 1000)


def test_a_partner_whom_quick_play_brings_along_is_sent_too(four):
    ayse, burak, cem, derya = four
    code = ayse.open(partners=True)
    burak.do("sit", code, seat=2)
    cem.post("/api/friends/Derya/")
    derya.post("/api/friends/Cem/")
    assert cem.post("/api/quick-play/", partner="Derya").json()["id"] == code
    derya.do("sit", code)
    ayse.do("start", code)
    chose = Participant.objects.order_by("player").values_list("chose_table", flat=True)
    assert list(chose) == [True, True, False, False]


def test_opponents_whose_turns_time_out_throw_nothing(four, ids):
    for _ in range(2):
        play_rated(ids, by=("player", "clock", "clock", "clock"))
    work()
    assert (Case.objects.get().ground, figures(four[0])[0]) == ("absent", 1006)


def test_an_unrated_match_is_not_examined(ids):
    play_rated(ids, friendly=True)
    assert not Examination.objects.exists()


def test_a_worker_that_dies_halfway_leaves_the_match_to_the_sweep(four, ids):
    for _ in range(2):
        play_rated(ids)
    with (
        mock.patch("ratings.fair_play.cases.bring", side_effect=SystemExit),
        pytest.raises(SystemExit),
    ):
        work()
    work()
    assert (figures(four[0])[0], Examination.objects.count()) == (1006, 1)
    Examination.objects.update(due_at=timezone.now())
    for match in Match.objects.all():
        work()
        tasks.examine(match.pk)
    assert (figures(four[0])[0], Ruling.objects.count()) == (1000, 2)


def test_an_unreadable_match_waits_ever_longer_and_holds_up_no_other(ids):
    damaged, sound = play_rated(ids), play_rated(ids)
    LogEntry.objects.filter(match__code=damaged, seq=9).update(kind="unknown")
    for _ in range(3):
        Examination.objects.update(due_at=timezone.now())
        work()
    assert set(Conduct.objects.values_list("match", flat=True)) == {sound}
    assert Examination.objects.get().due_at > timezone.now() + timedelta(seconds=100)


def test_a_deleted_farmer_is_judged_like_any_other(four, ids):
    for _ in range(2):
        play_rated(ids)
    delete_account(four[0].player)
    work()
    assert Player.objects.get(pk=ids[0]).rating == 1000
    assert not standings_of(ids)[ids[0]].notices


def test_an_upgrade_has_the_last_30_days_examined_and_leaves_them_to_staff(four, ids):
    old, *recent = (play_rated(ids, private=True) for _ in range(3))
    play_rated(ids, friendly=True)
    Match.objects.filter(code=old).update(ended_at=timezone.now() - timedelta(days=31))
    Examination.objects.all().delete()
    Participant.objects.update(chose_table=False)
    (name,) = (path.stem for path in Path("game/migrations").glob("*_examine_recent_matches.py"))
    import_module(f"game.migrations.{name}").ask_for_examinations(
        apps, mock.Mock(connection=connection)
    )
    work()
    case = Case.objects.get()
    assert (case.ground, {row.match for row in case.evidence.all()}) == ("thrown", set(recent))
    assert figures(four[0])[0] == 1009
