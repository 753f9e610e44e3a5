"""What a player can do, and its JSON form."""

from collections.abc import Mapping
from typing import Any, NamedTuple

from config.lib.refusal import Refusal
from game.engine.melds import End
from game.engine.refusal import Code
from game.engine.tiles import Tile, Tiles, parse_tile

KINDS = (
    "draw",
    "take",
    "give_back",
    "lay",
    "lay_pairs",
    "lay_off",
    "swap",
    "undo",
    "collect",
    "discard",
)
_GROUPS_FIELD = {"lay": "melds", "lay_pairs": "pairs"}
_NAMES_TILE = ("lay_off", "swap", "discard")
_NAMES_MELD = ("lay_off", "swap")


class Action(NamedTuple):
    do: str
    tile: Tile = ""
    meld: int = 0  # an index into the table's melds and pairs
    end: End | None = None
    groups: tuple[Tiles, ...] = ()  # the melds of `lay`, or the pairs of `lay_pairs`


def parse_action(data: object) -> Action:
    """The action that JSON data describes. Refuses it as malformed, naming the field."""
    if not isinstance(data, Mapping) or data.get("do") not in KINDS:
        raise Refusal(Code.MALFORMED, field="do")
    do: str = data["do"]
    if do in _GROUPS_FIELD:
        return Action(do, groups=_parse_groups(data, _GROUPS_FIELD[do]))
    tile = _parse_tile(data.get("tile"), "tile") if do in _NAMES_TILE else ""
    meld = data.get("meld") if do in _NAMES_MELD else 0
    if type(meld) is not int:
        raise Refusal(Code.MALFORMED, field="meld")
    end = data.get("end") if do == "lay_off" else None
    if end not in (None, "low", "high"):
        raise Refusal(Code.MALFORMED, field="end")
    return Action(do, tile, meld, end)


def _parse_tile(text: object, field: str) -> Tile:
    tile = parse_tile(text)
    if tile is None:
        raise Refusal(Code.MALFORMED, field=field)
    return tile


def _parse_groups(data: Mapping[str, object], field: str) -> tuple[Tiles, ...]:
    groups = data.get(field)
    if not (isinstance(groups, list) and groups and all(isinstance(g, list) for g in groups)):
        raise Refusal(Code.MALFORMED, field=field)
    return tuple(tuple(_parse_tile(text, field) for text in group) for group in groups)


def action_json(action: Action) -> dict[str, Any]:
    """The inverse of `parse_action`."""
    data: dict[str, Any] = {"do": action.do}
    if action.do in _GROUPS_FIELD:
        data[_GROUPS_FIELD[action.do]] = [list(group) for group in action.groups]
    if action.do in _NAMES_TILE:
        data["tile"] = action.tile
    if action.do in _NAMES_MELD:
        data["meld"] = action.meld
    if action.end:
        data["end"] = action.end
    return data
