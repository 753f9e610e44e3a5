"""Turns made to be slow, each of which takes seconds without one of the search's bounds."""

import cProfile
from functools import reduce

import pytest

from game import bots
from game.engine.board import Opening
from game.engine.moves import move
from game.engine.solver import plan_turn
from tests.support.positions import tiles
from tests.support.small_positions import view_with

MOST_CALLS = 1_500_000
HARDEST = {
    "many ends to lay off on, and too little to open": (
        "K10",
        "R1 R7 R7 R11 R13 B3 B4 B4 B5 B5 G1 G2 G3 G4 G5 G7 G10 K5 K6 K7 * *",
        """B10 B11 B12 B13 | R8 R9 R10 | G6 G7 G8 G9 G10 | K6 K7 K8 K9 | G4 G5 G6 | R3 R4 R5 R6 |
        R9 R10 R11 R12 | B9 B10 B11 B12 B13 | R8 G8 K8 | B6 B7 B8 | B1 B2 B3 | G11 G12 G13 |
        B9 G9 K9 | B6 B7 B8 | K3 K4 K5 | R2 B2 K2""",
        "B3",
    ),
    "many ends to lay off on, and nearly a finish": (
        "G2",
        "K6 R4 R5 R5 R6 R7 R9 B4 B5 B5 B7 B12 B13 G2 * * G7 G8 K4 K5 K7 K8",
        """R13 B13 G13 K13 | G11 G12 G13 | B8 B9 B10 B11 | B6 B7 B8 B9 | R6 R7 R8 R9 | B1 B2 B3 |
        B10 B11 B12 | G9 G10 G11 | K9 K10 K11 | G4 G5 G6 | R1 R2 R3 | K9 K10 K11 K12 K13 |
        R10 R11 R12 | R10 R11 R12 | G5 G6 G7 | B2 B3 B4 | R1 R2 R3""",
        "K4",
    ),
    "thousands of openings before a swap": (
        "R10",
        "R12 * R13 B10 B10 B11 B11 B12 B13 G9 G10 G11 G12 G13 G13 K10 K11 K11 K12 K12 K13 K13",
        """G6 G7 G8 G9 | G1 G2 G3 G4 G5 G6 G7 G8 | B2 B3 B4 B5 B6 | R4 B4 G4 | K1 K2 K3 K4 |
        R12 * G12 | K10 R10 | B9 B9 | B8 B8 | B7 B7 | B1 B1""",
        "*",
    ),
}


def with_calls(function, *args):
    with cProfile.Profile() as profile:
        answer = function(*args)
    return answer, sum(entry.callcount for entry in profile.getstats())


@pytest.mark.parametrize("name", HARDEST)
def test_the_search_stays_short_and_finds_the_finish(name):
    indicator, rack, table, last = HARDEST[name]
    has_pairs = "B9 B9" in table
    others = (
        Opening("melds", 150 if has_pairs else 100),
        None,
        Opening("pairs", 5) if has_pairs else None,
    )
    rules = {"raising": True, "strict_from_hand": True}
    view = view_with(
        rack, table, indicator=indicator, others=others, taken=rack.split()[0], **rules
    )
    plan, calls = with_calls(plan_turn, view)
    assert reduce(move, plan.actions, view).rack == plan.kept == tiles(last, view.board.okey)
    assert calls < MOST_CALLS


def test_the_master_cuts_a_search_short_that_the_bounds_do_not():
    view = view_with(
        "R4 R5 R6 R7 R8 R8 B2 G4 * G6 G7 G7 G8 K1 K4 K5 K6 K6 K7 K7 K8 K8",
        """G10 G11 G12 G13 | B9 B10 B11 | G8 G9 G10 | B6 B7 B8 | G1 G2 G3 | R4 R5 R6 |
        R13 B13 G13 K13 | K10 K11 K12 K13 | K10 K11 K12 | R11 B11 G11 | G1 G2 G3 * F""",
        indicator="G4",
        others=(Opening("melds", 101),) * 3,
    )
    action, calls = with_calls(bots.choose, "master", view, 0)
    assert len(move(view, action).rack) < len(view.rack)
    assert calls < 2 * MOST_CALLS
