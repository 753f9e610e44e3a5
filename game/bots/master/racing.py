"""The master's features of an unopened rack: its chances of opening in the turns that are left."""

from itertools import pairwise
from operator import mul

from game.bots.counting import number_of
from game.bots.master.whereabouts import Whereabouts
from game.bots.opening_odds import OpeningOdds
from game.engine.solver.masks import bits_of, weight

CHANCES, COSTS = 17, 8  # how many features each gives
_STEPS = 4  # into which the missing points are divided
_LEAST_FOR_AN_OKEY = 13
_DEAR = 0.1  # the most that a discard is said to cost in chance


class Race:
    """Once the face `thrown` is gone. Nobody throws a `playable` one, so it must be drawn."""

    def __init__(self, odds: OpeningOdds, unseen: Whereabouts, thrown: int, playable: int) -> None:
        self._points, self._gains = odds.melds_without(thrown)
        self._pairs, self._singles = odds.pairs_without(thrown)
        self._loose, self._unseen, self._playable = odds.loose & ~thrown, unseen, playable

    def chances(self, draws: int) -> list[float]:
        unseen, points, pairs, singles = self._unseen, self._points, self._pairs, self._singles
        missing, adding = max(points, 1), self._adding()
        with_okey = max(self._gains[0].points if self._gains else 0, _LEAST_FOR_AN_OKEY)
        by_draw = [
            unseen.chance(faces) + unseen.okey_chance * (with_okey * _STEPS >= missing * steps)
            for steps, faces in enumerate(adding, 1)
        ]
        by_offer = list(map(self._offered, adding))
        by_melds = by_pairs = (1.0, 1.0)
        if points > 0:
            by_melds = _reaching(by_draw, by_offer, draws)
        if pairs > 0:
            never = [0.0] * min(pairs - 1, 3)
            pairing = unseen.chance(singles) + unseen.okey_chance
            by_pairs = _reaching([pairing, *never], [self._offered(singles), *never], draws)
        either, is_short = adding[-1] | singles * (pairs == 1), points > 0 and pairs > 0
        by_two_tiles = sum(
            unseen.prospects(bit)[0] * number_of(bit) for bit in bits_of(self._loose)
        )
        return [
            *by_melds,
            *by_pairs,
            *(chance * (points > 0) for chance in (by_draw[0], by_draw[2], by_offer[-1])),
            self._offered(singles),
            (unseen.chance(either) + unseen.okey_chance) * is_short,
            self._offered(either) * is_short,
            (1 - by_melds[1]) * (1 - by_pairs[1]),
            min(with_okey / missing, 1.5),
            by_two_tiles * draws * (1 - by_melds[1]),
            points <= 10,
            points <= 25,
            pairs <= -1,
            pairs == 2,
        ]

    def costs(self, spare: int) -> list[float]:
        """What the discards to come would give up, and the tiles that pairs would leave."""
        unseen, singles = self._unseen, self._singles & ~self._playable
        for_a_pair = 1 / self._pairs if self._pairs in (1, 2) else 0
        for_melds = {bit: self._worth_in_melds(bit) for bit in bits_of(spare)}
        for_either = [
            worth + for_a_pair * unseen.chance(bit & singles) for bit, worth in for_melds.items()
        ]
        melds, either = (
            sorted([*worths, *[_DEAR] * 4]) for worths in (for_melds.values(), for_either)
        )
        return [
            *(melds[0], melds[2], either[0], either[1], either[3]),
            singles.bit_count(),
            weight(singles),
            (singles & ~unseen.once).bit_count(),
        ]

    def _adding(self) -> list[int]:
        """The faces that take the rack at least one step on, two steps, and so on."""
        missing, adding = max(self._points, 1), [0] * _STEPS
        for points, _, faces in self._gains:
            near = min(round(_STEPS * points / missing), _STEPS - 1)
            for step in range(_STEPS if points >= missing else near):
                adding[step] |= faces
        return adding

    def _offered(self, faces: int) -> float:
        return self._unseen.share_on_left(faces & ~self._playable)

    def _worth_in_melds(self, bit: int) -> float:
        worth, counted = 0.0, 0
        for points, held, faces in self._gains if self._points > 0 else ():
            if held & bit:
                worth += self._unseen.chance(faces & ~counted) * min(points / self._points, 1)
                counted |= faces
        return worth


def _reaching(by_draw: list[float], by_offer: list[float], draws: int) -> tuple[float, float]:
    """The chances of going all the steps in one turn, and in `draws` of them.

    The lists hold the chances that a tile goes at least one step, two, and so on. One from the
    left is taken only if it goes all the way.
    """
    exactly = [more - less for more, less in pairwise((1.0, *by_draw))]
    chances = [0.0] * len(by_draw)  # with one step left, two, and so on
    by_turns = []
    for _ in range(max(draws, 1)):
        later, chances = chances, []
        for left, (drawn, offered) in enumerate(zip(by_draw, by_offer, strict=True)):
            drawn += sum(map(mul, exactly, later[left::-1]))
            chances.append(offered + (1 - offered) * drawn)
        by_turns.append(chances[-1])
    return by_turns[0], by_turns[-1] * (draws > 0)
