"""The second database's matches under house rules: one with a void hand, and one with a charge."""

from tests.released.plain import play
from tests.support import positions
from tests.support.accounts import new_account
from tests.support.matches import stage_match
from tests.support.table_positions import fullest

CAST = {
    "void_hand": ("Arda", "Buse", "Can", "Derya"),
    "charged": ("Ece", "Fırat", "Gizem", "Halil"),
}
RUNS = "R10 R11 R12 R13 | B10 B11 B12 B13 | G7 G8 G9"
CHARGE = {"seat": 0, "rule": "taken_tile_penalty", "amount": 90, "by": 1, "tile": "G9"}


def make(server):
    """Returns its people by name, and its tables."""
    people = {name: new_account(server, name) for names in CAST.values() for name in names}
    voiders, charged = ([people[name] for name in names] for names in CAST.values())
    single = {"hands": 1, "four_pairs_void": True, "unaided": True}
    void_hand = stage_match(server, voiders, *fullest(pair_seats=4), **single)
    play(voiders, void_hand)

    deal = positions.deal("G9", f"{RUNS.removesuffix(' G9')} K5")
    script = f"discard G9; take; lay {RUNS}; discard K5"
    code = stage_match(server, charged, deal, script, hands=1, taken_tile_penalty=True)
    play(charged, code)
    return people, {"void_hand": void_hand, "charged": code}
