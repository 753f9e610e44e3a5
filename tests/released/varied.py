"""Fills the second database of a release, with every kind of row and of log entry."""

import tempfile
from contextlib import ExitStack
from datetime import UTC, datetime
from unittest import mock

from tests.released import community, company, databases, house
from tests.released.conversation import catch_up
from tests.released.kept import write
from tests.released.plain import PASSWORD, play
from tests.support import positions
from tests.support.accounts import new_account
from tests.support.matches import play_until, stage_match
from tests.support.server import Server, wait_for
from tests.support.sockets import Client

CAST = {
    "solo": ("Ali", "Berna", "Cem", "Defne"),
    "practice": ("Emre",),
    "void": ("Filiz", "Gül"),
    "damaged": ("Hakan",),
    "between_hands": ("Irmak", "Jale", "Kaan", "Leyla"),
    "mid_turn": ("Nur", "Orhan", "Pelin", "Rıza"),
}
SUBSTITUTE, STAFF, SUSPENDED, DELETED = "Mert", "Şule", "Cem", "Defne"
REST_OF_THE_TURN = "lay_off R9 0 low; discard K4"
LOG_KINDS = {
    *("open", "nonce", "start", "deal", "move", "hand_end", "match_end"),
    *("ready", "presence", "away", "back", "leave", "join", "resume"),
}


def make(release):
    settings = databases.PATIENT | {"MINI101_STAND_IN_SECONDS": "3"}
    with tempfile.TemporaryDirectory() as scratch, Server(scratch, **settings) as server:
        names = [*(name for table in CAST.values() for name in table), SUBSTITUTE]
        people = {name: new_account(server, name, password=PASSWORD) for name in names}
        people[STAFF] = new_account(server, STAFF, is_staff=True, is_superuser=True)
        at = {table: [people[name] for name in names] for table, names in CAST.items()}
        codes = {
            "damaged": _damaged(server, *at["damaged"]),
            "practice": _practice(server, *at["practice"]),
            "void": _void(server, at["void"]),
            "solo": _solo(server, at["solo"]),
        }
        server.call(_moderate, people["Berna"].id)
        codes["rematch"] = people["Ali"].post(f"/api/tables/{codes['solo']}/rematch/").json()["id"]
        for more_people, more_codes in (house.make(server), company.make(server)):
            people, codes = people | more_people, codes | more_codes
        more_people, more_codes, facts = community.make(server)
        people, codes = people | more_people, codes | more_codes
        with ExitStack() as sockets:
            wait_for(lambda: server.call(_is_settled), 60)
            databases.wait_until_packed(server)
            table = at["between_hands"]
            codes["between_hands"] = _between_hands(server, table, people[SUBSTITUTE], sockets)
            codes["mid_turn"] = _mid_turn(server, at["mid_turn"], sockets)
            server.kill()
        server.call(_finish, codes["between_hands"], people["Kaan"].id)
        databases.pack(server, release / "varied.sqlite3.gz")
    sessions = {name: account.session for name, account in people.items()}
    write(release / "varied.json", {"tables": codes, "sessions": sessions, "community": facts})


def _damaged(server, account):
    code = stage_match(server, [account, *["beginner"] * 3])
    play([account], code, is_done=lambda view: view["hand"] == 2 and view["stock"] < 15)
    server.kill()
    server.call(_lose_a_move, code)
    server.start()
    wait_for(lambda: account.get(f"/api/tables/{code}/").json()["parked"])
    account.post(f"/api/tables/{code}/give-up/").raise_for_status()
    return code


def _practice(server, account):
    code = stage_match(server, [account, "beginner", "regular", "expert"])
    play([account], code)
    for review in (f"/matches/{code}/hands/{hand}/review/0/" for hand in (1, 2, 3)):
        account.post(review)
        wait_for(lambda at=review: account.get(f"{at}progress/").json()["status"] == "done", 180)
    return code


