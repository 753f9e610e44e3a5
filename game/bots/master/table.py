"""The master's features that no discard changes: the stock, the melds laid, and the opponents."""

from game.bots.counting import Fits
from game.bots.master.signs import OKEY
from game.bots.master.whereabouts import Whereabouts
from game.engine.board import SEATS, Board, needed_to_open


def table_features(board: Board, unseen: Whereabouts, fits: Fits) -> list[float]:
    newly_playable = fits.anywhere & ~unseen.fits.anywhere
    features: list[float] = [
        *(board.stock >= least for least in (2, 3, 4, 5, 6, 7, 8, 9, 12, 16)),
        *(board.stock % len(SEATS) == rest for rest in (0, 1, 2)),
        unseen.okey_chance,
        unseen.chance(fits.next_to_ends & ~fits.anywhere),
        unseen.chance(newly_playable),
        sum(meld.tiles.count(board.okey) for meld in board.melds),
        len(board.melds),
        len(board.turn.placed),
    ]
    for other, clues, rack in zip(unseen.others, unseen.clues, unseen.racks, strict=True):
        opening, size = board.openings[other], board.rack_sizes[other]
        raised = needed_to_open(board, other, "melds") - board.edition.opening_value
        numbers = clues.numbers or [0]
        features += [
            size,
            *(size <= most for most in (1, 2, 3, 5)),
            opening.size if opening and opening.kind == "melds" else 0,
            0 if opening else raised,
            sum(numbers) / len(numbers),
            numbers[-1],
            clues.takes,
            clues.okeys,
            rack[OKEY],
            *map(rack.among, (fits.anywhere, newly_playable, fits.freeing)),
        ]
    return features
