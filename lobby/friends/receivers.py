"""Makes notices of requests, and takes part in what happens to an account."""

from collections.abc import Collection, Iterator
from typing import Any

from django.dispatch import receiver
from django.utils.translation import gettext_noop

from lobby.friends import changes
from lobby.friends.lists import relations_of
from lobby.friends.models import Tie
from lobby.notices.changes import refresh
from lobby.notices.kinds import add_kind
from lobby.notices.reading import Facts
from ratings.accounts.models import Player
from ratings.accounts.signals import becoming_bot, deleting, exporting, renamed, suspension_changed


def _requests(players: Collection[int]) -> Iterator[tuple[int, Facts]]:
    asking = Tie.objects.filter(
        other__in=players, state=Tie.State.ASKED, is_noticed=True, player__is_active=True
    )
    for player, name in asking.order_by("asked_at").values_list("other", "player__username"):
        yield player, {"kind": "friend_request", "by": name}


add_kind("friend_request", gettext_noop("%(by)s wants to be your friend."), _requests)


@receiver([suspension_changed, renamed])
def refresh_asked(player: Player, **_: Any) -> None:
    asked = Tie.objects.filter(player=player, state=Tie.State.ASKED)
    refresh(asked.values_list("other", flat=True))


@receiver(deleting)
def forget_ties(player: Player, **_: Any) -> None:
    changes.forget(player)


@receiver(becoming_bot)
def forget_friends(player: Player, **_: Any) -> None:
    changes.forget(player, keep_blocks=True)


@receiver(exporting)
def export_ties(player: Player, **_: Any) -> dict[str, Any]:
    """Nothing in it tells of another's block."""
    relations = relations_of(player.pk)
    asked_at = dict(Tie.objects.filter(player=player).values_list("other", "asked_at"))
    people = Player.objects.filter(pk__in=relations).order_by("name_key")
    return {
        "friends": [
            {"username": name, "relation": relations[pk], "asked_at": asked_at.get(pk)}
            for pk, name in people.values_list("pk", "username")
        ]
    }