def _void(server, accounts):
    """Its first turn times out."""
    seats, deal = [*accounts, "beginner", "regular"], positions.deal()
    code = stage_match(server, seats, deal, turn_seconds=15, private=True)
    with Client(accounts[0], code) as first, Client(accounts[1], code) as second:
        first.expect(by="clock")
        play_until([first, second], lambda view: view["hand"] == 2 and view["stock"] < 15)
    for account in accounts:
        account.post(f"/api/tables/{code}/leave/").raise_for_status()
    return code


def _solo(server, accounts):
    code = stage_match(server, accounts)
    play(accounts, code)
    with Client(accounts[0], code) as first, Client(accounts[1], code) as second:
        first.send(do="say", phrase="good_game")
        second.expect(type="chat")
        second.send(do="say", text="Taşlar hiç gelmedi")
        second.send(do="say", text="Çaylar senden ☕")
        second.expect(type="chat")
        first.send(do="report", line=second.expect(type="chat")["line"]["id"])
        first.send(do="mute", name=accounts[1].name)
        catch_up([first])
    wait_for(lambda: len(accounts[0].get("/api/top10/").json()) == 4)
    return code


def _between_hands(server, accounts, substitute, sockets):
    code = stage_match(server, accounts, partners=True, turn_seconds=120)
    clients = [sockets.enter_context(Client(account, code)) for account in accounts]
    play_until(clients, lambda view: view["phase"] == "hand_over")
    clients[3].close()
    clients[0].expect(kind="away")
    with Client(accounts[3], code):
        clients[0].expect(kind="back")
    accounts[3].post(f"/api/tables/{code}/leave/").raise_for_status()
    substitute.post(f"/api/tables/{code}/sit/").raise_for_status()
    sockets.enter_context(Client(substitute, code))
    clients[0].send(do="nonce", value="c0ffee")
    clients[0].send(do="ready")
    clients[0].expect(kind="ready")
    return code


def _mid_turn(server, accounts, sockets):
    melds = "R10 R11 R12 R13 | B10 * B12 | G9 K9 B9"
    deal, script = positions.deal("R9", f"{melds} K4"), f"discard R9; take; lay {melds}"
    code = stage_match(server, accounts, deal, script, raising=True, turn_seconds=120)
    catch_up([sockets.enter_context(Client(account, code)) for account in accounts])
    return code


# The rest runs against the server's database.


def _lose_a_move(code):
    from game.models import LogEntry

    LogEntry.objects.filter(match__code=code, kind="move").order_by("-seq")[2].delete()


def _is_settled():
    from lobby.monitoring.outboxes import OUTBOXES

    return not any(outbox.pending().exists() for outbox in OUTBOXES.values())


def _moderate(silenced):
    from lobby import moderation
    from ratings.accounts.lifecycle import delete_account
    from ratings.models import Player

    moderation.silence(silenced, days=1)
    delete_account(Player.objects.get(username=DELETED))
    suspended = Player.objects.get(username=SUSPENDED)
    suspended.is_active = False
    suspended.save()


def _finish(code, quitter):
    """A flight that no worker heard of; and dates so late that nothing is ever pruned."""
    from django.contrib.sessions.models import Session

    from game.models import LogEntry, Review
    from lobby import changes, models, seating
    from ratings.models import Player, RatingChange

    with mock.patch("ratings.ledger.dispatch"):
        seating.leave(changes.find_table(code), Player.objects.get(pk=quitter))
    late = datetime(2100, 1, 1, tzinfo=UTC)
    Session.objects.update(expire_date=late)
    models.ChatLine.objects.update(said_at=late)
    models.Report.objects.update(made_at=late)
    models.Silence.objects.update(until=late)
    assert set(LogEntry.objects.values_list("kind", flat=True)) >= LOG_KINDS
    assert RatingChange.objects.filter(rating_after=None).count() == 1
    assert any(Review.objects.values_list("findings", flat=True))
    assert all(model.objects.exists() for model in (models.Mute, models.Report, models.Silence))
