"""Taking a deleted player's names out of what staff and other players wrote."""

from typing import Any

from django.contrib.admin.models import LogEntry
from django.db.models import Q, QuerySet

from ratings.accounts import admin_log, signals
from ratings.accounts.models import Player
from ratings.accounts.renaming import earlier_names
from ratings.staff.models import StaffAction


def erase_mentions(player: Player) -> None:
    earlier = [(player.pk, name) for name in earlier_names(player.pk)]
    erased = admin_log.erase_names(
        LogEntry.objects.all(), Player.objects.all(), {player.pk: player.username}, earlier
    )

    # Only where they could be meant. Or anyone could strike a word from every reason and note, by
    # passing through under that word as a name.
    answers: list[tuple[Any, Any]] = signals.company_sought.send(Player, player=player)
    [(_receiver, (matches, company))] = answers

    def concerning(*people: str) -> Q:
        """`people` are a row's fields that name a player."""
        about = Q(match__in=matches)
        for field in people:
            about |= Q((field, player)) | Q((f"{field}__in", company))
        return about

    def erase(rows: QuerySet[Any], made_at: str, *fields: str) -> None:
        theirs = rows.filter(**{f"{made_at}__gte": player.date_joined})
        for field in fields:
            for pk, at, text in theirs.exclude(**{field: ""}).values_list("pk", made_at, field):
                if (new := erased(text, at)) != text:
                    rows.filter(pk=pk).update(**{field: new})

    actions = StaffAction.objects.all()
    erase(actions, "created_at", "detail")
    is_named = Q(by=player) | Q(detail__regex=rf"deleted:{player.pk}(\D|$)")
    erase(actions.filter(concerning("player") | is_named), "created_at", "reason")
    signals.erasing_names.send(Player, player=player, erase=erase, concerning=concerning)
