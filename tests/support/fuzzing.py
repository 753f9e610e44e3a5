"""Hypothesis strategies for JSON that is nearly right."""

from hypothesis import strategies as st

from game.engine.actions import KINDS
from game.engine.tiles import FACES

tiles = st.sampled_from([*FACES, "F", "r5", "R0", "R14", ""])
json_values = st.recursive(
    st.none() | st.booleans() | st.integers() | st.floats() | st.text(max_size=8) | tiles,
    lambda inner: st.lists(inner, max_size=4) | st.dictionaries(st.text(max_size=4), inner),
    max_leaves=10,
)
groups = st.lists(st.lists(tiles, max_size=4), max_size=3)
actions = st.fixed_dictionaries(
    {"do": st.sampled_from(KINDS) | json_values},
    optional={
        "seat": st.integers(-1, 4) | json_values,
        "tile": tiles | json_values,
        "meld": st.integers(-2, 3) | json_values,
        "end": st.sampled_from(["low", "high"]) | json_values,
        "melds": groups | json_values,
        "pairs": groups | json_values,
    },
)
