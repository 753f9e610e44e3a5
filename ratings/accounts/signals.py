"""How the apps above this one take part in what happens to an account."""

from django.db import transaction
from django.dispatch import Signal

# player_id. After a log-out, suspension, change of password, deletion or revoked token.
access_changed = Signal()
# player. Inside the transaction that changes whether they are active.
suspension_changed = Signal()
# player. A receiver returns a dict, which is merged into the player's export.
exporting = Signal()
# player. Inside the transaction that deletes the account, before it is anonymised.
deleting = Signal()
# player. Inside the transaction. A receiver refuses by raising ValidationError.
becoming_bot = Signal()
# player. Once a guest has become an account, perhaps under another name, and that is committed.
guest_signed_up = Signal()
# player, name. Inside the transaction, before they take this name: at a sign-up, or from staff.
renamed = Signal()
# player. Once staff have given them another name, and that is committed.
renamed_by_staff = Signal()
# player, erase, concerning. Inside the transaction that deletes the account: see `mentions.py`.
erasing_names = Signal()
# player. The game answers with the codes of their matches, and the ids of all who played in those.
company_sought = Signal()
# player_id. A receiver returns the matches that closing the account would change, in lock order.
matches_sought = Signal()
# player. Asked of an idle guest, who keeps their name if a receiver returns True.
is_seated = Signal()


def announce_access_change(player_id: int) -> None:
    """Waits for the commit, so that whoever checks again sees the change."""

    def send() -> None:
        access_changed.send_robust(sender=None, player_id=player_id)

    transaction.on_commit(send)


def announce_sign_up(player: object) -> None:
    """Waits for the commit, since a receiver locks tables, and those come before a player."""

    def send() -> None:
        guest_signed_up.send_robust(sender=None, player=player)

    transaction.on_commit(send)


def announce_new_name(player: object) -> None:
    transaction.on_commit(lambda: renamed_by_staff.send_robust(sender=None, player=player))
