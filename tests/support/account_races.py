"""Runs, against a server's PostgreSQL, one change while another's transaction is still open."""

from concurrent.futures import ThreadPoolExecutor

from django.core.exceptions import ValidationError
from django.db import connection, transaction

from config.lib.refusal import Refusal
from tests.support.server import wait_for


def _do(step, who, code=None):
    from lobby.friends import changes as friends
    from lobby.tables import changes, seating
    from ratings.accounts import lifecycle, suspension
    from ratings.accounts.guests import leaving, signing_up
    from ratings.models import Player

    if step == "register":
        Player.objects.claim_name(who)
        Player.objects.create_user(who)
    elif step == "sit":
        seating.sit(changes.find_table(code), Player.objects.get(pk=who))
    elif step == "sign_up":
        guest = Player.objects.get(pk=who)
        signing_up.sign_up(guest, guest.username, "demlik-101-cay")
    elif step == "end_guest":
        leaving.end_guest(who)
    elif step in ("befriend", "block"):
        getattr(friends, step)(Player.objects.get(pk=who), Player.objects.get(pk=code))
    elif step == "delete":
        lifecycle.delete_account(Player.objects.get(pk=who))
    else:
        suspension.set_suspended(Player.objects.get(pk=who), True)


def _refusal_of(step):
    try:
        with transaction.atomic():
            _do(*step)
    except (Refusal, ValidationError) as refusal:
        return refusal.code
    finally:
        connection.close()


def _someone_waits():
    with connection.cursor() as cursor:
        cursor.execute(
            "SELECT 1 FROM pg_locks WHERE NOT granted"
            " AND pg_backend_pid() = ANY(pg_blocking_pids(pid))"
        )
        return cursor.fetchone()


def race(first, second):
    """The code with which the second step is refused, if it is."""
    with ThreadPoolExecutor(1) as other, transaction.atomic():
        _do(*first)
        outcome = other.submit(_refusal_of, second)
        wait_for(lambda: outcome.done() or _someone_waits())
    return outcome.result()


def seat_of(player_id):
    from lobby.models import Seat

    return Seat.objects.filter(player=player_id).values_list("number", flat=True).first()
