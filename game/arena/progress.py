"""What a run tells its user while it goes on, on standard error."""

import sys
import time
from textwrap import indent

from game.arena.measuring import Run

_SECONDS_BETWEEN_LINES = 2
_SECONDS_BETWEEN_LOGGED_LINES = 10


class Progress:
    """A terminal's line is written over, and a log gets a new one now and then."""

    def __init__(self, run: Run) -> None:
        self._run = run
        self._is_terminal = sys.stderr.isatty()
        self._hands = 0
        self._next_line_at = 0.0
        self._width = 0  # of the line that is to be written over
        self._told: set[str] = set()

    def tick(self, hands: int) -> None:
        self._hands = hands
        self._tell_faults()
        if time.monotonic() >= self._next_line_at:
            pause = _SECONDS_BETWEEN_LINES if self._is_terminal else _SECONDS_BETWEEN_LOGGED_LINES
            self._next_line_at = time.monotonic() + pause
            self.say(self._status(), is_passing=self._is_terminal)

    def end(self, is_cut_short: bool = False) -> None:
        if not is_cut_short:
            self._hands = self._run.hands
        self._tell_faults()
        self.say(self._status())
        if faults := self._run.conduct.faults:
            counts = ", ".join(f"{count} {code}" for code, count in faults.most_common())
            self.say(f"Turns that were refused, and ended as on a timeout: {counts}")

    def say(self, text: str, is_passing: bool = False) -> None:
        wipe = f"\r{' ' * self._width}\r" if self._width else ""
        print(wipe + text, end="" if is_passing else "\n", file=sys.stderr, flush=True)
        self._width = len(text) if is_passing else 0

    def _status(self) -> str:
        status = f"{self._hands}/{self._run.hands} hands"
        if not self._run.deals:
            return status
        summary = "deal {deals}: lead {lead:+.1f} +/- {margin:.1f}, {refused} refused"
        return f"{status}, {summary.format(**self._run.figures())}"

    def _tell_faults(self) -> None:
        """The first of each kind."""
        conduct = self._run.conduct
        news = dict(conduct.examples)
        if conduct.given_up:
            news["given_up"] = f"the bot is asked no more, since {conduct.given_up}"
        for code, words in news.items():
            if code not in self._told:
                self._told.add(code)
                self.say(f"{code}: {indent(words, '    ').lstrip()}")
