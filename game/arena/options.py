"""The flags that `mini101 arena` and the benchmark share."""

import os
from argparse import ArgumentParser, ArgumentTypeError, Namespace

from game.engine.rules import HOUSE_RULES, Rules
from game.match.presets import PRESETS

_HIGHEST_COUNT = 1_000_000_000


def count(text: str) -> int:
    if not text.isdecimal() or not 1 <= int(text) <= _HIGHEST_COUNT:
        raise ArgumentTypeError(f"{text!r} is not a whole number from 1 to {_HIGHEST_COUNT}")
    return int(text)


def add_rules(parser: ArgumentParser) -> None:
    parser.add_argument("--partners", action="store_true", help="the bot plays both of a side")
    parser.add_argument("--raising", action="store_true", help="each opening must beat the last")
    parser.add_argument("--preset", choices=PRESETS, default="book", help="(default: book)")
    parser.add_argument(
        "--rules",
        nargs="+",
        choices=(*HOUSE_RULES, "all"),
        default=[],
        metavar="RULE",
        help="house rules besides the preset's: %(choices)s",
    )


def add_jobs(parser: ArgumentParser) -> None:
    cores = len(os.sched_getaffinity(0)) if hasattr(os, "sched_getaffinity") else os.cpu_count()
    parser.add_argument(
        "--jobs", type=count, default=cores or 1, help="hands at once (default: one for each core)"
    )


def chosen_rules(options: Namespace) -> Rules:
    chosen = (*PRESETS[options.preset].switched_on, *options.rules)
    switched_on = {name: True for name in HOUSE_RULES if name in chosen or "all" in chosen}
    return Rules(options.partners, options.raising, **switched_on)
