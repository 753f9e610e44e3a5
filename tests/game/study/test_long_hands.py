"""Hands that were stored with thousands of lays and collects in one turn."""

import json
import re
from unittest import mock

from game import bots
from game.commands.advise import advise
from game.commands.referee import judge as referee
from game.engine.record import read_record
from game.match.messages import snapshot
from game.models import Match
from game.storage.loading import load
from game.study import findings, tape
from game.study.frames import frames_of
from tests.support.played import play_long_hand

PAIRS = 7300


def test_all_that_reads_such_a_hand_stays_small(visitor, db):
    code = play_long_hand(PAIRS)
    with mock.patch.object(tape, "each_frame", wraps=tape.each_frame) as worked_out:
        pages = [visitor.get(f"/matches/{code}/hands/1/?move={n}") for n in (0, 2 * PAIRS)]
    assert [page.status_code for page in pages] == [200, 200]
    assert len(pages[0].content) < 2_500_000
    assert worked_out.call_count == 1

    (record,) = visitor.get(f"/api/matches/{code}/hands/").json()
    assert referee(record)["scores"] == record["scores"]
    assert str(record["scores"][0]) in visitor.get(f"/matches/{code}/").text
    assert advise(record | {"actions": record["actions"][: 2 * PAIRS]}, "expert", 0)["action"]
    view = snapshot(load(Match.objects.get()), None, None, 0)["view"]
    assert (len(view["fouls"][0]), view["foul_counts"][0]) == (256, PAIRS)

    first_turn = findings.turns_of(read_record(record), 0)[0]
    with mock.patch.object(bots, "choose", wraps=bots.choose) as asked:
        (finding,) = findings.judge(first_turn)
    assert (finding["kind"], finding["times"]) == ("collect", PAIRS)
    assert asked.call_count < 20


def test_the_packed_frames_are_the_plain_ones(db):
    match = Match.objects.get(code=play_long_hand(250))
    plain, script, moves = tape.tape_of(match, 1)
    packed, values = json.loads(re.search(">(.*)<", script)[1]), []
    for part in packed["parts"]:
        if isinstance(part, dict):
            part = {name: values[place] for name, place in part.items()}
        values.append([values[place] for place in part] if isinstance(part, list) else part)
    frames = json.loads(json.dumps(plain)) + [values[place] for place in packed["frames"]]
    assert frames == json.loads(json.dumps(frames_of(match, 1)))
    assert len(frames) == moves + 1
    assert max(len(frame["changes"].get("fouls", [[]])[0]) for frame in frames) == 8
