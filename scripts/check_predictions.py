"""Holds the browser's predictions against the engine, on the hand records in a folder of cases.

Run it as `python -m scripts.check_predictions FOLDER`, since it uses the tests' rig.
"""

import json
import sys
from pathlib import Path
from urllib.parse import urlsplit

from playwright.sync_api import Page, Route, sync_playwright

from tests.support.browser import FLAGS, find_chromium
from tests.support.predictions import compare, moves_of_record

APP = Path(__file__).resolve().parent.parent / "game"
CASES = ("rulebook.jsonl", "hands.jsonl", "house_rules.jsonl")


def from_disk(route: Route) -> None:
    path = APP / urlsplit(route.request.url).path.lstrip("/")
    if path.is_file():
        route.fulfill(path=path)
    else:
        route.fulfill(content_type="text/html")


def disagreements(page: Page, path: Path) -> int:
    checked = wrong = 0
    for number, line in enumerate(path.read_text().splitlines(), start=1):
        kinds, faults = compare(page, moves_of_record(json.loads(line)))
        checked, wrong = checked + kinds.total(), wrong + len(faults)
        for fault in faults:
            print(f"{path.name}:{number}: {fault}")
    print(f"{path.name}: {checked} predictions, {wrong} wrong fields")
    return wrong


def main(folder: Path) -> int:
    with sync_playwright() as playwright:
        page = playwright.chromium.launch(executable_path=find_chromium(), args=FLAGS).new_page()
        page.route("**/*", from_disk)  # Every request ends here, so no server is needed.
        page.goto("http://mini101.invalid/")
        return sum(disagreements(page, folder / name) for name in CASES)


if __name__ == "__main__":
    sys.exit(main(Path(sys.argv[1])) > 0)
