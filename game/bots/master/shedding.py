"""The master's features of a rack's loose tiles: how soon each may go, and all of them."""

from game.bots.counting import number_of
from game.bots.going_out import GoingOut
from game.bots.master.whereabouts import Whereabouts
from game.engine.solver.masks import EVERY_FACE, bits_of, masks_of
from game.engine.tiles import Tile

_TILES_DESCRIBED, _FEATURES_OF_A_TILE = 3, 6


class Loose:
    """The tiles that could not be put down after this discard. Nobody throws a `playable` one."""

    def __init__(
        self, rack: GoingOut, discard: Tile | None, okey: Tile, unseen: Whereabouts, playable: int
    ) -> None:
        tiles = rack.loose_after(discard)
        self.faces, _, _ = masks_of(tiles, okey)
        self._count, self._fits = len(tiles), rack.fits
        self._outs = rack.outs_after(discard, self.faces)
        self._unseen, self._playable = unseen, playable

    def together(self) -> list[float]:
        unseen, loose, fits = self._unseen, self.faces, self._fits
        one = two = freed = 0
        for out in self._outs:
            one |= out.faces
            two |= out.faces * (out.tiles_freed > 1)
            freed |= out.frees * bool(out.faces & unseen.once)
        fitting = fits.anywhere | one
        finishing = (EVERY_FACE, fitting, one, two, 0)[min(self._count, 4)]
        # Whoever holds the tile between a run and a loose one may lay it off.
        bridges = fits.bridges_to(loose)
        return [
            *(self._count <= most for most in (0, 1, 3, 4, 6)),
            freed.bit_count(),
            *(unseen.share_on_left(faces & ~self._playable) for faces in (finishing, fitting, two)),
            unseen.chance(finishing & ~self._playable),
            unseen.chance(finishing & unseen.clues[-1].thrown.same),
            unseen.chance(loose),
            sum(rack.among(bridges) for rack in unseen.racks),
            unseen.chance(loose << 1 | loose >> 1 | loose << 2 | loose >> 2),
        ]

    def dearest(self) -> list[float]:
        unseen = self._unseen
        features: list[float] = []
        for bit in sorted(bits_of(self.faces), key=number_of, reverse=True)[:_TILES_DESCRIBED]:
            freeing = 0
            for out in self._outs:
                freeing |= out.faces * bool(out.frees & bit)
            offered = unseen.share_on_left(freeing & ~self._playable)
            features += [number_of(bit), unseen.chance(freeing), offered]
            features += [*unseen.prospects(bit), unseen.risk_of(bit)]
        return features + [0.0] * (_TILES_DESCRIBED * _FEATURES_OF_A_TILE - len(features))
