"""The second database's rulings, staff actions, club, tournaments and daily deal."""

from datetime import UTC, datetime

from tests.released.plain import play
from tests.support.accounts import new_account
from tests.support.farms import farm
from tests.support.matches import play_until
from tests.support.server import wait_for
from tests.support.sockets import Client

FARMERS = ("Aslı", "Barış", "Ceren", "Doruk")
MEMBERS = ("Ebru", "Ferit", "Gonca", "Harun", "İlke")


def make(server):
    """Returns its people by name, its tables, and what else a test needs to know."""
    people = {name: new_account(server, name) for name in (*FARMERS, *MEMBERS)}
    members = [people[name] for name in MEMBERS]
    withdrawn, annulled = server.call(farm, [people[name].id for name in FARMERS])
    _do(members[0], f"players/{FARMERS[0]}/report", kind="cheating", note="Hep aynı masada")

    club = _do(members[0], "clubs", name="Çınaraltı")
    for member in members[1:]:
        _do(member, f"clubs/{club['id']}/join", key=club["key"])
    _do(members[0], f"clubs/{club['id']}/settings", listed=True)
    in_club = _do(members[0], "tables", hands=1, club=club["id"])["id"]
    for member in members[1:4]:
        _do(member, f"tables/{in_club}/sit")
    _do(members[0], f"tables/{in_club}/start")
    play(members[:4], in_club)

    terms = {"name": "Cuma", "rounds": 1, "hands": 1, "duplicate": True}
    played, coming = (_do(members[0], "tournaments", **terms)["id"] for _ in range(2))
    for member in members:
        for tournament in played, coming:
            _do(member, f"tournaments/{tournament}/join")
    for table in _do(members[0], f"tournaments/{played}/start")["schedule"][0]["tables"]:
        _play_shared([people[name] for name in table["seats"] if name], table["id"])
    wait_for(lambda: _get(members[0], f"tournaments/{played}")["status"] == "finished")

    _play_shared(members[:1], _do(members[0], "daily")["id"])
    server.call(_rule_and_keep_for_good, annulled, people[FARMERS[3]].id)
    facts = {
        "club": club,
        "coming": coming,
        "commitments": _get(members[0], f"tournaments/{coming}")["schedule"][0]["commitments"],
        "played": played,
        "standings": _get(members[0], f"tournaments/{played}")["standings"],
        "season": _get(members[0], f"clubs/{club['id']}")["season"],
        "points": _get(members[0], f"clubs/{club['id']}")["standings"],
        "day": {name: _get(members[0], "daily")[name] for name in ("date", "standings")},
    }
    return people, {"withdrawn": withdrawn, "annulled": annulled, "in_club": in_club}, facts


def _do(account, path, **body):
    return account.post(f"/api/{path}/", **body).raise_for_status().json()


def _get(account, path):
    return account.get(f"/api/{path}/").raise_for_status().json()


def _play_shared(accounts, code):
    clients = [Client(account, code) for account in accounts]
    play_until(clients)
    for client in clients:
        client.close()


def _rule_and_keep_for_good(annulled, suspended):
    """Runs against the server's database."""
    from unittest import mock

    from lobby.models import PrivacyAddition, Tournament
    from ratings.accounts.suspension import set_suspended
    from ratings.admission.invitations import invite
    from ratings.ledger.rulings import rule
    from ratings.models import Case, Conduct, Player

    late = datetime(2100, 1, 1, tzinfo=UTC)
    with mock.patch("config.lib.tasks.transaction.on_commit"):  # The server's sweeps do the rest.
        rule(annulled, "annulment", "Şike")
    set_suspended(Player.objects.get(pk=suspended), True, reason="Şike", until=late)
    invite(None, "Komşular", days=None)
    PrivacyAddition.objects.create(turkish="Yedekler bir ay saklanır.")
    Tournament.objects.filter(status="waiting").update(starts_at=late)
    Conduct.objects.update(ended_at=late)
    assert Case.objects.exists()
