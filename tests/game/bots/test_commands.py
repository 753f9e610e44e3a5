import json

from game.bots import LEVELS
from game.commands import advise, solve
from game.engine.record import deal_json, read_record, replay
from tests.support.positions import seeded_deal


def answers(command, inputs, tmp_path, capsys, *arguments):
    file = tmp_path / "input.jsonl"
    file.write_text("\n".join(map(json.dumps, inputs)))
    status = command.main([*arguments, str(file)])
    return status, [json.loads(line) for line in capsys.readouterr().out.splitlines()]


def test_solve_answers_each_rack_and_names_what_is_wrong(tmp_path, capsys):
    racks = [
        ["R12", "R13", "K2", "B4", "B4"],
        ["R5", "R5", "R5"],
        ["K1", "K1"],
        [f"{colour}{number}" for colour in "RB" for number in range(1, 14)][:23],
        ["R14"],
    ]
    inputs = [{"indicator": "K1", "rack": rack} for rack in racks]
    status, (solved, *errors) = answers(solve, inputs, tmp_path, capsys)
    assert status == 1
    assert solved == {
        "value": 36,
        "melds": [["K2", "R12", "R13"]],
        "pairs": [["B4", "B4"], ["R13", "K2"]],
    }
    causes = ("line 2: 3 copies of R5", "3 copies of K1", "23 tiles", "'R14'")
    for answer, cause in zip(errors, causes, strict=True):
        assert cause in answer["error"]


def test_advice_plays_a_record_to_its_end_and_is_then_an_error(tmp_path, capsys):
    record = {**deal_json(seeded_deal(1)), "actions": []}
    while not replay(read_record(record))[0].is_over:
        record["actions"].append(advise.advise(record, "regular", 0)["action"])
        assert replay(read_record(record))[1] == []
    status, [answer] = answers(advise, [record], tmp_path, capsys, "--level", "expert")
    assert (status, answer) == (1, {"error": "line 1: the hand is over, so it is nobody's turn"})


def test_advice_does_not_depend_on_hidden_tiles_or_the_order_of_a_rack():
    for seed in range(0, 24, 4):
        record = deal_json(seeded_deal(seed))
        own, *others = record["racks"]
        hidden = [*record["stock"], *others[0], *others[1], *others[2]]
        racks = [own[::-1], hidden[:21], hidden[21:42], hidden[42:63]]
        changed = record | {"racks": racks, "stock": hidden[63:]}
        for level in LEVELS:
            assert advise.advise(record, level, seed) == advise.advise(changed, level, seed)
