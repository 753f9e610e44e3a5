"""The browser and the templates sum a table's rules up in the same words."""

import pytest
from django.utils import translation

from game.match.options import DEFAULTS
from game.match.presets import PRESETS
from game.wording import rule_words

CAFE = " ".join(PRESETS["cafe"].switched_on)


@pytest.mark.parametrize(
    ("names", "tags"),
    [
        ("partners", []),
        ("raising", ["Katlamalı"]),
        ("unaided", ["Yardımsız"]),
        (f"raising {CAFE}", ["Katlamalı", "Kahve usulü"]),
        (f"unaided {CAFE}", ["Yardımsız · Kahve usulü"]),
        ("lay_off_limit wait_to_lay_off", ["2 masa kuralı"]),
    ],
)
def test_a_summary_names_a_preset_or_a_rule_or_counts(module, names, tags):
    chosen = DEFAULTS | dict.fromkeys(names.split(), True)
    with translation.override("tr"):
        assert rule_words.tags(chosen) == tags
    assert module("rule-labels.js", "(m, table) => m.ruleTags(table)", chosen) == tags
    listed = module("rule-labels.js", "(m, table) => m.rulesOn(table)", chosen)
    assert {rule["name"] for rule in listed if rule["hint"]} == set(names.split()) - {"partners"}
