"""The page shows its own moves before the server answers, and must show what the engine will."""

from collections import Counter

import pytest

from tests.support.predictions import compare
from tests.support.random_play import random_hand

SEEDS = range(30)


@pytest.fixture
def page(server, open_page):
    return open_page(f"{server.url}/top10/")


def test_random_hands_are_predicted_as_the_engine_plays_them(page):
    checked = Counter()
    for seed in SEEDS:
        kinds, wrong = compare(page, random_hand(seed))
        assert wrong == [], seed
        checked += kinds
    assert len(checked) == 11, "ten kinds of action, and refused groups"


@pytest.mark.parametrize(
    ("module", "right", "spoilt", "complaint"),
    [
        ("play/predict.js", "view.stock - 1", "view.stock - 2", "stock is shown"),
        ("play/predict.js", "\nlay,\n", "\nlay: () => null,\n", "rack is shown"),
        ("rack/reading.js", "tiles[0] === tiles[1]", "true", "groups_read is shown"),
    ],
)
def test_a_wrong_prediction_is_found(page, module, right, spoilt, complaint):
    def spoil(route):
        response = route.fetch()
        route.fulfill(response=response, body=response.text().replace(right, spoilt))

    page.route(f"**/{module}", spoil)
    wrong = (line for seed in SEEDS for line in compare(page, random_hand(seed))[1])
    assert any(complaint in line for line in wrong)


def test_collecting_behind_unanswered_moves_returns_all_their_tiles(module):
    rack = ["R1", "R2", "R3", "G1", "G2", "G3", "B9"]
    view = {"turn": 0, "phase": "play", "legal": ["lay"], "okey": "K2", "rack": rack}
    view |= {"melds": [], "laid": {"melds": 0, "pairs": 0}}
    play = """(m, view) => {
        const session = new m.Session({});
        session.takeSnapshot({ seq: 0, seat: 0, view });
        const lay = (...tiles) => ({ do: "lay", melds: [tiles] });
        return [lay("R1", "R2", "R3"), lay("G1", "G2", "G3"), { do: "collect" }].map(
            (action) => session.queue(action) && session.view.rack);
    }"""
    assert module("play/session.js", play, view) == [rack[3:], ["B9"], rack]
