"""`unruly_bot.py FOLDER HOW` plays plainly but for HOW, and keeps its questions in FOLDER."""

import json
import os
import random
import subprocess
import sys
import time
from pathlib import Path

folder, how = Path(sys.argv[1]), sys.argv[2]
log = (folder / f"{os.getpid()}.log").open("w", buffering=1)
luck = random.Random(1)


def write(data):
    os.write(1, data)


def line(**action):
    return json.dumps({"action": action}).encode() + b"\n"


def plain(view):
    if "draw" in view["legal"]:
        return line(do="draw")
    return line(do="discard", tile=luck.choice(view["rack"]))


def is_first_time():
    try:
        (folder / "done").touch(exist_ok=False)
    except FileExistsError:
        return False
    return True


def start_a_child():
    child = subprocess.Popen([sys.executable, "-c", "import time; time.sleep(200)"])
    (folder / f"{child.pid}.log").touch()


def loop(view):
    if "collect" in view["legal"]:
        return line(do="collect")
    for number in range(1, 14):
        tiles = {tile for tile in view["rack"] if tile[1:] == str(number)} - {view["okey"]}
        if len(tiles) >= 3 and "lay" in view["legal"]:
            return line(do="lay", melds=[sorted(tiles)])
    return plain(view)


def misbehave(seat, view):
    match how:
        case "crash":
            start_a_child()  # It keeps the pipes open.
            raise RuntimeError("no \x1b[2J tiles")
        case "close":
            os.close(1)
        case "late":
            time.sleep(10)
            write(plain(view))
        case "half":
            write(b'{"action": ')
        case "junk":
            write(b"thinking...\n")
        case "bytes":
            write(b'{"action": "\xff"}\n')
        case "deep":
            write(b"[" * 5000 + b"]" * 5000 + b"\n")
        case "bare":
            write(b'{"do": "draw"}\n')
        case "twice":
            write(plain(view) * 2)
        case "flood":
            while True:
                write(b"x" * 4096)
        case "malformed":
            write(line(do="cheat"))
        case "seat":
            write(line(**json.loads(plain(view))["action"], seat=(seat + 1) % 4))
        case "tile":
            tile = next(f"R{n}" for n in range(1, 14) if f"R{n}" not in view["rack"])
            write(line(do="discard", tile=tile))


if how == "exit":
    sys.exit("no model")
if how == "deaf":
    start_a_child()
    time.sleep(200)
if how == "slow_start":
    time.sleep(1.2)

for count, text in enumerate(sys.stdin):
    log.write(text)
    seat, view = json.loads(text).values()
    if how == "noisy":
        sys.stderr.write("x" * 200_000)
        write(b"\r\n" + plain(view).replace(b"\n", b"\r\n"))
    elif how == "loop":
        write(loop(view))
    elif how in ("plain", "slow_start") or count == 0 or view["phase"] == "draw":
        write(plain(view))
    elif is_first_time():
        misbehave(seat, view)
    else:
        write(plain(view))
