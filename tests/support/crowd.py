"""Players who keep playing through any outage, and write down all that they were told."""

import random
import time
from concurrent.futures import ThreadPoolExecutor
from dataclasses import dataclass, field, replace

import httpx
from websockets.exceptions import WebSocketException

from tests.support.matches import simple_action
from tests.support.sockets import Client

_FLIGHTS_EACH = 2  # A third would bar its player from the next rated table.
# What a sound move or `ready` may meet when it is late or repeated, or the database is down.
_FAIR_REFUSALS = {"stale", "not_stored", "hand_in_play", "match_over"}


@dataclass
class Testimony:
    """One match as its players saw it."""

    code: str
    lineup: list  # four names, or None for a bot
    partners: bool
    events: list = field(default_factory=list)
    quitter: str | None = None  # who asked to leave, or went away for good
    has_left: bool = False  # whether the server confirmed that
    substitute: str | None = None  # once the server has confirmed the seat
    complaints: list = field(default_factory=list)


class Party:
    """Five accounts that play match after match: four at the table, and a substitute."""

    def __init__(self, accounts, urls, seed, think_seconds, give_up_at):
        self.testimonies = []
        self._accounts, self._urls = accounts, urls
        self._random = random.Random(seed)
        self._think_seconds, self._give_up_at = think_seconds, give_up_at

    def play_match(self, kind):
        """`kind` is `practice`, or a rated match that is `whole`, `fled` or `abandoned` by one."""
        *people, spare = self._random.sample(self._accounts, 5)
        people = people[:2] if kind == "practice" else people
        testimony = self._start(people)
        quits = [earlier.quitter for earlier in self.testimonies]
        may_quit = [person for person in people if quits.count(person.name) < _FLIGHTS_EACH]
        is_left = kind in ("fled", "abandoned") and may_quit
        quitter = self._random.choice(may_quit) if is_left else None
        with ThreadPoolExecutor(4) as threads:
            stays = [threads.submit(self._play, p, testimony) for p in people if p != quitter]
            if quitter:
                testimony.quitter = quitter.name
                self._play(quitter, testimony, moves=self._random.randint(1, 20))
            if quitter and kind == "fled":
                self._replace(quitter, spare, testimony)
            for stay in stays:
                stay.result()

    def _start(self, people):
        owner, partners = people[0], self._random.random() < 0.5
        opened = self._ask(owner, "post", "/api/tables/", hands=3, partners=partners)
        # The answer to that may have been lost after the table was made.
        code = self._ask(owner, "get", "/api/seat/").json()["id"]
        assert code, opened.text
        for seat in range(1, 4):
            if seat < len(people):
                self._ask(people[seat], "post", f"/api/tables/{code}/sit/", seat=seat)
            else:
                self._ask(owner, "post", f"/api/tables/{code}/bots/", seat=seat, level="regular")
        started = self._ask(owner, "post", f"/api/tables/{code}/start/")
        assert started.is_success or started.json()["code"] == "already_started", started.text
        lineup = [person.name for person in people] + [None] * (4 - len(people))
        self.testimonies.append(Testimony(code, lineup, partners))
        return self.testimonies[-1]

    def _replace(self, quitter, spare, testimony):
        table = f"/api/tables/{testimony.code}"
        testimony.has_left = self._ask(quitter, "post", f"{table}/leave/").is_success
        seated = self._ask(spare, "post", f"{table}/sit/")
        if seated.is_success or seated.json()["code"] == "already_seated":
            testimony.substitute = spare.name
            self._play(spare, testimony)

    def _attempts(self):
        """A server to try, again and again until the run's time is up."""
        while time.monotonic() < self._give_up_at:
            yield self._random.choice(self._urls)
            time.sleep(0.2)
        raise AssertionError("the run's time is up")

    def _ask(self, account, method, path, **body):
        for url in self._attempts():
            try:
                response = getattr(replace(account, url=url), method)(path, **body)
            except httpx.TransportError:
                continue
            if response.status_code != 503:
                assert response.status_code < 500, f"{path} answered {response.status_code}"
                return response
        return None

    def _play(self, account, testimony, moves=10_000):
        """Until the match is over, or the player has seen that many moves of their seat."""
        for url in self._attempts():
            try:
                with Client(account, testimony.code, url) as client:
                    while moves and not _is_over(client.view):
                        moves -= self._step(client, testimony)
                    return
            except (OSError, WebSocketException):
                continue

    def _step(self, client, testimony):
        """Acts if it may, and reads up to the next news. Returns whether its own seat moved."""
        assert time.monotonic() < self._give_up_at, "the run's time is up"
        view = client.view
        if view and view["phase"] == "hand_over" and not view["ready"][client.seat or 0]:
            client.send(do="ready")
        elif view and view["legal"] and view["turn"] == client.seat:
            time.sleep(self._think_seconds)
            client.send(seq=client.seq, **simple_action(view))
        try:
            while (message := client.receive(timeout=2))["type"] not in ("event", "snapshot"):
                if message["type"] == "refused" and message["code"] not in _FAIR_REFUSALS:
                    testimony.complaints.append(message)
                elif message.get("code") == "not_stored":
                    time.sleep(0.2)
                    return False
        except TimeoutError:
            client.send(do="sync")
            return False
        if message["type"] == "event":
            testimony.events.append({k: v for k, v in message.items() if k != "changes"})
        return message.get("kind") == "move" and message["seat"] == client.seat


def _is_over(view):
    return view is not None and view["phase"] == "match_over"
