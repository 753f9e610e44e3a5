"""Real tiles in a template, in the markup that tile.css draws."""

from collections.abc import Sequence
from typing import Any

from django import template

from game.engine.tiles import FAKE, Tile
from game.wording.tile_names import tile_name

register = template.Library()


@register.inclusion_tag("game/parts/tile_row.html", takes_context=True)
def tile_row(context: template.Context, tiles: str | Sequence[Tile]) -> dict[str, Any]:
    """`tiles` is a list, or text with `*` for an okey. The page's `okey` is gilded."""
    okey = context["okey"]
    row = tiles.replace("*", okey).split() if isinstance(tiles, str) else tiles
    return {
        "tiles": [(tile, "" if tile == FAKE else tile[1:], tile == okey) for tile in row],
        "label": ", ".join("okey" if tile == okey else tile_name(tile) for tile in row),
    }


@register.inclusion_tag("game/parts/example.html", takes_context=True)
def example(
    context: template.Context, claim: str, groups: str, caption: str, **facts: object
) -> dict[str, Any]:
    """Tiles with `|` between groups. The tests hold `claim` and `facts` to the engine.

    `tile` is a tile that is brought to the group, and `value` the number shown beside it.
    """
    shown = {"claim": claim, "groups": groups.split("|"), "caption": caption}
    return {"okey": context["okey"], "is_wrong": claim.startswith("no_"), **shown, **facts}
