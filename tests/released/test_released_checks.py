"""The checks pass what was added, and name what was removed or changed."""

import copy
import enum
from typing import NamedTuple

import pytest

from tests.released import commands, names, operations, refusals, registered, routes, shapes, shown
from tests.released.kept import HERE, apart, differences, read
from tests.released.signatures import signature_faults


def assert_only(faults, words):
    """No `words` means no fault."""
    faults = list(faults)
    assert any(words in fault for fault in faults) if words else not faults, faults


@pytest.mark.parametrize(
    ("old", "new", "words"),
    [
        ("(a, b=)", "(a, b=, c=, *, d=)", None),
        ("(a, *, b)", "(a=, b=)", None),
        ("(a, /)", "(z, /)", None),
        ("(a, b)", "(b, a)", "`a` as argument 1"),
        ("(a, b)", "(a, *, b)", "`b` as argument 2"),
        ("(a)", "(a, /)", "keyword `a`"),
        ("(a, b=)", "(a, b)", "requires `b`"),
        ("(a)", "(a, *, b)", "requires `b`"),
        ("(a, **more)", "(a)", "`**`"),
        ("(a, *rest)", "(a, b=, *rest)", "gives `b`"),
        ("async (a)", "(a)", "no longer async"),
    ],
)
def test_signatures(old, new, words):
    assert_only(signature_faults(old, new), words)


class Pair(NamedTuple):
    left: int
    right: int = 0


class Colour(enum.Enum):
    RED = "R"


class Base:
    def __init__(self):
        self.stored = 1

    def method(self, a): ...


class Heir(Base):
    @property
    def worked_out(self): ...


@pytest.mark.parametrize(
    ("path", "fact", "words"),
    [
        ("Heir", {"takes": "()", "has": ["stored", "worked_out"]}, None),
        ("Heir.method", {"takes": "(a)"}, None),
        ("Pair", {"takes": "(left)", "fields": ["left"]}, None),
        ("Missing", {}, "Missing is gone"),
        ("Heir", {"has": ["lost"]}, "has lost `lost`"),
        ("Heir", {"keywords": ["stored"]}, "keyword `stored`"),
        ("Heir.method", {"takes": "(a, b)"}, "Heir.method no longer takes `b`"),
        ("Pair", {"fields": ["right", "left"]}, "had the fields"),
        ("Colour", {"members": {"RED": "red"}}, "member RED"),
    ],
)
def test_names(path, fact, words):
    assert_only(names.faults({f"{__name__}:{path}": fact}), words)


def test_loading_django_is_noticed():
    paths = ["ratings.points", "game.models"]
    assert apart(names.first_to_load_django, paths) == "game.models"


def test_routes():
    assert_only(routes.faults({"/api/lost/": {}}), "/api/lost/ no longer resolves")
    assert_only(routes.faults({"/ws/lost/": {}}), "/ws/lost/ no longer resolves")
    assert_only(routes.faults({"/rules/": {"name": "lost", "arguments": {}}}), "lost with")


@pytest.mark.parametrize(
    ("field", "change", "words"),
    [
        ("takes > hands", {"enum": [1, 3, 5, 7, 9, 11], "required": False}, None),
        ("takes > club", {"type": "string"}, None),
        ("takes > club", {"required": True}, "club is new, and required"),
        ("takes > hands", {"enum": [3, 5]}, "hands: `enum`"),
        ("takes > turn_seconds", {"minimum": 20}, "`minimum` was 15"),
        ("takes > turn_seconds", {"default": 30}, "`default` was 45"),
        ("takes > private", None, "private is gone"),
        ("answers 201 > id", {"type": "integer"}, "id: `type`"),
        ("answers 201 > seat", None, "seat is gone"),
    ],
)
def test_operations(field, change, words):
    old, key = read(HERE / "0.1.0" / "operations.json"), f"POST /api/tables/ > {field}"
    new = dict(old)
    was = new.pop(key, {})
    assert_only(operations.faults(old, new | ({key: was | change} if change else {})), words)


def test_refusals():
    assert_only(refusals.faults({"game lost": {"details": []}}), "'lost' is missing")
    assert_only(refusals.faults({"game malformed": {"details": []}}), "'field' is missing")
    assert_only(refusals.faults({"lobby removed": {"details": [], "status": 409}}), "status 409")


@pytest.mark.parametrize(
    ("messages", "words"),
    [
        ([{"seats": [{"name": "a", "guest": True}], "club": None}], None),
        ([{"seats": [{}]}], "seats > [] > name is gone"),
        ([{"seats": [{"name": 1}]}], "was string, and is number"),
        ([{"seats": [{"name": "a"}]}, {}], "is absent or array"),
        ([], "table is gone"),
    ],
)
def test_messages(messages, words):
    old = shapes.shapes_of([("table", {"seats": [{"name": "a"}]})])
    assert_only(shapes.faults(old, shapes.shapes_of(("table", m) for m in messages)), words)


def test_flags():
    old = read(HERE / "0.1.0" / "flags.json")
    new = copy.deepcopy(old)
    new["advise --level"]["choices"].append("master")
    assert_only(commands.flag_faults(old, new), None)
    new["advise --level"]["choices"].remove("expert")
    new["serve --port"]["default"] = 80
    new["solve --level"] = new.pop("advise --seed") | {"required": True}
    for words in ("--level now takes only", "was 8000", "--seed is gone", "new, and required"):
        assert_only(commands.flag_faults(old, new), words)


def test_tasks_and_migrations():
    old = {"task a": "(b)", "migration c": "1f"}
    assert_only(registered.faults(old, old | {"task a": "(b, c)"}), "task a now requires `c`")
    assert_only(registered.faults(old, old | {"migration c": "2e"}), "migration c was")


def test_stored_values():
    assert_only(differences({"a": [{"b": 1}]}, {"a": [{"b": 1, "c": 2}]}), None)
    assert_only(differences({"a": [{"b": 1}]}, {"a": [{"b": True}]}), "a[0] > b was 1")
    assert_only(shown.faults({"page /": "1 Ali +3"}, {"page /": "1 Ali 1003 +3"}), None)
    assert_only(shown.faults({"page /": "1 Ali +3"}, {"page /": "2 Ali +3"}), "page / showed")


def test_a_frame_that_changes_what_it_did_not():
    old = {"hand": [{"changes": {"stock": 20}}, {"changes": {}}]}
    new = {"hand": [{"changes": {"stock": 20}}, {"changes": {"stock": 19}}]}
    assert_only(shown.frame_faults(old, new), "stock was 20, and is 19")
