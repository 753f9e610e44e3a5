/** A tile, in the markup that tile.css draws. Whatever holds it gives it its name. */

import { h } from "../../../site/js/preact.js";
import { FAKE, HIDDEN } from "../tiles.js";
import { tilesName } from "../words.js";

/** @param {{tile: string, okey?: string}} props */
export function Tile({ tile, okey }) {
  if (tile === HIDDEN) return h("span", { class: "tile tile-back" });
  const kind = tile === okey ? "tile tile-okey" : "tile";
  return h("span", { class: kind, "data-tile": tile }, tile === FAKE ? "" : tile.slice(1));
}

/** @param {{tiles: string[], okey?: string}} props */
export function TileRow({ tiles, okey }) {
  if (!tiles.length) return null;
  return h(
    "span",
    { class: "tile-row", role: "img", "aria-label": tilesName(tiles, okey) },
    tiles.map((tile) => h(Tile, { tile, okey })),
  );
}
