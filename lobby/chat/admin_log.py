"""What the admin's log has copied from reports and silences that are gone.

A migration calls this too, so it is given its rows and imports no model.
"""

from typing import Any

from django.db.models import CharField, QuerySet
from django.db.models.functions import Cast

from ratings.accounts.admin_log import entries_about
from ratings.accounts.names import name_key

ERASED = "…"


def erase_copies(
    log: QuerySet[Any], reports: QuerySet[Any], silences: QuerySet[Any], players: QuerySet[Any]
) -> None:
    """A lifted silence keeps its title only if that names one of `players`, who stay."""
    _orphans(log, "lobby.report", reports).update(object_repr=ERASED)
    lifted = _orphans(log, "lobby.silence", silences)
    for pk, name, at in lifted.values_list("pk", "object_repr", "action_time"):
        if not players.filter(name_key=name_key(name), date_joined__lte=at).exists():
            log.filter(pk=pk).update(object_repr=ERASED)


def _orphans(log: QuerySet[Any], model: str, rows: QuerySet[Any]) -> QuerySet[Any]:
    ids = rows.values(text_id=Cast("pk", CharField()))
    return entries_about(log, model).exclude(object_id__in=ids).exclude(object_repr=ERASED)
