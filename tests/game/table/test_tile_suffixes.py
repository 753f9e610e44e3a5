"""Turkish suffixes on tiles' names, on the server and in the browser."""

import pytest
from django.utils import translation

from game.bots import Advice, Reason
from game.engine.actions import Action
from game.wording.hints import hint_sentence
from game.wording.tile_names import tile_sentence

FORMS = {
    "kırmızı 1": "Kırmızı 1'i, kırmızı 1'e, kırmızı 1'in",
    "mavi 2": "Mavi 2'yi, mavi 2'ye, mavi 2'nin",
    "yeşil 3": "Yeşil 3'ü, yeşil 3'e, yeşil 3'ün",
    "siyah 4": "Siyah 4'ü, siyah 4'e, siyah 4'ün",
    "mavi 5": "Mavi 5'i, mavi 5'e, mavi 5'in",
    "mavi 6": "Mavi 6'yı, mavi 6'ya, mavi 6'nın",
    "mavi 7": "Mavi 7'yi, mavi 7'ye, mavi 7'nin",
    "mavi 8": "Mavi 8'i, mavi 8'e, mavi 8'in",
    "mavi 9": "Mavi 9'u, mavi 9'a, mavi 9'un",
    "mavi 10": "Mavi 10'u, mavi 10'a, mavi 10'un",
    "mavi 11": "Mavi 11'i, mavi 11'e, mavi 11'in",
    "mavi 12": "Mavi 12'yi, mavi 12'ye, mavi 12'nin",
    "mavi 13": "Mavi 13'ü, mavi 13'e, mavi 13'ün",
    "okey": "Okeyi, okeye, okeyin",
    "sahte okey": "Sahte okeyi, sahte okeye, sahte okeyin",
}


def test_the_server_gives_each_tile_its_suffixes():
    message = "%(tile_i)s, %(tile_e)s, %(tile_in)s"
    assert {name: tile_sentence(message, {"tile": name}) for name in FORMS} == FORMS


def test_the_browser_gives_the_same(module):
    fill = "(m, [message, names]) => names.map((tile) => m.tileSentence(message, { tile }))"
    assert module("words.js", fill, ["{tile_i}, {tile_e}, {tile_in}", [*FORMS]]) == [
        *FORMS.values()
    ]
    assert module("words.js", fill, ["{tile_i} at.", ["okey (mavi 6)"]]) == ["Okeyi (mavi 6) at."]


def test_a_players_name_keeps_its_first_letter(module):
    values = {"name": "ismail", "tile": "mavi 6"}
    fill = "(m, values) => m.tileSentence('{name} {tile_i} attı.', values)"
    assert module("words.js", fill, values) == "ismail mavi 6'yı attı."
    assert tile_sentence("%(name)s %(tile_i)s attı.", values) == "ismail mavi 6'yı attı."


@pytest.mark.parametrize(
    ("language", "tile", "sentence"),
    [
        ("tr", "R7", "Kırmızı 7'yi at ve bit."),
        ("tr", "G5", "Okeyi at ve bit."),
        ("tr", "F", "Sahte okeyi at ve bit."),
        ("en", "R7", "Discard the red 7 to finish the hand."),
    ],
)
def test_a_hint_names_its_tile_as_a_player_would(language, tile, sentence):
    advice = Advice(Action("discard", tile=tile), Reason.DISCARD_LAST, tile=tile, okey="G5")
    with translation.override(language):
        assert hint_sentence(advice) == sentence
