import re

import msgspec
import orjson
import pytest

from game.engine.rules import edition_now
from game.match import entries
from game.match.upgrades import UPGRADES, FromNewerRelease, entry_from
from tests.support.paper_match import PaperMatch
from tests.support.server import ROOT


def stored(entry):
    return orjson.loads(orjson.dumps(entry.data))


@pytest.fixture(scope="module")
def log():
    match = PaperMatch(people=2, hands=1)
    match.disconnect(2)
    match.wait(10_000, attentive=[1])
    assert match.state.outcome
    return match.log


def test_an_entry_is_read_back_as_it_was_written(log):
    assert len({entry.kind for entry in log}) >= 9
    for entry in log:
        assert entry_from(entry.kind, stored(entry)) == entry


def test_a_deal_of_the_first_version_gets_the_numbers_of_its_day(log, monkeypatch):
    first = stored(log[2])
    del first["v"], first["numbers"]
    monkeypatch.setattr("game.engine.rules.FOUL", 50)
    numbers = entry_from("deal", first).numbers
    assert (numbers["foul"], edition_now().foul) == (101, 50)
    assert {"version", *numbers} == set(edition_now()._fields)


def test_every_older_version_has_its_step():
    kinds = entries.KINDS.items()
    assert set(UPGRADES) == {(kind, v) for kind, shape in kinds for v in range(1, shape.version)}


def test_an_added_field_is_passed_over_and_a_newer_shape_is_not_guessed_at():
    assert entry_from("ready", {"seat": 1, "mood": "glad"}) == entries.Ready(1)
    for kind, data in (("ready", {"seat": 1, "v": 2}), ("wager", {})):
        with pytest.raises(FromNewerRelease):
            entry_from(kind, data)
    with pytest.raises(msgspec.ValidationError):
        entry_from("ready", {"seat": "1"})


def test_the_docs_name_every_field():
    rows = re.findall(r"^\| `(\w+)` \| (.*?) \|", (ROOT / "docs/log.md").read_text(), re.M)
    documented = {kind: set(re.findall(r"`(\w+)`", fields)) for kind, fields in rows}
    read_in = {"name", "is_guest", "is_staff"}
    for kind, shape in entries.KINDS.items():
        assert documented[kind] == set(shape.__struct_fields__) - read_in, kind
