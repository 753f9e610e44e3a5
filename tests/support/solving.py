from game.engine.melds import read_meld
from game.engine.solver import best_melds
from game.engine.tiles import okey_for, without


def checked_value(rack, indicator):
    """The solver's value, once the engine has read its melds at that value."""
    value, melds = best_melds(rack, indicator)
    without(rack, sum(melds, ()))
    assert sum(read_meld(meld, okey_for(indicator)).value for meld in melds) == value
    return value
