"""Measures a bot against a field of one of ours, on duplicate deals."""

import json
import secrets
import shlex
import sys
from argparse import ArgumentParser, ArgumentTypeError
from concurrent.futures import BrokenExecutor
from random import Random

from game.arena.measuring import Run
from game.arena.options import add_jobs, add_rules, chosen_rules, count
from game.arena.outside import Terms
from game.arena.program import CannotStart
from game.arena.progress import Progress
from game.bots import LEVELS
from game.match.presets import options_of

_SEED_BITS = 53  # as many as any reader of JSON keeps
_LONGEST_WAIT = 86_400
_INTERRUPTED = 130
_BOTS = f'{", ".join(LEVELS)}, or a command line in quotes, such as "python my_bot.py"'


def main(arguments: list[str]) -> int:
    options = _parser().parse_args(arguments)
    seed = secrets.randbits(_SEED_BITS) if options.seed is None else options.seed
    # Scattered, so that neighbouring seeds share no deal.
    first = Random(f"arena {seed}").getrandbits(62)
    bot = options.bot
    if not isinstance(bot, str):
        unaided = options_of(options.preset)["unaided"]
        bot = Terms(bot, options.turn_seconds, options.start_seconds, options.field, unaided)
    run = Run(bot, options.field, chosen_rules(options), range(first, first + options.deals))
    progress = Progress(run)
    try:
        run.play(options.jobs, progress.tick)
    except KeyboardInterrupt:
        progress.end(is_cut_short=True)
        progress.say(f"Interrupted. The seed was {seed}.")
        return _INTERRUPTED
    except CannotStart as error:
        return _fail(progress, f"{error}. A bot is {_BOTS}")
    except BrokenExecutor:
        return _fail(progress, "one of the arena's own processes was killed")
    progress.end()
    print(json.dumps(run.figures() | {"field": options.field, "seed": seed}))
    return 0


def _fail(progress: Progress, why: str) -> int:
    progress.say(f"mini101 arena: {why}")
    print(json.dumps({"error": why}))
    return 1


def _parser() -> ArgumentParser:
    parser = ArgumentParser(prog="mini101 arena", description=__doc__)
    add = parser.add_argument
    add("--bot", required=True, type=_bot, help=_BOTS)
    add("--field", choices=LEVELS, default="regular", help="its opponents (default: regular)")
    add("--deals", type=count, default=200, help="each is played from every side (default: 200)")
    add("--seed", type=int, help="for the deals (default: a random one, told at the end)")
    add_rules(parser)
    add_jobs(parser)
    add("--turn-seconds", type=_seconds, default=10, help="an outside bot's time (default: 10)")
    add("--start-seconds", type=_seconds, default=30, help="more, for its start (default: 30)")
    return parser


def _bot(text: str) -> str | tuple[str, ...]:
    if text in LEVELS:
        return text
    try:
        # A backslash is part of a path on Windows.
        words = shlex.split(text.replace("\\", "\\\\") if sys.platform == "win32" else text)
    except ValueError as error:
        raise ArgumentTypeError(f"cannot read the command line: {error}") from None
    if not words:
        raise ArgumentTypeError("the command line is empty")
    return tuple(words)


def _seconds(text: str) -> float:
    try:
        if 0 < (seconds := float(text)) <= _LONGEST_WAIT:
            return seconds
    except ValueError:
        pass
    raise ArgumentTypeError(f"{text!r} is not a number of seconds above 0, up to {_LONGEST_WAIT}")
