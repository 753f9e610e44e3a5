"""A match with no server or database, on a clock that the test moves."""

from game.engine.rules import Rules
from game.match import seating
from game.match.dealing import first_entry
from game.match.duties import carry_out, next_duty
from game.match.messages import advance
from game.match.playing import play_message
from game.match.state import MatchState, Options, Pace

SERVER = 1


class PaperMatch:
    """Player n sits at seat n - 1."""

    def __init__(self, people=4, hands=3, turn_seconds=45, occasion="", **rules):
        pace = Pace(bot=10, pause=20, stand_in=20, absence=300)
        options = Options("code", hands, Rules(**rules), turn_seconds, pace, occasion=occasion)
        self.state = MatchState(options)
        self.now, self.log, self.events = 1000.0, [], []
        self.connected = set()
        opening = first_entry()
        opening.starter = 0
        self.store([opening])
        holders = [
            seating.Person(n, 1000, False) if n <= people else "regular" for n in (1, 2, 3, 4)
        ]
        self.store(seating.start(self.state, holders, self.now))
        self.connect(*range(1, people + 1))

    def store(self, entries):
        self.log += entries
        self.events += [advance(self.state, entry) for entry in entries]

    def connect(self, *players):
        self.connected |= set(players)
        self.store(seating.presence(self.state, SERVER, self.connected, self.now))

    def disconnect(self, *players):
        self.connected -= set(players)
        self.connect()

    def send(self, player, **message):
        self.store(play_message(self.state, player, {"seq": self.state.seq} | message, self.now))

    def play_turn(self):
        """The person on turn draws, and throws a tile."""
        seat = self.state.hand.board.turn.seat
        player = self.state.seats[seat].player
        if self.state.hand.board.turn.phase == "draw":
            self.send(player, do="draw")
        self.send(player, do="discard", tile=self.state.hand.racks[seat][-1])

    def wait(self, seconds, attentive=()):
        """Time passes. The `attentive` players make their moves just in time."""
        until = self.now + seconds
        while (duty := next_duty(self.state)) and duty.due <= until:
            self.now = max(self.now, duty.due)
            if duty.kind == "time_out" and self.state.seats[duty.seat].player in attentive:
                self.play_turn()
            else:
                self.store(carry_out(self.state, duty, self.now))
        self.now = until

    def count(self, kind):
        return sum(entry.kind == kind for entry in self.log)
