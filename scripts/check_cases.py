"""Runs `mini101 referee` and `solve` on a folder of cases, each with its answer under `expect`."""

import json
import subprocess
import sys
from pathlib import Path
from typing import Any

MANAGE = Path(__file__).resolve().parent.parent / "manage.py"
COMMANDS = {
    "rulebook.jsonl": "referee",
    "hands.jsonl": "referee",
    "house_rules.jsonl": "referee",
    "racks.jsonl": "solve",
}


def as_expected(answer: dict[str, Any]) -> dict[str, Any]:
    """A case has no refusals' codes, and a rack's only the best value and the number of pairs."""
    if "value" in answer:
        return {"value": answer["value"], "pairs": len(answer["pairs"])}
    return {name: value for name, value in answer.items() if name != "codes"}


def disagreements(path: Path, command: str) -> int:
    cases = [json.loads(line) for line in path.read_text().splitlines()]
    output = subprocess.check_output([sys.executable, MANAGE, command, path], text=True)
    answers = [as_expected(json.loads(line)) for line in output.splitlines()]
    wrong = 0
    for number, (case, answer) in enumerate(zip(cases, answers, strict=True), start=1):
        if answer != case["expect"]:
            wrong += 1
            print(f"{path.name}:{number}: expected {case['expect']}, got {answer}")
    print(f"{path.name}: {len(cases) - wrong} of {len(cases)} agree")
    return wrong


if __name__ == "__main__":
    folder = Path(sys.argv[1])
    sys.exit(sum(disagreements(folder / name, command) for name, command in COMMANDS.items()) > 0)
