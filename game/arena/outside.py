"""Refereeing an outside bot: what it is shown, what is refused, and when it is given up."""

import time
from typing import Any, NamedTuple

import orjson

from config.lib.refusal import Refusal
from game.arena.duplicate import Conduct, starter_of
from game.arena.program import Breakdown, Program, quoted
from game.engine.actions import Action, parse_action
from game.engine.board import SEATS, partner_of
from game.engine.hand import Hand, play
from game.engine.refusal import Code
from game.engine.timeout import rest_of_turn
from game.match.bounds import ACTIONS_A_TURN
from game.match.messages import snapshot
from game.match.state import MatchState, Options, Pace, Seat
from game.match.visible import View

MOST_BREAKDOWNS = 50  # in a stint


class Terms(NamedTuple):
    command: tuple[str, ...]
    turn_seconds: float
    start_seconds: float  # more, for a process's first answer
    field: str
    unaided: bool = False


class Outside:
    """Each seat has its own process, so that partners do not see each other's racks."""

    def __init__(self, terms: Terms, given_up: str | None = None) -> None:
        self._terms = terms
        self._programs: dict[int, Program] = {}
        self._breakdowns, self._seconds_lost = 0, 0.0
        self.conduct = Conduct(given_up=given_up)

    def play(self, hand: Hand, seed: int) -> Hand:
        """A whole turn. From its first refused answer on, it is played as on a timeout."""
        seat = hand.board.turn.seat
        state = self._table(hand, starter_of(seed))
        if self.conduct.given_up:
            self.conduct.faults["given_up"] += 1
        else:
            self._let_bot_play(state, seat)
        hand = state.running_hand()
        if _is_turn_of(hand, seat):
            for action in rest_of_turn(hand, state.drawn):
                hand = play(hand, seat, action)
        return hand

    def close(self) -> None:
        while self._programs:
            self._programs.popitem()[1].finish()

    def _table(self, hand: Hand, starter: int) -> MatchState:
        """A practice match of this one hand, with a bot account on the side on turn."""
        terms, rules, seat = self._terms, hand.board.rules, hand.board.turn.seat
        seats = [
            Seat(player=number + 1, name=f"bot{number}", is_bot_account=True, servers=(0,))
            if number in (seat, partner_of(seat, rules))
            else Seat(level=terms.field)
            for number in SEATS
        ]
        seconds = int(terms.turn_seconds)
        options = Options("", 1, rules, seconds, Pace(0, 0, 0, 0), unaided=terms.unaided)
        return MatchState(options, seats=seats, hand=hand, hand_number=1, starter=starter)

    def _let_bot_play(self, state: MatchState, seat: int) -> None:
        began, lost_before = time.monotonic(), self._seconds_lost
        seconds_left, line = self._terms.turn_seconds, b""
        try:
            while _is_turn_of(state.running_hand(), seat):
                line, seconds = self._ask(seat, _question(state, seat), seconds_left)
                seconds_left -= seconds
                _make(state, seat, _read(line, seat))
        except Refusal as refusal:
            self._note(refusal.code, seat, _refused(line, refusal, state, seat))
        except Breakdown as breakdown:
            self._seconds_lost = lost_before + time.monotonic() - began
            self._break_down(seat, breakdown)

    def _ask(self, seat: int, question: bytes, seconds_left: float) -> tuple[bytes, float]:
        """The answer, and what it took of the turn. A first one waits for the start, so is free."""
        began = time.monotonic()
        if seat in self._programs:
            line = self._programs[seat].ask(question, seconds_left)
            self.conduct.thinking.append(time.monotonic() - began)
            return line, self.conduct.thinking[-1]
        self._programs[seat] = Program(self._terms.command)
        line = self._programs[seat].ask(question, seconds_left + self._terms.start_seconds)
        if self._breakdowns:
            self._seconds_lost += time.monotonic() - began
        return line, 0

    def _break_down(self, seat: int, breakdown: Breakdown) -> None:
        """The next question goes to a new process, so no answer to this one can reach it."""
        program = self._programs.pop(seat)
        program.kill()
        errors = program.errors and f". Its standard error ended with:\n{program.errors}"
        self._note(breakdown.code, seat, breakdown.words + errors)
        self._breakdowns += 1
        if self._breakdowns >= MOST_BREAKDOWNS:
            self.conduct.given_up = f"it broke down {MOST_BREAKDOWNS} times"
        elif self._seconds_lost >= (most := self._terms.turn_seconds + self._terms.start_seconds):
            self.conduct.given_up = f"its breakdowns have cost {most:g} seconds"

    def _note(self, code: str, seat: int, words: str) -> None:
        self.conduct.faults[str(code)] += 1
        self.conduct.examples.setdefault(str(code), f"in seat {seat}, the bot {words}")


def _is_turn_of(hand: Hand, seat: int) -> bool:
    return hand.board.turn.seat == seat and not hand.is_over


def _view(state: MatchState, seat: int) -> View:
    view: View = snapshot(state, None, seat, 0)["view"]
    # Without the time of day in it, the same seed asks the same questions.
    return view | {"deadline": None}


def _question(state: MatchState, seat: int) -> bytes:
    return orjson.dumps({"seat": seat, "view": _view(state, seat)})


def _refused(line: bytes, refusal: Refusal, state: MatchState, seat: int) -> str:
    details = ", ".join(f"{name} {value!a:.60}" for name, value in refusal.details.items())
    view = _view(state, seat)
    return (
        f"answered {quoted(line)}, which is illegal{details and f' ({details})'}\n"
        f"rack: {' '.join(view['rack'])}; okey: {view['okey']}; legal: {' '.join(view['legal'])}"
    )


def _read(line: bytes, seat: int) -> Action:
    try:
        answer: Any = orjson.loads(line)
    except orjson.JSONDecodeError:
        raise Breakdown("not_json", f"wrote {quoted(line)}, which is not JSON in UTF-8") from None
    if not isinstance(answer, dict) or "action" not in answer:
        raise Breakdown("no_action", f'wrote {quoted(line)}, which has no "action"')
    action = parse_action(answer["action"])
    if answer.get("seat", seat) != seat or answer["action"].get("seat", seat) != seat:
        raise Refusal(Code.NOT_YOUR_TURN)
    return action


def _make(state: MatchState, seat: int, action: Action) -> None:
    before = state.running_hand()
    state.hand = play(before, seat, action)
    state.turn_actions += 1
    if action.do == "draw":
        state.drawn = before.stock[0]
    # A table would still let it discard, but a bot that loops so in every turn would take hours.
    if state.turn_actions >= ACTIONS_A_TURN and _is_turn_of(state.hand, seat):
        raise Breakdown("too_many_actions", f"made {ACTIONS_A_TURN} actions in one turn")
