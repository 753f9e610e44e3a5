"""What is counted of each person's play."""

import pytest

from game import services
from game.fair_play.watching import watch
from game.storage import log
from ratings.models import Player
from tests.support import positions
from tests.support.played import PlayedMatch

OPENING = "R12 G12 K12 | B9 B10 B11 | K5 K6 K7 | R6 R7 R8"  # 105
SMALLER = "R11 G11 K11 | G8 G9 G10 | B6 B7 B8 | R6 R7 R8"  # 102
LOOSE = "R1 R1 B1 B1 G3 G3 K3 K3"


@pytest.fixture
def people(db):
    return [Player.objects.create_user(f"oyuncu{seat}") for seat in range(5)]


@pytest.fixture
def played(people):
    return PlayedMatch(people[:4], positions.deal(f"{OPENING} | * B1 G3"))


def go_round(played, first="", by="player"):
    """Seat 0 plays `first`, if there is one. Otherwise a seat throws what it draws."""
    for seat in range(4):
        mover = by if seat == 0 else "player"
        if played.state.hand.board.turn.phase == "draw":
            played.play("draw", mover)
        played.play((seat == 0 and first) or f"discard {played.state.hand.racks[seat][-1]}", mover)


def counted(played, player, *names):
    tallies = watch(log.read_after(played.match.pk, 0), played.match.options.rules)
    return [tallies[player.pk].fields()[name] for name in names]


def test_a_hand_is_passed_up_at_the_second_chance_and_not_once_they_open(played, people):
    go_round(played)
    assert counted(played, people[0], "passed_up") == [[]]
    go_round(played)
    assert counted(played, people[0], "passed_up") == [[[1, 0]]]
    go_round(played, f"lay {OPENING}; discard B1")
    assert counted(played, people[0], "passed_up", "opened") == [[], 1]


@pytest.mark.parametrize(("raising", "passed_up"), [(False, [[1, 3]]), (True, [])])
def test_a_chance_must_beat_a_raised_bar(people, raising, passed_up):
    deal = positions.deal(f"{OPENING} G1", f"{SMALLER} {LOOSE} B13", stock="G1 K1 R2 R2 G2 G2")
    played = PlayedMatch(people[:4], deal, raising=raising)
    go_round(played, f"lay {OPENING}; discard G1")
    go_round(played)
    assert counted(played, people[1], "passed_up") == [passed_up]


@pytest.mark.parametrize("by", ["clock", "bot"])
def test_turns_that_were_played_for_them_count_for_nothing(played, people, by):
    go_round(played, "lay R6 R7 R8; collect; discard *", by)
    go_round(played, by=by)
    go_round(played)
    names = ("turns", "own_turns", "fouls", "collects", "passed_up", "discards")
    assert counted(played, people[0], *names) == [3, 1, 0, 0, [], 1]


def test_an_opening_that_is_collected_is_a_foul_and_a_chance(played, people):
    go_round(played, f"lay {OPENING}; collect; discard *")
    go_round(played)
    names = ("opened", "fouls", "collects", "passed_up")
    assert counted(played, people[0], *names) == [0, 2, 1, [[1, 2]]]


def test_a_substitute_answers_for_their_own_turns_alone(played, people):
    go_round(played, "discard *")
    services.leave_match(played.match, people[0])
    services.join_match(played.match, people[4], 0)
    go_round(played)
    assert counted(played, people[0], "own_turns", "fouls", "passed_up") == [1, 1, []]
    assert counted(played, people[4], "own_turns", "fouls", "passed_up") == [1, 0, []]


@pytest.mark.parametrize(
    ("turn", "taken"), [(f"take; lay {SMALLER}", 1), ("take; give_back; draw", 0), ("draw", 0)]
)
def test_a_discard_feeds_only_if_it_is_taken_and_used(people, turn, taken):
    deal = positions.deal("R11", f"{SMALLER.removeprefix('R11')} {LOOSE}")
    played = PlayedMatch(people[:4], deal).play(f"discard R11; {turn}; discard R1")
    names = ("neighbour_id", "discards", "taken")
    assert counted(played, people[0], *names) == [people[1].pk, 1, taken]
