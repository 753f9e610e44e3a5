"""A visit to a server in which its sockets send every type of message and every kind of event.

The first hand is staged, and in the others everyone only draws and discards, so that chance
decides no message's shape. No bot ever gets to move.
"""

import tempfile
from contextlib import ExitStack

from websockets.sync.client import connect

from game.engine.actions import action_json
from tests.released.shapes import shapes_of
from tests.support import positions
from tests.support.accounts import new_account
from tests.support.matches import open_table, stage_match, start_with
from tests.support.server import Server
from tests.support.sockets import Client

SETTINGS = {
    "MINI101_BOT_SECONDS": "100",
    "MINI101_PAUSE_SECONDS": "100",
    "MINI101_STAND_IN_SECONDS": "0.5",
    "MINI101_HEARTBEAT_SECONDS": "1",
}
_RACKS = (
    "R10 R11 R12 R13 | B10 * B12 | G9 K9 B9 | R9 B11 K5 | G1 G2 G3 | R1 R2 R3 | B4 B5 B6",
    "K3 K3 | K4 K4 | K6 K6 | K7 K7 | K8 K8 | G13",
    "G12",
    "G11",
)
_MOVES = """
    lay R1 R2 R3; collect; lay R10 R11 R12 R13 | B10 * B12 | G9 K9 B9; lay_off R9 0 low; undo;
    lay_off R9 0 low; swap B11 1; discard K5;
    take; give_back; draw; lay_pairs K3 K3 | K4 K4 | K6 K6 | K7 K7 | K8 K8; discard G13;
    draw; discard G12; draw; discard G11;
    draw; lay G1 G2 G3 G4 | R1 R2 R3 | B4 B5 B6; discard *
"""
_CANNOT_OPEN = "R1 R2 R4 R5 R7 R8 R10 R11 R13 B1 B3 B4 B6 B7 B9 B10 B12 B13 G2 G3 G5 G6"


def new_server(folder):
    return Server(folder, **SETTINGS)


def record():
    with tempfile.TemporaryDirectory() as folder, new_server(folder) as server:
        return messages_of(server)


def messages_of(server):
    with ExitStack() as stack:
        visit = _Visit(server, stack)
        visit.wait_at_the_table()
        visit.chat()
        visit.play_the_staged_hand()
        visit.come_and_go()
        visit.finish_and_ask_for_a_rematch()
        visit.practise_and_give_up()
        return shapes_of(visit.heard())


def catch_up(clients):
    """Reads on to the present, since a pong follows all that was sent before it."""
    for client in clients:
        client.send(do="ping")
        client.expect(type="pong")


def move(clients, **action):
    mover = next(client for client in clients if client.seat == clients[0].view["turn"])
    answer = mover.act(**action)
    assert answer["type"] == "event", answer
    for client in clients:
        while client.seq < answer["seq"]:
            client.receive()


def play_script(clients, script):
    for text in script.split(";"):
        move(clients, **action_json(positions.action(text)))


class _LobbyClient(Client):
    def __init__(self, server):
        address = f"ws{server.url[4:]}/ws/lobby/"
        self.socket, self.messages = connect(address, max_queue=None, proxy=None).__enter__(), []
        self.receive()


