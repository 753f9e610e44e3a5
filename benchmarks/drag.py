"""Drags a tile about a phone-sized table with Chromium's CPU slowed, and reads the trace.

From a clone: .venv/bin/python -m benchmarks.drag
"""

import argparse
import json
import math
import statistics
import tempfile
import time
from bisect import bisect
from typing import Any

from playwright.sync_api import Browser, Page, sync_playwright

from tests.support.accounts import new_account
from tests.support.browser import FLAGS, find_chromium, log_in, weigh_load
from tests.support.matches import stage_match
from tests.support.server import Server
from tests.support.table_positions import BOTH_OPENED, READY

WIDTH, HEIGHT = 844, 390
CATEGORIES = ["toplevel", "devtools.timeline", "disabled-by-default-devtools.timeline.frame"]

Event = dict[str, Any]


def open_table(browser: Browser, server: Server) -> tuple[Page, int]:
    """Seat 0 is to play, and its okey fits several melds. Also gives the bytes loaded."""
    seats = [new_account(server) for _seat in range(4)]
    code = stage_match(server, seats, READY, f"{BOTH_OPENED}; draw", turn_seconds=120)
    context = browser.new_context(viewport={"width": WIDTH, "height": HEIGHT}, has_touch=True)
    log_in(context, seats[0])
    page = context.new_page()
    weight = weigh_load(page, f"{server.url}/tables/{code}/").total()
    page.wait_for_selector(".meld")
    return page, weight


def trace_drag(browser: Browser, page: Page, slowdown: float, seconds: float) -> list[Event]:
    """The finger sweeps along the rack, whose tiles make room, and up over the melds."""
    devtools = page.context.new_cdp_session(page)
    devtools.send("Emulation.setCPUThrottlingRate", {"rate": slowdown})
    box = page.locator('[data-holds="K2"]').bounding_box()
    assert box
    start = {"x": box["x"] + box["width"] / 2, "y": box["y"] + box["height"] / 2}
    devtools.send("Input.dispatchTouchEvent", {"type": "touchStart", "touchPoints": [start]})

    def sweep(duration: float) -> None:
        began = time.monotonic()
        while (elapsed := time.monotonic() - began) < duration:
            x = WIDTH / 2 - 280 * math.cos(elapsed * 2)
            y = start["y"] - 200 * max(0, -math.sin(elapsed * 1.3))
            touch = {"type": "touchMove", "touchPoints": [{"x": x, "y": y}]}
            devtools.send("Input.dispatchTouchEvent", touch)

    # Touches from here come more slowly than a finger's, and a frame with nothing to draw would
    # count as dropped. So the page asks for every frame.
    page.evaluate("void (function again() { requestAnimationFrame(again); })()")
    sweep(1)
    browser.start_tracing(page=page, categories=CATEGORIES)
    sweep(seconds)
    events: list[Event] = json.loads(browser.stop_tracing())["traceEvents"]
    return events


def summarise(events: list[Event]) -> dict[str, float]:
    """A frame costs the CPU time of the page's main thread until the next frame begins."""
    begins = [event for event in events if event["name"] == "BeginMainThreadFrame"]
    times = sorted(event["ts"] for event in begins)
    costs = [0.0] * (len(times) + 1)
    for event in events:
        is_on_main_thread = (event["pid"], event["tid"]) == (begins[0]["pid"], begins[0]["tid"])
        if is_on_main_thread and event["name"] == "ThreadControllerImpl::RunTask":
            costs[bisect(times, event["ts"] + event.get("dur", 0))] += event.get("tdur", 0) / 1000
    whole_frames = costs[1:-1]
    return {
        "frames_per_s": round(len(whole_frames) / (times[-1] - times[0]) * 1e6, 1),
        "median_cpu_ms": round(statistics.median(whole_frames), 1),
        "p95_cpu_ms": round(statistics.quantiles(whole_frames, n=20)[-1], 1),
    }


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("--slowdown", type=float, default=4)
    parser.add_argument("--seconds", type=float, default=8)
    options = parser.parse_args()
    with (
        tempfile.TemporaryDirectory() as folder,
        Server(folder, MINI101_STAND_IN_SECONDS="600") as server,
        sync_playwright() as playwright,
    ):
        browser = playwright.chromium.launch(executable_path=find_chromium(), args=FLAGS)
        page, weight = open_table(browser, server)
        figures = summarise(trace_drag(browser, page, options.slowdown, options.seconds))
    print(json.dumps({"first_load_kb": round(weight / 1000), **figures}))


if __name__ == "__main__":
    main()
