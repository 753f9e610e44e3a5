"""The sockets' reference for /api/docs/: docs/protocol.md, with what the code itself declares."""

import json
import re
from functools import cache
from pathlib import Path
from typing import Any, NamedTuple

from django.utils.text import slugify
from markdown_it import MarkdownIt

from config.lib.reasons import Why
from config.lib.refusal import REASONS
from game.engine.actions import KINDS, Action, action_json
from game.engine.refusal import Code
from lobby.routing import socket_urlpatterns

# A wheel has its own copy: see scripts/build_hook.py.
_PACKED = Path(__file__).with_name("protocol.md")
PROTOCOL = _PACKED if _PACKED.exists() else _PACKED.parents[1] / "docs/protocol.md"


class Section(NamedTuple):
    title: str
    text: str

    @property
    def anchor(self) -> str:
        return slugify(self.title)


def sections() -> list[Section]:
    """The first is what stands under the page's own title."""
    _, *pieces = re.split(r"^##? (.*)\n", PROTOCOL.read_text(encoding="utf-8"), flags=re.MULTILINE)
    return list(map(Section, pieces[::2], pieces[1::2]))


def routes() -> dict[str, list[str]]:
    """Each socket's path, and every `do` that it takes."""
    found = {}
    for route in socket_urlpatterns:
        parts = route.callback.consumer_initkwargs["parts"]
        taken = [do for part in parts for do in part.handles]
        moves = KINDS if any(part.handles_the_rest for part in parts) else ()
        path = re.sub(r"<.*?>", "{id}", f"/{route.pattern}")
        found[path] = list(dict.fromkeys((*moves, *taken, "ping")))
    return found


def moves() -> list[dict[str, Any]]:
    """An example of each."""
    groups = {"lay": (("R7", "R8", "R9"),), "lay_pairs": (("B4", "B4"),)}
    actions = [
        Action(do, "K3", 0, "low" if do == "lay_off" else None, groups.get(do, ())) for do in KINDS
    ]
    return [action_json(action) | {"seq": 41} for action in actions]


def refusal_codes() -> list[str]:
    [listing] = [section.text for section in sections() if section.anchor == "refusal-codes"]
    listed = [word for word in re.findall(r"`(\w+)`", listing) if word in REASONS]
    return list(dict.fromkeys((*map(str, Code), *listed)))


def _refusal(code: str) -> dict[str, str]:
    reason = REASONS[code]
    closing = "" if reason.closing_code == Why("").closing_code else str(reason.closing_code)
    words = re.sub(r"%\((\w+)\)s", r"{\1}", reason.text)
    return {"name": code, "type": closing, "description": words}


def _html(text: str) -> str:
    # The site does not serve the other docs, so a link to one keeps only its words.
    text = re.sub(r"\[([^\[\]]+)\]\([\w-]+\.md[^)]*\)", r"\1", text)
    return str(MarkdownIt("commonmark", {"html": False}).enable("table").render(text))


@cache
def reference() -> dict[str, Any]:
    opening, *others = sections()
    return {
        "opening": _html(opening.text),
        "routes": routes(),
        "sections": [
            (part.anchor, part.title.replace("`", ""), _html(part.text)) for part in others
        ],
        "moves": list(map(json.dumps, moves())),
        "refusals": list(map(_refusal, refusal_codes())),
    }
