"""Whatever is packed comes back as it was."""

import gzip
import json
import sqlite3
from contextlib import closing
from hashlib import sha256
from itertools import groupby
from pathlib import Path

import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

from game.engine.deal import deal_from
from game.packed_format import codec
from game.packed_format.codec import Row
from tests.released.kept import HERE

SECRET, NONCE = "5e" * 32, "0a" * 16
# What is cut out, what nearly is, and the marks that stand for it.
TEXTS = ["R1", "K13", "K14", "R01", "F", 'a"R1', "%s", "%", "\t\n\x85", "§¤®©¹²«1»", "\ud800", ""]
TEXTS += [SECRET, NONCE, NONCE.upper(), NONCE[1:], sha256(SECRET.encode()).hexdigest()]
TEXTS += [":1798800739.1234567}", ":1798800739.50,", "stock", "proof", "move"]

texts = st.sampled_from(TEXTS) | st.text(max_size=4)
numbers = st.integers() | st.floats(allow_nan=False, allow_infinity=False) | st.floats(1e9, 1e10)
values = st.recursive(
    st.none() | st.booleans() | numbers | texts,
    lambda inner: st.lists(inner, max_size=4) | st.dictionaries(texts, inner, max_size=4),
    max_leaves=12,
)


def rows_of(*entries):
    return [Row(n, kind, codec.compact(data)) for n, (kind, data) in enumerate(entries, start=1)]


def deal(starter=2, **changes):
    nonces = [NONCE, "", "c0ffee", ""]
    proof = {"secret": SECRET, "nonces": nonces}
    return "deal", deal_from(SECRET, nonces, starter)._asdict() | {"proof": proof} | changes


@settings(max_examples=150, derandomize=True, deadline=None, database=None)
@given(st.lists(st.tuples(texts, values), min_size=1, max_size=5))
def test_any_kind_with_any_json_comes_back(entries):
    rows = rows_of(*entries)
    assert codec.unpack(codec.pack(rows)) == rows


def test_times_come_back_to_the_last_bit_whichever_way_they_step():
    times = [1798800739.7078958, 1798800739.707896, 1798800739.0, 1e9 + 0.1, 9999999999.999998, 5.5]
    rows = rows_of(*(("move", {"at": at}) for at in times * 2))
    assert codec.unpack(codec.pack(rows)) == rows


@pytest.mark.parametrize("starter", range(4))
def test_tiles_that_follow_from_the_proof_take_no_room(starter):
    fair, rigged = rows_of(deal(starter)), rows_of(deal(starter, proof=None))
    assert (codec.unpack(codec.pack(fair)), codec.unpack(codec.pack(rigged))) == (fair, rigged)
    # The secret and the nonce are 48 bytes, and 105 tiles are 79.
    assert len(codec.pack(fair)) < len(codec.pack(rigged)) - 15


@pytest.mark.parametrize(
    "changes",
    [
        {"stock": ["R1"]},
        {"racks": []},
        {"proof": {"secret": "other", "nonces": []}},
        {"proof": {"secret": "\ud800", "nonces": "ab"}},
        {"proof": {"secret": 1, "nonces": [2]}},
        {"wager": {"stock": "K1"}, "v": 9},
    ],
)
def test_a_deal_of_another_shape_comes_back(changes):
    rows = rows_of(deal(**changes))
    assert codec.unpack(codec.pack(rows)) == rows


@pytest.mark.parametrize(
    "file",
    sorted(HERE.glob("0.[1-6].0/*.sqlite3.gz")),
    ids=lambda file: f"{file.parent.name}-{file.name}",
)
def test_every_released_log_comes_back(file):
    image = bytearray(gzip.decompress(file.read_bytes()))
    image[18:20] = b"\1\1"  # A database in memory cannot be in WAL mode.
    with closing(sqlite3.connect(":memory:")) as database:
        database.deserialize(image)
        found = database.execute("SELECT match_id, kind, data FROM game_logentry ORDER BY 1, seq")
        logs = [[row[1:] for row in own] for _, own in groupby(found, lambda row: row[0])]
    assert logs
    for log in logs:
        rows = rows_of(*((kind, json.loads(data)) for kind, data in log))
        assert codec.unpack(codec.pack(rows)) == rows


def test_an_outline_has_blanks_for_what_was_cut_out():
    end = {"at": 1798800739.5, "scores": [1, -101], "okey": "R1", "proof": [SECRET, SECRET]}
    packed = codec.pack(rows_of(deal(), ("ends", {}), ("end", end)))
    blank = {"at": 0, "scores": [1, -101], "okey": "", "proof": ["", ""]}
    assert codec.outline(packed, ["end"]) == [Row(3, "end", codec.compact(blank))]
    assert json.loads(codec.outline(packed, ["deal"])[0].data)["racks"] == []


def test_any_damaged_byte_and_any_cut_is_noticed():
    packed = codec.pack(rows_of(deal(), ("move", {"at": 1798800739.5})))
    for at in range(len(packed)):
        for spoiled in (packed[:at], packed[:at] + bytes([packed[at] ^ 3]) + packed[at + 1 :]):
            with pytest.raises(ValueError, match="not a packed log"):
                codec.unpack(spoiled)


def test_the_dictionary_is_the_one_that_stored_logs_were_packed_with():
    text = Path(codec.__file__).with_name("dictionary.txt").read_text("utf-8")
    assert sha256(text.encode()).hexdigest()[:16] == "f94bc20ffb38727a"
