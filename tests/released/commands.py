"""The commands' flags, and the shape and exit status of the record commands' answers."""

import argparse
import json
import subprocess
import sys
from contextlib import suppress
from unittest import mock

from tests.released.kept import ROOT, apart
from tests.released.shapes import shapes_of

NAMES = ("referee", "solve", "advise", "verify", "serve", "backup", "import_embedded")


def record_flags():
    return apart(flags_of, NAMES)


def flags_of(names):
    """Under `serve --port`, or under `backup 1` for the first positional argument."""
    from django.core.management import BaseCommand

    usual = {action.dest for action in BaseCommand().create_parser("", "")._actions}
    facts = {}
    for name in names:
        if parser := _parser_of(name):
            facts[name], place = {}, 0
            for action in (action for action in parser._actions if action.dest not in usual):
                place += not action.option_strings
                fact = {
                    "required": action.required,
                    "takes_value": action.nargs != 0,
                    "default": action.default,
                    "choices": action.choices and list(action.choices),
                }
                facts |= {f"{name} {flag}": fact for flag in action.option_strings or [place]}
    return json.loads(json.dumps(facts, default=str))


def flag_faults(old, new):
    for key, was in old.items():
        if key not in new:
            yield f"{key} is gone"
        elif was:
            now = new[key]
            if now["required"] and not was["required"]:
                yield f"{key} is now required"
            for name in ("takes_value",) if was["required"] else ("takes_value", "default"):
                if now[name] != was[name]:
                    yield f"{key}: `{name}` was {was[name]!r}, and is {now[name]!r}"
            if now["choices"] and not set(was["choices"] or [None]) <= set(now["choices"]):
                yield f"{key} now takes only {now['choices']}"
    for key in new.keys() - old.keys():
        if key.split()[0] in old and new[key]["required"]:
            yield f"{key} is new, and required"


def record_answers(release):
    """The inputs come from a hand record in the release's folder."""
    whole = json.loads((release / "records.jsonl").read_text().splitlines()[0])
    begun = whole | {"actions": [{"seat": 0, "do": "dance"}, whole["actions"][0]]}
    first_discard = next(n for n, a in enumerate(whole["actions"]) if a["do"] == "discard")
    to_draw = whole | {"actions": whole["actions"][: first_discard + 1]}
    cases = {
        "referee": {"over": whole, "in play": begun},
        "solve": {"a rack": {"indicator": "K1", "rack": ["R1", "R2", "R3", "B5", "B5"]}},
        "advise --level beginner --seed 1": {"a draw": to_draw},
        "verify": {"fair": whole},
        "verify -": {"unfair": whole | {"stock": whole["stock"][::-1]}},
        "referee -": {"unusable": []},
    }
    answers = []
    for command, inputs in cases.items():
        done = subprocess.run(
            [sys.executable, ROOT / "manage.py", *command.split()],
            input="".join(f"{json.dumps(each)}\n" for each in inputs.values()),
            capture_output=True,
            text=True,
        )
        for case, line in zip(inputs, done.stdout.splitlines(), strict=False):
            answers.append((f"{command}: {case}, exit {done.returncode}", json.loads(line)))
    return shapes_of(answers)


def _parser_of(name):
    """The parser that answers `mini101 NAME --help`."""
    from config.cli import main

    with (
        mock.patch.object(argparse.ArgumentParser, "print_help", autospec=True) as print_help,
        mock.patch.object(sys, "argv", ["mini101", name, "--help"]),
        suppress(SystemExit),
    ):
        main()
    return print_help.call_args and print_help.call_args.args[0]
