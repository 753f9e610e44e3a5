"""What a player can do, and its JSON form."""

from collections.abc import Mapping
from typing import Any, NamedTuple, TypeVar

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
ENDS: tuple[End, ...] = ("low", "high")
_GROUPS_FIELD = {"lay": "melds", "lay_pairs": "pairs"}
_NAMES_TILE = ("lay_off", "swap", "discard")
_NAMES_MELD = ("lay_off", "swap")

_Word = TypeVar("_Word", bound=str)


class Action(NamedTuple):
    do: str
    tile: Tile = ""
    meld: int = 0  # an index into the table's melds and pairs
    end: End | None = None
    groups: tuple[Tiles, ...] = ()  # the melds of `lay`, or the pairs of `lay_pairs`


def folded(text: str) -> str:
    """In lower case, also where a Turkish keyboard has made İ of i, or ı of I."""
    return text.strip().lower().replace("i\u0307", "i").replace("ı", "i")


def parse_action(data: object) -> Action:
    """The action that JSON data describes. Refuses it as malformed, naming the field."""
    if not isinstance(data, (dict, Mapping)):  # A dict is much quicker to recognise.
        raise Refusal(Code.MALFORMED, field="do")
    do = _parse_word(data.get("do"), KINDS, "do")
    if do in _GROUPS_FIELD:
        return Action(do, groups=_parse_groups(data, _GROUPS_FIELD[do]))
    tile = _parse_tile(data.get("tile"), "tile") if do in _NAMES_TILE else ""
    meld = data.get("meld") if do in _NAMES_MELD else 0
    if type(meld) is not int:
        raise Refusal(Code.MALFORMED, field="meld")
    end = data.get("end") if do == "lay_off" else None
    return Action(do, tile, meld, None if end is None else _parse_word(end, ENDS, "end"))


def _parse_word(text: object, words: tuple[_Word, ...], field: str) -> _Word:
    if isinstance(text, str) and (word := text if text in words else folded(text)) in words:
        return words[words.index(word)]
    raise Refusal(Code.MALFORMED, field=field)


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
