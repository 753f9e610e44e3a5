"""Answering each line of JSON with one line, as a long-lived pipe."""

import codecs
import io
import json
import os
import sys
from argparse import ArgumentParser
from collections.abc import Callable, Iterable
from typing import Any

from game.engine.record import RecordError

Answer = dict[str, Any]


def parser_for(command: str, description: str | None) -> ArgumentParser:
    parser = ArgumentParser(prog=f"mini101 {command}", description=description)
    parser.add_argument(
        "file", metavar="FILE", nargs="?", default="-", help="JSON Lines (default: standard input)"
    )
    return parser


def answer_lines(
    file: str,
    answer: Callable[[Any], Answer],
    failed: Callable[[Answer], bool] = lambda _: False,
    needs_input: bool = False,
) -> int:
    """Prints an answer for each input, and returns the exit status."""
    status, is_empty = 0, True
    try:
        with open(sys.stdin.fileno() if file == "-" else file, "rb") as source:  # noqa: PTH123
            for number, line in enumerate(_decoded(source), start=1):
                # Joined files have a byte order mark in the middle.
                if text := line.lstrip("\ufeff").strip():
                    reply, is_empty = _reply(number, text, answer), False
                    status |= "error" in reply or failed(reply)
                    print(json.dumps(reply), flush=True)
        if is_empty and needs_input:
            print(
                json.dumps({"error": "line 1: the input is empty, so nothing was checked"}),
                flush=True,
            )
            return 1
    except BrokenPipeError:
        # The reader has gone. Python would report that again when it flushes at exit.
        os.dup2(os.open(os.devnull, os.O_WRONLY), sys.stdout.fileno())
        return 1
    except OSError as error:
        print(json.dumps({"error": f"cannot read {file}: {error.strerror}"}))
        return 1
    return status


def _decoded(source: io.BufferedReader) -> Iterable[str]:
    """Reads UTF-8, or the UTF-16 that Windows PowerShell writes."""
    is_wide = source.peek(2)[:2] in (codecs.BOM_UTF16_LE, codecs.BOM_UTF16_BE)
    return io.TextIOWrapper(source, encoding="utf-16" if is_wide else "utf-8", errors="replace")


def _reply(number: int, text: str, answer: Callable[[Any], Answer]) -> Answer:
    try:
        return answer(_parse(text))
    except RecordError as error:
        return {"error": f"line {number}: {error}"}


def _parse(text: str) -> object:
    try:
        return json.loads(text, object_pairs_hook=_object)
    except RecordError:
        raise
    except json.JSONDecodeError as error:
        raise RecordError(f"not one line of JSON: {error.msg} at column {error.colno}") from None
    except RecursionError:
        raise RecordError("the JSON is nested too deeply") from None
    except ValueError:
        raise RecordError("a number is too long") from None


def _object(pairs: list[tuple[str, object]]) -> dict[str, object]:
    """JSON itself lets the last of two equal keys win, unseen."""
    data: dict[str, object] = {}
    for key, value in pairs:
        if data.setdefault(key, value) is not value and data[key] != value:
            raise RecordError(f"{key!r:.40} is given twice, with different values")
    return data
