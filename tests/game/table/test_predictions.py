"""The page shows its own moves before the server answers, and must show what the engine will."""

from collections import Counter

import pytest

from tests.support.predictions import compare
from tests.support.random_play import random_hand, random_house_hand

SEEDS = range(30)


@pytest.fixture
def page(server, open_page):
    return open_page(f"{server.url}/top10/")


@pytest.mark.parametrize("hand_of", [random_hand, random_house_hand])
def test_random_hands_are_predicted_as_the_engine_plays_them(page, hand_of):
    checked = Counter()
    for seed in SEEDS[: 30 if hand_of is random_hand else 15]:
        kinds, wrong = compare(page, hand_of(seed))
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


def test_lay_offs_behind_an_unanswered_one_are_read_off_the_meld(module):
    """İşle shows a whole chain at once. An end that the server has closed stays closed."""
    run = {"kind": "run", "tiles": ["R5", "R6", "R7"], "number": 5, "closed": ["low"]}
    run |= {"lay_offs": {"R8": "high"}, "ends": ["high"], "swaps": {}}
    view = {"okey": "K2", "rack": ["R8", "R9", "R4", "B10", "K2", "G1"], "melds": [run]}
    play = """(m, view) => view.rack.slice(0, -1).reduce(
        (shown, tile) => m.predict(shown, { do: "lay_off", tile, meld: 0 }, []), view)"""
    shown = module("play/predict.js", play, view)
    assert shown["melds"][0]["tiles"] == ["R5", "R6", "R7", "R8", "R9", "K2"]
    assert shown["rack"] == ["R4", "B10", "G1"]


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
