"""The guided hand: the engine plays it, and no move is accepted that would lose the way.

A move is tried by playing on from it as the coach would. If that no longer ends with the learner
going out clean, the coach holds the move back. So there is always a next step to point at.
"""

from functools import lru_cache
from typing import NamedTuple

from config.lib.refusal import Refusal
from game.bots import regular
from game.engine.actions import Action
from game.engine.hand import Hand, play, start_hand, view_of
from game.engine.rules import Rules
from game.study.lesson_deal import BOT_ACTIONS, DEAL, LEARNER, SPARE_TILES


class Lesson(NamedTuple):
    hand: Hand
    moves: tuple[tuple[int, Action], ...] = ()  # everyone's, each with its seat

    @property
    def played(self) -> list[Action]:
        return [action for seat, action in self.moves if seat == LEARNER]


class OffTheWay(Exception):
    """A legal move after which the lesson could not be finished."""


def begin() -> Lesson:
    return _after_bots(Lesson(start_hand(DEAL, Rules())))


def after(lesson: Lesson, action: Action) -> Lesson:
    """The learner's move and the bots' answers. Raises the engine's Refusal, or OffTheWay."""
    later = _after_bots(_moved(lesson, LEARNER, action))
    if not _ends_well(later):
        raise OffTheWay
    return later


@lru_cache(maxsize=1024)
def next_action(hand: Hand) -> Action:
    """What the coach advises: sound play, by one who knows which tiles will not be needed."""
    view = view_of(hand, LEARNER)
    action = regular.choose(view)
    if action.do != "discard":
        return action
    return Action("discard", min(view.rack, key=lambda tile: tile not in SPARE_TILES))


def _moved(lesson: Lesson, seat: int, action: Action) -> Lesson:
    return Lesson(play(lesson.hand, seat, action), (*lesson.moves, (seat, action)))


def _after_bots(lesson: Lesson) -> Lesson:
    script = iter(BOT_ACTIONS[len(lesson.moves) - len(lesson.played) :])
    while not lesson.hand.is_over and (seat := lesson.hand.board.turn.seat) != LEARNER:
        try:
            lesson = _moved(lesson, seat, next(script))
        except (StopIteration, Refusal):
            raise OffTheWay from None
    return lesson


def _ends_well(lesson: Lesson) -> bool:
    while not (lesson.hand.is_over or lesson.hand.board.fouls[LEARNER]):
        lesson = _after_bots(_moved(lesson, LEARNER, next_action(lesson.hand)))
    return not lesson.hand.racks[LEARNER] and not lesson.hand.board.fouls[LEARNER]
