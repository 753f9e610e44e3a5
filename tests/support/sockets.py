"""A player's or an onlooker's socket that keeps a view, as an outside program would."""

import json

from websockets.sync.client import connect


class Client:
    """`who` is an Account, or a server's URL for an onlooker. `messages` has all that it got."""

    def __init__(self, who, code, url=None, **headers):
        url = url or getattr(who, "url", who)
        self.socket = connect(
            f"ws{url[4:]}/ws/tables/{code}/",
            additional_headers=getattr(who, "headers", {}) | headers,
            max_queue=None,
            proxy=None,
        ).__enter__()
        self.messages = []
        self.seq = self.seat = self.view = None
        self.snapshot = self.receive()

    def send(self, **message):
        self.socket.send(json.dumps(message))

    def receive(self, timeout=30):
        message = json.loads(self.socket.recv(timeout))
        self.messages.append(message)
        if message["type"] == "snapshot":
            self.snapshot, self.seq, self.seat = message, message["seq"], message["seat"]
            self.view = message["view"]
        elif message["type"] == "event":
            assert message["seq"] == self.seq + 1, "events must come without gaps"
            self.seq = message["seq"]
            if message["changes"]:
                self.view = (self.view or {}) | message["changes"]
        return message

    def expect(self, timeout=30, **fields):
        """The next message that has these fields."""
        while True:
            message = self.receive(timeout)
            if fields.items() <= message.items():
                return message

    def until(self, condition, timeout=30):
        """Receives until `condition(view)` holds."""
        while not (self.view and condition(self.view)):
            self.receive(timeout)
        return self.view

    def sync(self):
        self.send(do="sync")
        return self.expect(type="snapshot")

    def act(self, **action):
        """Sends a move, and returns its event or its refusal."""
        self.send(**{"seq": self.seq} | action)
        while True:
            message = self.receive()
            is_own = message.get("by") == "player" and message["seat"] == self.seat
            if is_own or message["type"] == "refused":
                return message

    def close(self):
        self.socket.close()

    def __enter__(self):
        return self

    def __exit__(self, *_):
        self.close()
