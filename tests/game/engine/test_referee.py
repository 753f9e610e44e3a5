"""`mini101 referee`, and the pipe that all the record commands share."""

import json
import subprocess
import sys

import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

from game.commands.referee import judge
from game.commands.verify import verify
from game.engine.record import RecordError, deal_json
from tests.support.fuzzing import actions, json_values
from tests.support.positions import deal
from tests.support.server import ROOT

COMMAND = [sys.executable, ROOT / "manage.py", "referee"]
RECORD = deal_json(deal("K13")) | {
    "actions": [{"seat": 0, "do": "draw"}, {"seat": 0, "do": "discard", "tile": "K13"}]
}
LINE = json.dumps(RECORD)
ANSWER = {"refused": [0], "over": False, "scores": None, "codes": ["already_drawn"]}


def referee(data, *arguments):
    done = subprocess.run([*COMMAND, *arguments], input=data, capture_output=True)
    assert not done.stderr
    return done.returncode, [json.loads(line) for line in done.stdout.splitlines()]


@pytest.mark.parametrize(
    "data",
    [
        f"{LINE}\n{LINE}".encode(),
        f"{LINE}\r\n\r\n  \r\n{LINE}\r\n".encode("utf-8-sig"),
        f"{LINE}\r\n{LINE}\r\n".encode("utf-16"),
        f"{LINE}\n".encode("utf-8-sig") * 2,
        f"{LINE}\n{LINE}\n".lower().encode(),
    ],
    ids=["clean", "bom-crlf-blank", "utf-16", "joined", "lower-case"],
)
def test_files_are_read_as_people_save_them(data, tmp_path):
    (tmp_path / "hands.jsonl").write_bytes(data)
    assert referee(data) == referee(b"", tmp_path / "hands.jsonl") == (0, [ANSWER, ANSWER])


def test_a_bad_line_is_named_and_the_rest_are_judged():
    lines = [b"{oops", b"", b"\xff\x00", b"[" * 100_000, b"9" * 5000, LINE.encode()]
    status, answers = referee(b"\n".join(lines))
    assert (status, answers[-1]) == (1, ANSWER)
    assert [answer["error"][:7] for answer in answers[:-1]] == [f"line {n}:" for n in (1, 3, 4, 5)]


def test_a_missing_file_is_named():
    assert referee(b"", "no.jsonl") == (
        1,
        [{"error": "cannot read no.jsonl: No such file or directory"}],
    )


def test_it_answers_each_line_before_the_next_arrives():
    with subprocess.Popen(COMMAND, stdin=subprocess.PIPE, stdout=subprocess.PIPE) as pipe:
        for _ in range(2):
            pipe.stdin.write(f"{LINE}\n".encode())
            pipe.stdin.flush()
            assert json.loads(pipe.stdout.readline()) == ANSWER


@pytest.mark.parametrize(
    ("change", "cause"),
    [
        ({"indicator": "F"}, "a fake cannot be the indicator"),
        ({"indicator": "Z9"}, "'Z9', which is not a tile"),
        ({"indicator": "R1"}, "3 copies of R1"),
        ({"starter": 4}, '"starter"'),
        ({"starter": 1}, "rack 0 has 22 tiles, not 21"),
        ({"stock": RECORD["stock"][:-1]}, "105 tiles, not 106: no K2"),
        ({"racks": RECORD["racks"][:3]}, "four racks"),
        ({"rules": {"partners": "yes"}}, '"partners" must be true or false'),
        ({"actions": {}}, '"actions" must be a list'),
    ],
)
def test_a_bad_record_names_its_cause(change, cause):
    with pytest.raises(RecordError, match=cause):
        judge(RECORD | change)


def test_a_malformed_action_is_refused_like_an_illegal_one():
    malformed = [
        None,
        {"do": "discard", "tile": "K13"},
        {"seat": False, "do": "discard", "tile": "K13"},
        {"seat": 0, "do": ["discard"]},
        {"seat": 0, "do": "lay", "melds": []},
    ]
    assert judge(RECORD | {"actions": malformed})["refused"] == [0, 1, 2, 3, 4]


@settings(max_examples=200, derandomize=True, deadline=None, database=None)
@given(st.lists(actions | json_values, max_size=6))
def test_no_action_is_an_error(anything):
    assert set(judge(RECORD | {"actions": anything})["refused"]) <= set(range(len(anything)))


@settings(max_examples=300, derandomize=True, deadline=None, database=None)
@given(st.sampled_from([*RECORD, "rules", "proof"]), json_values, st.sampled_from([judge, verify]))
def test_any_field_gets_an_answer_or_a_record_error(name, value, command):
    try:
        answer = command(RECORD | {name: value})
    except RecordError as error:
        answer = {"error": str(error)}
    assert answer.get("error") or "over" in answer