class _Visit:
    def __init__(self, server, stack):
        self.server, self.stack, self.clients = server, stack, []
        self.accounts = [new_account(server) for _ in range(5)]
        self.code = open_table([*self.accounts[:2], "beginner"], turn_seconds=120, min_rating=1)
        self.lobby = stack.enter_context(_LobbyClient(server))

    def connect(self, who, code=None):
        self.clients.append(self.stack.enter_context(Client(who, code or self.code)))
        return self.clients[-1]

    def post(self, number, action, **body):
        self.accounts[number].post(f"/api/tables/{self.code}/{action}/", **body).raise_for_status()

    def ask(self, client, answer, **message):
        client.send(**message)
        return client.expect(type=answer)

    def heard(self):
        # How later changes of the list are bundled depends on time.
        yield "lobby socket: lobby", self.lobby.messages[0]
        yield from ((f"lobby socket: {m['type']}", m) for m in self.lobby_answers)
        # A busy machine may add a `resume` at any moment.
        yield "event resume", self.resume
        for message in (message for client in self.clients for message in client.messages):
            words = message["type"], message.get("kind")
            if words == ("event", "move"):
                words += (message["action"]["do"], "own" * ("rack" in message["changes"]))
            if words != ("event", "resume"):
                yield " ".join(filter(None, words)), message

    def wait_at_the_table(self):
        self.lobby.send(do="watch", hands=3)
        self.lobby_answers = [
            self.ask(self.lobby, "pong", do="ping"),
            self.ask(self.lobby, "refused", do="watch", hands="many"),
        ]
        self.onlooker = self.connect(self.server.url)
        self.onlooker.expect(type="table")
        self.post(0, "remove", seat=2)
        self.post(2, "sit", seat=2)
        self.post(3, "sit", seat=3)
        self.seats = [self.connect(account) for account in self.accounts[:4]]
        self.ask(self.seats[0], "event", do="nonce", value="ab")
        self.ask(self.seats[0], "refused", do="arrange")
        self.seats[0].socket.send("no JSON")
        self.seats[0].expect(type="refused")

    def chat(self):
        first, second = self.seats[:2]
        self.ask(second, "chat", do="say", phrase="hello")
        line = self.ask(second, "chat", do="say", text="Merhaba")["line"]
        self.ask(first, "reported", do="report", line=line["id"])
        self.ask(first, "history", do="mute", name=line["name"])
        self.ask(first, "history", do="unmute", name=line["name"])
        self.ask(self.connect(self.accounts[4]), "chat", do="say", text="Kolay gelsin")
        self.ask(self.onlooker, "history", do="history")

    def play_the_staged_hand(self):
        deal = positions.deal(*_RACKS, stock="R5 R6 R7 G4")
        self.server.call(start_with, self.code, self.accounts[0].session, deal, "")
        self.resume = self.onlooker.expect(kind="resume")
        self.onlooker.until(lambda view: {seat["state"] for seat in view["seats"]} == {"present"})
        catch_up(self.seats)
        self.ask(self.seats[0], "arrangement", do="arrange")
        self.ask(self.seats[0], "event", do="nonce", value="cd")
        for text in _MOVES.split(";"):
            play_script(self.seats, text)
            self.onlooker.sync()

    def come_and_go(self):
        self.seats[3].close()
        self.onlooker.expect(kind="away")
        self.onlooker.sync()
        self.connect(self.accounts[3])
        self.onlooker.expect(kind="back")
        self.post(3, "leave")
        self.onlooker.expect(kind="leave")
        self.onlooker.sync()
        self.post(4, "sit")
        self.seats[3] = self.connect(self.accounts[4])

    def finish_and_ask_for_a_rematch(self):
        first = self.seats[0]
        for hand in (2, 3):
            for client in self.seats:
                client.send(do="ready")
            for client in self.seats:
                client.until(lambda view, hand=hand: view["hand"] == hand)
            while (view := first.view)["phase"] in ("draw", "play"):
                rack = self.seats[view["turn"]].view["rack"]
                if view["phase"] == "draw":
                    move(self.seats, do="draw")
                else:
                    move(self.seats, do="discard", tile=min(set(rack) - {view["okey"]}))
                    catch_up([first])
        self.onlooker.expect(kind="match_end")
        self.post(0, "rematch")
        self.onlooker.expect(type="rematch")
        self.onlooker.sync()
        self.connect(self.server.url, self.accounts[0].get("/api/seat/").json()["id"]).sync()
        catch_up([*self.seats, self.onlooker])

    def practise_and_give_up(self):
        seats, deal = [self.accounts[3], *["beginner"] * 3], positions.deal(_CANNOT_OPEN)
        self.code = stage_match(self.server, seats, deal, turn_seconds=120)
        client = self.connect(self.accounts[3])
        self.ask(client, "hint", do="hint")
        self.post(3, "leave")
        end = client.expect(kind="match_end")
        client.sync()
        # A stand-in may or may not have come and gone before the socket opened.
        client.messages = [m for m in client.messages if m["type"] != "event" or m is end]
