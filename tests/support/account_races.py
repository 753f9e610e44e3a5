"""Runs, against a server's PostgreSQL, one change while another's transaction is still open."""

from concurrent.futures import ThreadPoolExecutor
from threading import Barrier

from django.core.exceptions import ValidationError
from django.db import connection, transaction
from django.test import Client, override_settings

from config.lib.locks import lock_until_commit, retry_deadlocks
from config.lib.refusal import Refusal
from tests.support.clubs import club_step
from tests.support.server import wait_for


def _do(step, who, code=None):
    from game.services import lock_match
    from lobby.chat import lines, moderation
    from lobby.friends import changes as friends
    from lobby.reports import reporting
    from lobby.tables import changes, seating
    from ratings.accounts import lifecycle, suspension
    from ratings.accounts.guests import leaving, signing_up
    from ratings.ledger import rulings
    from ratings.models import Player

    if step == "register":
        Player.objects.claim_name(who)
        Player.objects.create_user(who)
    elif step == "sit":
        seating.sit(changes.find_table(code), Player.objects.get(pk=who))
    elif step == "move":
        seating.move(changes.find_table(code), Player.objects.get(pk=who))
    elif step == "leave":
        seating.leave(changes.find_table(code), Player.objects.get(pk=who))
    elif step == "lock":
        lock_match(changes.find_table(code).match)
    elif step == "say":
        lines.say(changes.find_table(code).pk, who, {"text": "selam"})
    elif step == "mute":
        moderation.set_mute(who, Player.objects.get(pk=code).username, is_muted=True)
    elif step == "sign_up":
        guest = Player.objects.get(pk=who)
        signing_up.sign_up(guest, guest.username, "demlik-101-cay")
    elif step == "come_invited":
        try:
            signing_up.sign_up(Player.objects.get(pk=who), f"uye{who}", "demlik-101", "", code)
        except ValidationError as error:
            raise error.error_dict["invitation"][0] from None
    elif step == "end_guest":
        leaving.end_guest(who)
    elif step in ("befriend", "block"):
        getattr(friends, step)(Player.objects.get(pk=who), Player.objects.get(pk=code))
    elif step in ("annul", "restore"):
        rulings.rule(code, "annulment" if step == "annul" else "restoration")
    elif step == "appoint_and_suspend":
        client = Client(headers={"Host": "localhost"})
        client.force_login(Player.objects.create_superuser(f"patron{who}"))
        form = {"username": f"yeni{who}", "is_staff": "on", "days": 1, "reason": "deneme"}
        assert client.post(f"/admin/ratings/player/{who}/change/", form).status_code == 302
        Player.objects.named(f"patron{who}").update(is_superuser=False)  # Other tests count them.
    elif step.startswith("club_"):
        club_step(step.removeprefix("club_"), Player.objects.get(pk=who), code)
    elif step == "report":
        reporting.report_player(Player.objects.get(pk=who), Player.objects.get(pk=code), "name")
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


def race(first, second, then=None):
    """The code with which the second step is refused, if it is. `then` continues the first."""
    with ThreadPoolExecutor(1) as other, transaction.atomic():
        _do(*first)
        outcome = other.submit(_refusal_of, second)
        wait_for(lambda: outcome.done() or _someone_waits())
        if then:
            _do(*then)
    return outcome.result()


def race_for_an_invitation(uses, first, second):
    """How the second of two guests is refused, and how many uses are then spent."""
    from ratings.admission.invitations import invite

    invitation = invite(None, "yarış", uses)
    with override_settings(SIGN_UP="invitation"):
        outcome = race(*(("come_invited", guest, invitation.code) for guest in (first, second)))
    invitation.refresh_from_db()
    return outcome, invitation.used


def seat_of(player_id):
    from lobby.models import Seat

    return Seat.objects.filter(player=player_id).values_list("number", flat=True).first()


def mutes_of(player_id):
    from lobby.models import Mute

    return Mute.objects.filter(player=player_id).count()


def tries_in_a_deadlock():
    """Two transactions take two locks in opposite orders. Returns how often they began."""
    both_hold_one, begun = Barrier(2), []

    @retry_deadlocks
    @transaction.atomic
    def change(first, second):
        begun.append(first)
        lock_until_commit(first)
        if begun.count(first) == 1:
            both_hold_one.wait(20)
        lock_until_commit(second)

    def run(names):
        try:
            change(*names)
        finally:
            connection.close()

    with ThreadPoolExecutor(2) as threads:
        list(threads.map(run, ["ab", "ba"]))
    return len(begun)
