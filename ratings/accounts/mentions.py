"""Taking a deleted player's names out of what staff and other players wrote."""

from typing import Any

from django.contrib.admin.models import LogEntry
from django.db.models import QuerySet

from ratings.accounts import admin_log, signals
from ratings.accounts.models import Player
from ratings.accounts.renaming import earlier_names
from ratings.staff.models import StaffAction


def erase_mentions(player: Player) -> None:
    earlier = [(player.pk, name) for name in earlier_names(player.pk)]
    erased = admin_log.erase_names(
        LogEntry.objects.all(), Player.objects.all(), {player.pk: player.username}, earlier
    )

    def erase(rows: QuerySet[Any], made_at: str, *fields: str) -> None:
        # Or anyone could strike a word from all past reasons by passing through under that name.
        theirs = rows.filter(**{f"{made_at}__gte": player.date_joined})
        for field in fields:
            for pk, at, text in theirs.exclude(**{field: ""}).values_list("pk", made_at, field):
                if (new := erased(text, at)) != text:
                    rows.filter(pk=pk).update(**{field: new})

    erase(StaffAction.objects.all(), "created_at", "reason", "detail")
    signals.erasing_names.send(Player, player=player, erase=erase)
