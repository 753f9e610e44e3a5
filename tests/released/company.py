"""The second database's guests, friends, invitations, lasting tables, warm-ups and alerts."""

from datetime import UTC, datetime

from tests.support.accounts import new_account

HOST, GUEST, MAKER, FRIEND, ASKER, BLOCKED = "Selin", "Tuna", "Umut", "Vildan", "Yusuf", "Zehra"


def make(server):
    """Returns its people by name, and its tables."""
    people = {name: new_account(server, name) for name in (HOST, MAKER, FRIEND, ASKER, BLOCKED)}
    people[GUEST] = new_account(server, GUEST, is_guest=True)

    def do(name, path, **body):
        return people[name].post(f"/api/{path}/", **body).raise_for_status().json()

    open_bots = do(HOST, "tables", hands=3, turn_seconds=120)["id"]
    do(HOST, f"tables/{open_bots}/start-with-bots")
    do(GUEST, f"tables/{open_bots}/sit", seat=2)

    for name, other in (MAKER, FRIEND), (FRIEND, MAKER), (ASKER, MAKER):
        do(name, f"friends/{other}")
    do(MAKER, f"friends/{BLOCKED}/block")

    empty = do(MAKER, "tables", hands=5, private=True, friendly=True)["id"]
    do(MAKER, f"tables/{empty}/leave")
    inviting = do(MAKER, "tables", hands=3, partners=True, auto_start=True)["id"]
    do(MAKER, f"tables/{inviting}/invite", username=FRIEND, seat=2)
    warm_up = do(MAKER, f"tables/{inviting}/warm-up")["id"]
    server.call(_keep_for_good, people[HOST].id)
    tables = {"open_bots": open_bots, "empty": empty, "inviting": inviting, "warm_up": warm_up}
    return people, tables


def _keep_for_good(subscriber):
    """Runs against the server's database. No server may send to this endpoint."""
    from lobby import models
    from ratings.models import Player

    late = datetime(2100, 1, 1, tzinfo=UTC)
    Player.objects.filter(is_guest=True).update(last_login=late)
    models.Invitation.objects.update(sent_at=late)
    models.Table.objects.exclude(lasts_until=None).update(lasts_until=late.timestamp())
    models.Subscription.objects.create(
        player_id=subscriber,
        device="d" * 64,
        endpoint="https://push.invalid/device",
        p256dh="B" * 87,
        auth="a" * 22,
        language="tr",
    )
