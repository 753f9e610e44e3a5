"""A friendly match costs nothing, and is called practice only if it began with a bot."""

from game.services import leave_match
from ratings.models import RatingChange
from tests.support.played import PlayedMatch


def result_words(visitor, played):
    visitor.client.cookies["django_language"] = "en"
    page = visitor.get(f"/matches/{played.code}/").text
    return [word for word in ("friendly", "practice", "rated") if f"· {word}" in page]


def test_neither_its_result_nor_leaving_it_reaches_the_ledger(four):
    played = PlayedMatch([one.player for one in four], friendly=True)
    leave_match(played.match, four[3].player)
    played.finish_hand().finish_hand().finish_hand()
    assert played.state.outcome["places"]
    assert not RatingChange.objects.exists()
    assert not any(played.match.participants.values_list("change", flat=True))
    assert result_words(four[0], played) == ["friendly"]


def test_with_a_bot_it_is_practice(four):
    played = PlayedMatch([*(one.player for one in four[:3]), "regular"], friendly=True)
    assert not played.state.friendly
    assert result_words(four[0], played) == ["practice"]
