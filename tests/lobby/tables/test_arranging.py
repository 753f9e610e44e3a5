import pytest

from config.lib.refusal import Refusal
from game.engine.rules import Rules
from game.match.options import MatchOptions
from game.models import Match
from lobby.tables.arranging import arrange_table

OPTIONS = MatchOptions(5, Rules(partners=True), private=True)


def test_it_starts_at_once_with_the_given_seats_and_never_gets_an_owner(four):
    table = arrange_table([each.player for each in four[::-1]], OPTIONS, "cup/1/1")
    code = table.match.code
    assert four[0].names(code) == ["Derya", "Cem", "Burak", "Ayşe"]
    wanted = {"status": "running", "rated": True, "hands": 5, "partners": True, "owner": None}
    assert four[0].card(code).items() >= wanted.items()
    four[1].do("leave", code)
    assert four[0].card(code)["owner"] is None


def test_a_source_has_one_table(four):
    seats = [four[0].player, "expert", four[1].player, "beginner"]
    first, again = (arrange_table(seats, OPTIONS, "cup/1/1") for _ in range(2))
    assert (again, Match.objects.count()) == (first, 1)
    assert not first.match.rated


def test_it_can_be_unrated(four):
    table = arrange_table([each.player for each in four], OPTIONS, "cup/1/1", rated=False)
    assert four[0].card(table.match.code)["rated"] is False


def test_nothing_is_made_if_one_of_them_sits_elsewhere(four):
    four[3].open()
    with pytest.raises(Refusal, match="seated_elsewhere"):
        arrange_table([each.player for each in four], OPTIONS, "cup/1/1")
    assert (four[0].table, Match.objects.count()) == (None, 1)


@pytest.mark.parametrize(
    ("seats", "source"), [(["expert"] * 3, "a"), (["wizard"] * 4, "a"), (["expert"] * 4, "")]
)
def test_a_wrong_call_is_an_error(db, seats, source):
    with pytest.raises(ValueError, match=r"four seats|a source"):
        arrange_table(seats, OPTIONS, source)
