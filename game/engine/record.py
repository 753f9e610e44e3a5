"""Hand records: reading, writing and replaying them."""

from collections import Counter
from collections.abc import Iterable, Mapping
from itertools import islice
from typing import Any, NamedTuple

from config.lib.refusal import Refusal
from game.engine import strays
from game.engine.actions import ENDS, folded, parse_action
from game.engine.board import SEATS
from game.engine.deal import Deal, rack_size
from game.engine.hand import Hand, play, start_hand
from game.engine.refusal import Code
from game.engine.rules import HOUSE_RULES, Rules
from game.engine.tiles import ALL_TILES, FAKE, Tile, Tiles, parse_tile

_COPIES = 2
_EVERY_TILE = sorted(ALL_TILES)


class RecordError(ValueError):
    """An input that cannot be used. Its text names the cause."""


class Record(NamedTuple):
    rules: Rules
    deal: Deal
    actions: list[object]  # as written, since a malformed action is refused and is no error


def field(data: object, name: str) -> object:
    if not isinstance(data, Mapping):
        raise RecordError(f'expected a JSON object with "{name}"')
    if name not in data:
        raise RecordError(f'"{name}" is missing')
    return data[name]


def read_tile(text: object, where: str) -> Tile:
    tile = parse_tile(text)
    if tile is None:
        raise RecordError(f"{where} holds {text!r:.40}, which is not a tile")
    return tile


def read_tiles(data: object, where: str) -> Tiles:
    if not isinstance(data, list):
        raise RecordError(f"{where} must be a list of tiles")
    return tuple([parse_tile(text) or read_tile(text, where) for text in data])


def read_indicator(data: object) -> Tile:
    indicator = read_tile(field(data, "indicator"), '"indicator"')
    if indicator == FAKE:
        raise RecordError("a fake cannot be the indicator")
    return indicator


def check_copies(tiles: Iterable[Tile]) -> None:
    """`tiles` must include the indicator."""
    for tile, copies in Counter(tiles).items():
        if copies > _COPIES:
            raise RecordError(f"{copies} copies of {tile}, the indicator counted; the game has 2")


def read_deal(data: object) -> Deal:
    indicator = read_indicator(data)
    starter = field(data, "starter")
    if type(starter) is not int or starter not in SEATS:
        raise RecordError('"starter" must be a seat from 0 to 3')
    listed = field(data, "racks")
    if not isinstance(listed, list) or len(listed) != len(SEATS):
        raise RecordError('"racks" must be a list of four racks')
    racks = tuple(read_tiles(rack, f"rack {seat}") for seat, rack in enumerate(listed))
    for seat, rack in enumerate(racks):
        if len(rack) != rack_size(seat, starter):
            raise RecordError(f"rack {seat} has {len(rack)} tiles, not {rack_size(seat, starter)}")
    stock = read_tiles(field(data, "stock"), '"stock"')
    tiles = [indicator, *stock, *(tile for rack in racks for tile in rack)]
    if sorted(tiles) != _EVERY_TILE:
        check_copies(tiles)
        missing = Counter(ALL_TILES) - Counter(tiles)
        raise RecordError(f"the deal has {len(tiles)} tiles, not 106: no {' '.join(missing)}")
    return Deal(indicator, starter, racks, stock)


def read_rules(data: object) -> Rules:
    if not isinstance(data, Mapping):
        raise RecordError('"rules" must be an object')
    for name, is_on in data.items():
        # A release that did not know a house rule passed over any way of writing that it is off.
        is_left_off = name in HOUSE_RULES and strays.says_off(is_on)
        if name in Rules._fields and not isinstance(is_on, bool) and not is_left_off:
            raise RecordError(f'the rule "{name}" must be true or false')
    _complain(strays.unknown_rules(data))
    return Rules(*(data.get(name) is True for name in Rules._fields))


def rules_of(record: Any) -> Rules:
    """Of a record or a rack, which must be an object."""
    written = record.get("rules")
    rules = read_rules({} if written is None else written)
    _complain(strays.misplaced_rules(record, rules))
    return rules


def _complain(complaints: Iterable[str]) -> None:
    if text := "; ".join(islice(complaints, 3)):
        raise RecordError(text)


def read_record(data: Any) -> Record:
    deal, rules = read_deal(data), rules_of(data)
    actions = data.get("actions", [])
    if not isinstance(actions, list):
        raise RecordError('"actions" must be a list')
    if not actions:
        _complain(strays.misplaced_actions(data))
    return Record(rules, deal, actions)


def rules_json(rules: Rules) -> dict[str, bool]:
    """Later rules are named only when on, so that a new one leaves old records as they were."""
    chosen = {name: is_on for name, is_on in rules._asdict().items() if is_on}
    return {"partners": False, "raising": False} | chosen


def deal_json(deal: Deal) -> dict[str, Any]:
    return {
        "indicator": deal.indicator,
        "starter": deal.starter,
        "racks": [list(rack) for rack in deal.racks],
        "stock": list(deal.stock),
    }


def play_recorded(hand: Hand, data: Any) -> Hand:
    """Plays one action of a record, which names its seat."""
    action = parse_action(data)
    seat = data.get("seat")
    if type(seat) is not int or seat not in SEATS:
        raise Refusal(Code.MALFORMED, field="seat")
    is_end_free = action.do == "lay_off" and action.tile == hand.board.okey and not action.end
    if is_end_free and any(isinstance(v, str) and folded(v) in ENDS for v in data.values()):
        raise Refusal(Code.MALFORMED, field="end")  # It is named, but under another key.
    return play(hand, seat, action)


def replay(record: Record) -> tuple[Hand, list[int]]:
    """The hand after the record's actions, and the indexes of those that were refused."""
    hand, refused = replay_with_codes(record)
    return hand, list(refused)


def replay_with_codes(record: Record) -> tuple[Hand, dict[int, str]]:
    """As `replay`, with each refusal's code by its index."""
    hand = start_hand(record.deal, record.rules)
    refused = {}
    for index, data in enumerate(record.actions):
        try:
            hand = play_recorded(hand, data)
        except Refusal as refusal:
            refused[index] = str(refusal.code)
    return hand, refused
