"""What people mistype in a record is read as they meant it, or named."""

import json
from functools import partial

import pytest

from game.commands import referee, verify
from game.commands.advise import advise
from game.commands.referee import judge
from game.commands.solve import solve
from game.engine.deal import commitment_to, deal_from
from game.engine.record import RecordError, deal_json
from game.engine.rules import HOUSE_RULES
from tests.support.positions import deal

MELDS = [["R12", "G12", "K12"], ["B9", "B10", "B11"], ["K5", "K6", "K7"], ["R6", "R7", "R8"]]
DEAL = deal_json(deal(" ".join(tile for meld in MELDS for tile in meld) + " * R4 K13"))
BOTH = DEAL | {"rack": ["R1", "R2", "R3"]}
LAY = {"seat": 0, "do": "lay", "melds": MELDS}
COMMANDS = [judge, solve, partial(advise, level="beginner", seed=0)]


@pytest.mark.parametrize("command", COMMANDS, ids=["referee", "solve", "advise"])
@pytest.mark.parametrize(
    ("slip", "cause"),
    [
        *[({"rules": {"partner": on}}, 'mean "partners"') for on in (True, "true", 1, "Evet", 2)],
        *[({"rules": {"teams": on}}, "rule 'teams'") for on in (True, "TRUE", 1)],
        ({"rules": {"RAİSİNG": True}}, 'mean "raising"'),
        ({"rules": {"rules": {"raising": True}}}, "rule 'rules'"),
        ({"rules": {"partners": 1}}, "true or false"),
        *[({key: True}, '"partners" inside') for key in ("partners", "partner", "Eşli", "esli")],
        ({"raising": "true", "rules": {"raising": False}}, '"raising" inside'),
        ({"raising": False, "rules": {"raising": True}}, '"raising" inside'),
        *[({key: {"partners": True}}, 'named "rules"') for key in ("Rules", "rule", "options")],
        ({"rule": {"teams": True}}, 'named "rules"'),
        ({"house_rules": ["teams"]}, 'named "rules"'),
        ({"rules": {"lay_off_limits": True}}, 'mean "lay_off_limit"'),
        *[({"rules": {"lay_off_limit": on}}, "true or false") for on in (1, 2, "yes")],
        ({"rules": {"unaided": True}}, "rule 'unaided'"),
        ({"Lay_Off_Limit": True}, '"lay_off_limit" inside'),
        ({"house_rules": ["lay_off_limit"]}, 'named "rules"'),
        ({"options": {"lay_off_limit": True}}, 'named "rules"'),
    ],
)
def test_a_rule_that_would_be_passed_over_is_named(command, slip, cause):
    with pytest.raises(RecordError, match=cause):
        command(BOTH | slip)


@pytest.mark.parametrize("command", COMMANDS, ids=["referee", "solve", "advise"])
def test_keys_that_change_nothing_are_passed_over(command):
    rules = {"raising": True, "teams": False, "partner": 0, "note": "Friday", "hands": 3}
    extra = {"name": "partners", "expect": {"over": True}, "rated": True, "rating": 0, "hand": 1}
    extra |= {"raising": True, "partners": False, "partner": "Ali", "action": LAY, "rules": rules}
    assert command(BOTH | extra) == command(BOTH | {"rules": {"raising": True}})


@pytest.mark.parametrize(
    "extra",
    [
        {"partner": None},
        {"partner": 0},
        {"roles": {"a": True}},
        {"ruleset": {"version": 1}},
        {"actions": [], "expected": [LAY]},
        {"unaided": True, "options": {"unaided": True}},
        {"four_pairs": True, "facts": {"indicator_pair": True, "okey_swap_penalty": 1}},
        {"rules": {"partners": True, "lay_off_limit": None, "strict_from_hand": "no"}},
        {"rules": {"partners": True, "four_pairs_void": 0, "unaided": False, "opening_bonus": 50}},
    ],
)
def test_a_programs_own_keys_are_no_slips(extra):
    record = DEAL | {"rules": {"partners": True}}
    assert judge(record | extra) == judge(record)


def test_every_command_takes_the_house_rules():
    rules = {"rules": dict.fromkeys(HOUSE_RULES, True)}
    proof = {"commitment": commitment_to("0" * 64), "secret": "0" * 64, "nonces": [""] * 4}
    record = deal_json(deal_from("0" * 64, [""] * 4, 0)) | rules | {"proof": proof}
    assert verify.verify(record) == {"fair": True}
    assert judge(record | {"actions": [advise(record, "regular", 0)["action"]]})["refused"] == []
    rack = {"indicator": "K1", "rack": ["K1", "R5"]}
    assert (solve(rack)["pairs"], solve(rack | rules)["pairs"]) == ((("R5", "K1"),), ())


@pytest.mark.parametrize("key", ["action", "Actions", "moves"])
def test_actions_under_another_key_are_named(key):
    with pytest.raises(RecordError, match='mean "actions"'):
        judge(DEAL | {key: [LAY]})


@pytest.mark.parametrize("do", ["Discard", "DISCARD", "DİSCARD", "dıscard", "DİSCARD".lower()])
def test_do_is_read_in_any_case(do):
    assert judge(DEAL | {"actions": [{"seat": 0, "do": do, "tile": "k13"}]})["refused"] == []


@pytest.mark.parametrize(
    ("end", "codes"),
    [
        ({"end": "LOW"}, None),
        ({"end": "HİGH"}, ["does_not_fit"]),
        ({"end": "left"}, ["malformed", "does_not_fit"]),
        ({"End": "low"}, ["malformed", "does_not_fit"]),
    ],
)
def test_an_okey_goes_to_the_end_that_was_meant_or_is_refused(end, codes):
    lay_off = {"seat": 0, "do": "Lay_Off", "meld": 3}
    actions = [LAY, lay_off | {"tile": "K2"} | end, lay_off | {"tile": "R4"}]
    assert judge(DEAL | {"actions": actions}).get("codes") == codes


def test_advice_says_which_actions_it_passed_over():
    answer = advise(DEAL | {"actions": [{"seat": 0, "do": "throw"}]}, "beginner", 0)
    assert (answer["refused"], answer["codes"]) == ([0], ["malformed"])


def test_a_key_given_twice_is_named(tmp_path, capsys):
    line = json.dumps(DEAL | {"rules": {}}).replace("{", '{"rules": {"partners": true}, ', 1)
    (tmp_path / "hand").write_text(line)
    assert referee.main([str(tmp_path / "hand")]) == 1
    assert "line 1: 'rules' is given twice" in capsys.readouterr().out


@pytest.mark.parametrize("data", [b"", b"\r\n  \n", b"\xef\xbb\xbf", b"\xff\xfe"])
def test_verify_does_not_pass_an_empty_file(data, tmp_path, capsys):
    (tmp_path / "hand").write_bytes(data)
    assert verify.main([str(tmp_path / "hand")]) == 1
    assert "empty" in json.loads(capsys.readouterr().out)["error"]
