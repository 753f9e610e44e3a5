"""Keys of a record that would be passed over, although their writer meant them to count.

Any other key may be added to a record, such as a name or an expected answer.
"""

from collections.abc import Iterable, Iterator, Mapping
from difflib import get_close_matches
from typing import Any

from game.engine.actions import folded
from game.engine.rules import HOUSE_RULES, Rules

_BOOK_OPTIONS = tuple(name for name in Rules._fields if name not in HOUSE_RULES)
_TURKISH_NAMES = {"eşli": "partners", "esli": "partners", "katlamali": "raising"}
_ON = ("true", "1", "1.0", "yes", "on", "evet", "açik")  # as folded
_OFF = ("false", "0", "0.0", "no", "off", "hayir", "kapali", "none", "")


def says_off(value: object) -> bool:
    return _says(value, _OFF)


def unknown_rules(written: Mapping[str, object]) -> Iterator[str]:
    """A complaint for each name in `rules` that is no rule, and seems to be switched on."""
    for name, value in written.items():
        if name not in Rules._fields:
            meant = _rule_meant(name, Rules._fields)
            is_wrapper = isinstance(value, Mapping) and any(map(_is_switch_on, value.values()))
            if _says(value, _ON) or is_wrapper or (_surely_meant(name) and not says_off(value)):
                guess = f'; did you mean "{meant}"?' if meant else ""
                yield f"this version does not know the rule {name!r:.40}{guess}"


def misplaced_rules(record: Mapping[str, object], rules: Rules) -> Iterator[str]:
    """A complaint for each rule that stands outside `rules`, and differs from what is there."""
    for key, value in record.items():
        if rule := _contradicted(key, value, rules):
            yield f'{key!r:.40} is not read here; write "{rule}" inside "rules"'
        elif key != "rules" and _holds_rules(key, value, rules, "rules" in record):
            yield f'{key!r:.40} is not read; write the rules as an object named "rules"'


def misplaced_actions(record: Mapping[str, object]) -> Iterator[str]:
    """For a record without actions: a complaint for each other key that seems to hold them."""
    for key, value in record.items():
        if isinstance(value, list) and value:
            is_action = (
                "actions" not in record and isinstance(value[0], Mapping) and "do" in value[0]
            )
            if is_action or _nearest(key, ["actions"]):
                yield f'{key!r:.40} is not read; did you mean "actions"?'


def _holds_rules(key: str, value: Any, rules: Rules, has_rules: bool) -> bool:
    """A key that is only like "rules", such as "roles", is no slip beside the real one."""
    is_named_so = bool(_nearest(key, ["house_rules", "kurallar", *["rules"] * (not has_rules)]))
    if is_named_so and isinstance(value, list):
        value = dict.fromkeys(map(str, value), True)
    if not isinstance(value, Mapping):
        return False
    is_unknown = is_named_so and any(unknown_rules(value))
    return is_unknown or any(_contradicted(*item, rules) for item in value.items())


def _contradicted(name: str, value: object, rules: Rules) -> str | None:
    # Under another name, 0 and null may well be a "partner" seat and nobody, or a charge's count.
    is_switch = _says(value, _ON + _OFF) if name in _BOOK_OPTIONS else _is_switch_on(value)
    rule = _surely_meant(name) if is_switch else None
    return rule if rule and _says(value, _ON) != getattr(rules, rule) else None


def _surely_meant(name: str) -> str | None:
    """What is only like a house rule, such as "four_pairs", may well be a fact about the hand."""
    return folded(name) if folded(name) in HOUSE_RULES else _rule_meant(name, _BOOK_OPTIONS)


def _rule_meant(name: str, among: Iterable[str]) -> str | None:
    nearest = _nearest(name, [*among, *_TURKISH_NAMES])
    return nearest and _TURKISH_NAMES.get(nearest, nearest)


def _nearest(name: str, names: Iterable[str]) -> str | None:
    return next(iter(get_close_matches(folded(name), names, n=1, cutoff=0.8)), None)


def _is_switch_on(value: object) -> bool:
    """Where no rule's name says that it is a switch, 1 is just a number."""
    return isinstance(value, bool | str) and _says(value, _ON)


def _says(value: object, words: tuple[str, ...]) -> bool:
    return not isinstance(value, list | Mapping) and folded(str(value)) in words
